import { stringify } from 'csv-stringify/sync';

/**
 * A CSV file in which a spreadsheet takes no cell for a formula. Excel needs the BOM to read UTF-8, and in much of
 * Europe it splits cells at a semicolon that is not quoted.
 */
export const stringifyCsv = (rows: (string | number)[][]): string =>
  stringify(rows, { bom: true, record_delimiter: 'windows', escape_formulas: true, quoted_match: ';' });
