import type { Entry } from './data.js';
import type { Kit } from './kit.js';

/** A row for each submission to one problem, and a cell for each test. */
export const drawGrid = ({ html, link, table, verdicts, testNames }: Kit, entries: Entry[]): Element => {
  const names = testNames[entries[0]!.problem]!;

  const drawCells = ({ letters, verdict }: Entry): Element => {
    if (letters === '' || verdict === 'CE') {
      return html('span', { class: 'muted' }, verdict === 'CE' ? 'Did not compile' : 'No test was run');
    }
    const label = [...new Set(letters)]
      .map((letter) => `${verdicts[letter]!.name}: ${letters.split(letter).length - 1}`)
      .join(', ');
    const cells = [...letters].map((letter, index) => {
      const { verdict, name } = verdicts[letter]!;
      return html(
        'i',
        { class: verdict, title: `Test ${index + 1}, ${names[index]}: ${name}` },
        verdict !== 'AC' && letter,
      );
    });
    return html('div', { class: 'cells', role: 'img', 'aria-label': label }, ...cells);
  };

  const drawRow = (entry: Entry): Element =>
    html(
      'tr',
      { class: entry.counts ? 'counts' : 'spare' },
      html(
        'th',
        { scope: 'row' },
        link(entry),
        entry.attempt > 0 && html('small', {}, entry.counts ? ' counts' : ' not counted'),
      ),
      html('td', {}, html('span', { class: `badge ${entry.verdict}` }, entry.verdict)),
      html('td', { class: 'number' }, String(entry.score ?? 'unknown')),
      html('td', {}, drawCells(entry)),
    );

  const step = names.length <= 25 ? 1 : 10;
  const ticks = names.map((_, index) => html('b', {}, (index === 0 || (index + 1) % step === 0) && String(index + 1)));
  const ruler = html('div', { class: 'cells', role: 'img', 'aria-label': 'Tests' }, ...ticks);
  return table(['Submission', 'Verdict', '#Score', ruler], entries.map(drawRow));
};
