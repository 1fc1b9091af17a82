import type { drawCatches } from './catches.js';
import type { Entry } from './data.js';
import type { drawDetail } from './detail.js';
import type { drawGrid } from './grid.js';
import type { Kit } from './kit.js';
import type { drawPlot } from './plot.js';

interface Views {
  catches: typeof drawCatches;
  grid: typeof drawGrid;
  plot: typeof drawPlot;
}

/** Draws whatever passes the filters, now and whenever they change. On paper nothing is paged or folded. */
export const enableFilters = (kit: Kit, views: Views, detail: typeof drawDetail): void => {
  const { html, find, paged, entries, testNames } = kit;
  const [pageSize, maxPrinted] = [50, 300];
  const form = find<HTMLFormElement>('#filters');
  const rows = Array.from(document.querySelectorAll<HTMLElement>('[data-owner]'));
  const fold = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  let shown: Entry[] = [];

  const drawProblems = (isWhole: boolean): void => {
    for (const index of testNames.keys()) {
      const section = find(`#problem-${index}`);
      const own = shown.filter(({ problem }) => problem === index);
      section.hidden = own.length === 0;
      if (own.length > 0) {
        find('.grid', section).replaceChildren(
          paged(own, isWhole ? own.length : pageSize, (page) => views.grid(kit, page)),
        );
        find('.usage', section).replaceChildren(views.plot(kit, own));
        find('.catches', section).replaceChildren(views.catches(kit, own, isWhole));
      }
    }
  };

  const filter = (): void => {
    const { search, problem, verdict, counted } = Object.fromEntries(
      new FormData(form) as unknown as Iterable<string[]>,
    );
    const words = fold(search).split(/\s+/);
    const matches = (text: string): boolean => words.every((word) => fold(text).includes(word));
    shown = entries.filter(
      (entry) =>
        (!problem || entry.problem === Number(problem)) &&
        (!verdict || entry.verdict === verdict) &&
        (!counted || entry.counts) &&
        matches(`${entry.name} ${entry.file}`),
    );
    const owners = new Set(shown.map(({ owner }) => owner));
    for (const row of rows) {
      // Someone with no submission is still found by name.
      row.hidden =
        !owners.has(Number(row.dataset.owner)) && Boolean(problem || verdict || !matches(find('th', row).textContent!));
    }
    find('#nobody').hidden = rows.some(({ hidden }) => !hidden);
    find('output', form).textContent = `${shown.length} of ${entries.length} submissions`;
    drawProblems(false);
  };

  form.addEventListener('input', filter);
  form.addEventListener('submit', (event) => event.preventDefault());
  form.hidden = false;
  filter();

  addEventListener('beforeprint', () => {
    const fits = shown.length <= maxPrinted;
    const note = `Filter the report to ${maxPrinted} submissions or fewer to print each in full.`;
    drawProblems(fits);
    find('#printed').replaceChildren(...(fits ? shown.map((entry) => detail(kit, entry)) : [html('p', {}, note)]));
  });
  addEventListener('afterprint', () => {
    drawProblems(false);
    find('#printed').replaceChildren();
  });
};
