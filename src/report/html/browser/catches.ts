import type { Entry } from './data.js';
import type { Kit } from './kit.js';

/** Which tests caught whom. Tests that caught just the same submissions share a row. */
export const drawCatches = (kit: Kit, entries: Entry[], isWhole: boolean): Element => {
  const { html, link, table, paged, verdicts, testNames } = kit;
  const names = testNames[entries[0]!.problem]!;
  // A judge's error says nothing about the program, and neither does a test that did not run.
  const catching = new Set(
    Object.keys(verdicts).filter((letter) => !['AC', 'SKIPPED', 'JE', 'CE'].includes(verdicts[letter]!.verdict)),
  );
  const byCatch = new Map<string, { tests: string[]; caught: Entry[] }>();
  for (const [index, name] of names.entries()) {
    const caught = entries.filter(({ letters }) => catching.has(letters[index]!));
    const key = caught.map(({ id }) => id).join();
    byCatch.set(key, byCatch.get(key) ?? { tests: [], caught });
    byCatch.get(key)!.tests.push(name);
  }
  const rows = [...byCatch.values()]
    .filter(({ caught }) => caught.length > 0)
    .sort((a, b) => b.caught.length - a.caught.length);
  if (rows.length === 0) {
    return html('p', { class: 'muted' }, 'No test caught any of these submissions.');
  }

  const listCell = <Item>(items: Item[], few: number, draw: (item: Item) => Element | string): Element => {
    const list = (count: number): (Element | string)[] =>
      items
        .slice(0, count)
        .flatMap((item) => [', ', draw(item)])
        .slice(1);
    if (isWhole || items.length <= few) {
      return html('td', {}, ...list(items.length));
    }
    const more = html('button', { class: 'more' }, `+${items.length - few} more`);
    const cell = html('td', { tabindex: -1 }, ...list(few), ' ', more) as HTMLElement;
    more.addEventListener('click', () => {
      cell.replaceChildren(...list(items.length));
      cell.focus();
    });
    return cell;
  };

  const drawRow = ({ tests, caught }: (typeof rows)[number]): Element =>
    html(
      'tr',
      {},
      listCell(tests, 1, String),
      html('td', { class: 'number' }, String(caught.length)),
      listCell(caught, 3, link),
    );
  const list = paged(rows, isWhole ? rows.length : 6, (page) => table(['Tests', '#Caught', 'Whom'], page.map(drawRow)));
  const skips = entries.some(({ letters }) =>
    [...new Set(letters)].some((letter) => verdicts[letter]!.verdict === 'SKIPPED'),
  );
  const caveat = skips ? ' Some were skipped after a failure, and had no chance to.' : '';
  const idle = byCatch.get('')?.tests.length ?? 0;
  return html(
    'div',
    {},
    list,
    html('p', { class: 'muted' }, `${idle} of ${names.length} tests caught nobody.${caveat}`),
  );
};
