import type { Detail, Entry } from './data.js';
import type { Kit } from './kit.js';

/** One submission in full. What was rendered beforehand is joined by its tests, which are kept as numbers. */
export const drawDetail = ({ html, svg, find, read, table, verdicts, testNames }: Kit, entry: Entry): Element => {
  const { tests, limits, ...detail } = read<Detail>(`detail-${entry.id}`);
  const names = testNames[entry.problem]!;
  const verdictAt = (index: number): Kit['verdicts'][string] => verdicts[entry.letters[index]!]!;
  const article = html('article');
  article.innerHTML = detail.html;
  find('[data-slot=source]', article).innerHTML = read<string>(detail.source);
  if (entry.peak === undefined) {
    return article;
  }

  const time = (ms: number): string => `${Math.round(ms)} ms`;
  const memory = (kib: number): string => `${Number((kib / 1024).toFixed(1))} MB`;

  const drawBars = (title: string, column: 0 | 1, limit: number, format: (value: number) => string): Element => {
    const width = 440 / Math.max(tests.length, 20);
    const bars = tests.flatMap((test, index) => {
      const { verdict, name } = verdictAt(index);
      const height = Math.max(1.5, Math.min(test[column] / limit, 1.2) * 60);
      const shape = { class: verdict, x: index * width, width: width * 0.8, y: 74 - height, height };
      return verdict === 'SKIPPED'
        ? []
        : svg('rect', shape, svg('title', {}, `${names[index]}: ${name}, ${format(test[column])}`));
    });
    const chart = svg(
      'svg',
      { class: 'plot', viewBox: '0 0 440 76', role: 'img', 'aria-label': title },
      ...bars,
      svg('path', { class: 'limit', d: 'M0 14H440' }),
      svg('text', { x: 0, y: 10 }, `limit ${format(limit)}`),
    );
    return html('figure', {}, html('figcaption', {}, title), chart);
  };

  const rows = tests.map(([cpuMs, memoryKiB, message = ''], index) => {
    const { verdict, name } = verdictAt(index);
    const used = verdict === 'SKIPPED' ? ['', ''] : [time(cpuMs), memory(memoryKiB)];
    return html(
      'tr',
      {},
      html('th', { scope: 'row' }, html('span', { class: 'muted' }, `${index + 1}. `), names[index]!),
      html('td', {}, html('span', { class: `badge ${verdict}` }, name)),
      ...used.map((text) => html('td', { class: 'number' }, text)),
      html('td', {}, message),
    );
  });
  find('[data-slot=tests]', article).append(
    html(
      'div',
      { class: 'pair' },
      drawBars('Time on each test', 0, limits.timeMs, time),
      drawBars('Memory on each test', 1, limits.memoryKiB, memory),
    ),
    html(
      'details',
      { class: 'no-print' },
      html('summary', {}, `Every test (${tests.length})`),
      table(['Test', 'Verdict', '#Time', '#Memory', 'Note'], rows),
    ),
  );
  return article;
};
