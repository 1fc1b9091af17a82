import type { Element } from 'hast';
import { element } from '../tree.js';
import { block } from './blocks.js';
import { type Converter, fromTable, type Handlers } from './converter.js';
import { skipBreakOptions } from './layout.js';
import { Reader } from './reader.js';
import { structure } from './structure.js';
import { readColor } from './styles.js';
import { PARAGRAPH, sourceOf, splitAt, type Token } from './tokens.js';

const MAX_COLUMNS = 200;
const ALIGNMENTS = new Map(Object.entries({ c: 'center', C: 'center', r: 'right', R: 'right' }));
const FULL_RULES = ['\\hline', '\\toprule', '\\midrule', '\\bottomrule'];
/** longtable's marks, and spacing. */
const BETWEEN_ROWS = [' ', PARAGRAPH, '\\endhead', '\\endfirsthead', '\\endfoot', '\\endlastfoot', '\\addlinespace'];

interface Column {
  alignment: string;
  rules: string[];
  /** What `>{...}`, `<{...}` and `@{...}` put around each cell. */
  before: Token[];
  after: Token[];
}

const newColumn = (): Column => ({ alignment: 'left', rules: [], before: [], after: [] });

const readColumns = (specification: readonly Token[]): Column[] => {
  const reader = new Reader(specification);
  const columns: Column[] = [];
  let coming = newColumn();
  for (let token = reader.next(); token !== undefined && columns.length < MAX_COLUMNS; token = reader.next()) {
    const last = columns.at(-1);
    if (token === '*') {
      const [count, repeated] = [Math.min(MAX_COLUMNS, Number(reader.word()) || 0), reader.argument()];
      reader.putBack(Array.from({ length: count }, () => repeated).flat());
    } else if (token === '|') {
      (last ?? coming).rules.push(last === undefined ? 'rule-left' : 'rule-right');
    } else if (token === '>') {
      coming.before = reader.argument();
    } else if (token === '<' || token === '@' || token === '!') {
      (last?.after ?? coming.before).push(...reader.argument());
    } else if (typeof token === 'string' && /^[a-z]$/i.test(token)) {
      columns.push({ ...coming, alignment: ALIGNMENTS.get(token) ?? 'left' });
      coming = newColumn();
    }
  }
  return columns;
};

interface Row {
  /** The ranges of columns, from 1, that have a line above them. */
  rules: number[][];
  color: string | undefined;
  cells: Token[][];
}

const readRow = (tokens: readonly Token[], converter: Converter): Row => {
  const reader = new Reader(tokens);
  const row: Row = { rules: [], color: undefined, cells: [] };
  skipBreakOptions(reader);
  for (;;) {
    if (FULL_RULES.some((rule) => reader.accept(rule))) {
      row.rules.push([1, MAX_COLUMNS]);
    } else if (reader.accept('\\cline') || reader.accept('\\cmidrule')) {
      reader.match(/^\([lr]*\)/);
      row.rules.push(reader.word().split('-').map(Number));
    } else if (reader.accept('\\rowcolor')) {
      row.color = readColor(reader, converter);
    } else if (reader.accept('\\noalign')) {
      reader.argument();
    } else if (!BETWEEN_ROWS.some((token) => reader.accept(token))) {
      return { ...row, cells: reader.peek() === undefined ? [] : splitAt(reader.rest(), '&') };
    }
  }
};

interface Cell {
  column: Column;
  colSpan: number;
  rowSpan: number;
  color: string | undefined;
  content: Token[];
}

const readCell = (tokens: readonly Token[], column: Column, converter: Converter): Cell => {
  const reader = new Reader(tokens);
  const cell: Cell = { column, colSpan: 1, rowSpan: 1, color: undefined, content: [] };
  const readSpan = (): number => Math.max(1, Math.min(MAX_COLUMNS, Number(reader.word()) || 1));
  for (let token = reader.next(); token !== undefined; token = reader.next()) {
    if (token === '\\multicolumn') {
      cell.colSpan = readSpan();
      cell.column = readColumns(reader.argument())[0] ?? column;
      reader.putBack(reader.argument());
    } else if (token === '\\multirow') {
      reader.option();
      cell.rowSpan = readSpan();
      reader.skip('omo');
    } else if (token === '\\cellcolor') {
      cell.color = readColor(reader, converter);
    } else {
      cell.content.push(token);
    }
  }
  return cell;
};

const hasRule = (row: Row | undefined, column: number): boolean =>
  row?.rules.some(([from = 0, to = 0]) => from <= column + 1 && column < to) ?? false;

const convertTable = (reader: Reader, converter: Converter): Element => {
  const columns = readColumns(reader.argument());
  const rows = splitAt(reader.rest(), '\\\\', '\\tabularnewline').map((tokens) => readRow(tokens, converter));
  /** For each column, the cell above that reaches down, and the row at which it stops. */
  const spans = new Map<number, { cell: Element; end: number }>();
  const body = rows.map((row, rowIndex) => {
    let next = 0;
    const cells = row.cells.flatMap((tokens) => {
      const index = next;
      const { column, colSpan, rowSpan, color, content } = readCell(tokens, columns[index] ?? newColumn(), converter);
      next += colSpan;
      const above = spans.get(index);
      // LaTeX leaves an empty cell under one of several rows, and HTML leaves none.
      if (above !== undefined && rowIndex < above.end && sourceOf(content).trim() === '') {
        above.cell.properties.rowSpan = Number(above.cell.properties.rowSpan ?? 1) + 1;
        return [];
      }
      const className = [
        ...column.rules,
        ...(hasRule(row, index) ? ['rule-top'] : []),
        ...(hasRule(rows[rowIndex + rowSpan], index) ? ['rule-bottom'] : []),
      ];
      const style = `text-align:${column.alignment};background-color:${color ?? row.color ?? ''}`;
      const converted = converter.convert(structure([...column.before, ...content, ...column.after]));
      const cell = block('td', { className, style, colSpan: colSpan > 1 ? colSpan : undefined }, converted);
      spans.set(index, { cell, end: rowIndex + rowSpan });
      return cell;
    });
    return element('tr', {}, ...cells);
  });
  const filled = body.filter((_, index) => rows[index]?.cells.length !== 0);
  return element('table', { className: ['tabular'] }, element('tbody', {}, ...filled));
};

export const TABLE_ENVIRONMENTS: Handlers = fromTable(
  { 'tabular longtable': 'o', 'tabular* tabularx tabulary': 'mo' },
  (signature) => (reader, converter) => {
    reader.skip(signature);
    return convertTable(reader, converter);
  },
);
