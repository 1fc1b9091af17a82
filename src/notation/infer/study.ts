// Reads every input in the light of one shape.
import { Columns, type ValueType } from './fields/columns.js';
import { Findings } from './fields/findings.js';
import { type FieldSeries, isArray, type Model, modelOf } from './fields/model.js';
import { Table } from './fields/table.js';
import type { Lines } from './lines.js';
import { type Item, type Shape, statementsOf } from './shape/shape.js';

/** A shorter number often has as many digits as some field says. */
const MIN_DIGITS = 3;

/** Widens `types` to hold the input's values, and returns whether they did already. */
const fitTypes = (model: Model, types: Map<Item, ValueType>, columns: Columns): boolean => {
  let areRight = true;
  for (const [item, field] of model.fields) {
    const type = columns.typeOf(field);
    areRight &&= type === types.get(item);
    types.set(item, type);
  }
  return areRight;
};

/** Whether the field looks like a number, but an earlier one gives its length, as in a grid of digits. */
const isDigitString = (field: FieldSeries, tables: readonly Table[]): boolean =>
  field.earlier.some((size) => {
    if (size.type !== 'field' || isArray(size.level)) {
      return false;
    }
    let longest = 0;
    const hasThatLength = (table: Table): boolean => {
      const { mins, maxes, sizeOf } = new Columns(table, new Map()).runsOf(field, size.level);
      return table.tokensOf(size.item).every((token, run) => {
        const length = table.lines.integer(token);
        longest = Math.max(longest, maxes[run] ?? 0);
        return sizeOf(run) === 0 || (mins[run] === length && maxes[run] === length);
      });
    };
    return tables.every(hasThatLength) && longest >= MIN_DIGITS;
  });

const typesIn = (model: Model, sample: readonly Lines[]): Map<Item, ValueType> => {
  const types = new Map([...model.fields.keys()].map((item): [Item, ValueType] => [item, 'integer']));
  const tables = sample.map((lines) => new Table(model, lines));
  const loneItems = statementsOf(model.shape).map(
    (row) => row.type === 'row' && row.items.length === 1 && row.items[0],
  );
  for (const [item, field] of model.fields) {
    if (item.type === 'single' && loneItems.includes(item) && isDigitString(field, tables)) {
      types.set(item, 'string');
    }
  }
  for (const table of tables) {
    fitTypes(model, types, new Columns(table, types));
  }
  return types;
};

/** What some inputs show, which all have the shape. */
export const studySample = (shape: Shape, sample: readonly Lines[]): Findings => {
  const model = modelOf(shape);
  const types = typesIn(model, sample);
  const findings = new Findings(model, types);
  for (const lines of sample) {
    const columns = new Columns(new Table(model, lines), types);
    fitTypes(model, types, columns);
    findings.observe(columns);
  }
  return findings;
};

/** What all the inputs show, or the first that does not have the shape. `readAll` may be called more than once. */
export const study = async (
  shape: Shape,
  sample: readonly Lines[],
  readAll: () => AsyncIterable<Lines>,
): Promise<Findings | Lines> => {
  const model = modelOf(shape);
  const types = typesIn(model, sample);
  for (;;) {
    const findings = new Findings(model, types);
    let areTypesRight = true;
    for await (const lines of readAll()) {
      const table = new Table(model, lines);
      if (!table.fits || !lines.isText) {
        return lines;
      }
      const columns = new Columns(table, types);
      areTypesRight = fitTypes(model, types, columns) && areTypesRight;
      if (areTypesRight) {
        findings.observe(columns);
      }
    }
    if (areTypesRight) {
      return findings;
    }
  }
};
