import type { Kit } from './kit.js';

/** Makes the scoreboard's heads sort it. A cell with no `data-key` has no known value, and goes last either way. */
export const enableSorting = ({ html, find }: Kit): void => {
  const table = find<HTMLTableElement>('#scoreboard table');
  const heads = Array.from(table.rows[0]!.cells);
  const body = table.tBodies[0]!;
  const rows = Array.from(body.rows);

  const sortBy = (head: HTMLTableCellElement): void => {
    const order =
      head.ariaSort === null ? head.dataset.order! : head.ariaSort === 'ascending' ? 'descending' : 'ascending';
    for (const other of heads) {
      other.ariaSort = other === head ? order : null;
    }
    const keyed = rows.map((row) => {
      const { key } = row.cells[head.cellIndex]!.dataset;
      return { row, key: key === undefined ? Number.MAX_VALUE : Number(key) * (order === 'ascending' ? 1 : -1) };
    });
    body.replaceChildren();
    for (const { row } of keyed.sort((a, b) => a.key - b.key)) {
      body.append(row);
    }
  };

  for (const head of heads) {
    const button = html('button', {}, ...Array.from(head.childNodes));
    button.addEventListener('click', () => sortBy(head));
    head.append(button);
  }
};
