import { itemAt } from '../../support/required.js';
import { find } from './dom.js';

/** A column first sorts in its `data-order`, and then the other way each time. */
const isAscendingNext = (header: HTMLTableCellElement): boolean =>
  header.ariaSort === null ? header.dataset.order === 'ascending' : header.ariaSort === 'descending';

/** A cell with no `data-key` has no known value, and goes last in both orders. */
const sortKeyOf = ({ dataset: { key } }: HTMLTableCellElement, isAscending: boolean): number => {
  if (key === undefined) {
    return Number.MAX_VALUE;
  }
  return isAscending ? Number(key) : -Number(key);
};

/** Makes a table's headers sort it. */
export const enableSorting = (table: HTMLTableElement): void => {
  const headers = [...find('thead tr', HTMLTableRowElement, table).cells];
  const body = find('tbody', HTMLTableSectionElement, table);
  const rows = [...body.rows];

  const sortBy = (header: HTMLTableCellElement): void => {
    const isAscending = isAscendingNext(header);
    for (const other of headers) {
      other.ariaSort = null;
    }
    header.ariaSort = isAscending ? 'ascending' : 'descending';
    const keyed = rows.map((row) => ({ row, key: sortKeyOf(itemAt(row.cells, header.cellIndex), isAscending) }));
    body.replaceChildren();
    for (const { row } of keyed.sort((a, b) => a.key - b.key)) {
      body.append(row);
    }
  };

  for (const header of headers) {
    const button = document.createElement('button');
    button.append(...header.childNodes);
    button.addEventListener('click', () => sortBy(header));
    header.append(button);
  }
};
