// A shape as tables: each repeat, kind of line and array is a level with rows, and each field is a column of one.
import { required } from '../../../support/required.js';
import type { Item, Length, Repeat, Row, Shape } from '../shape/shape.js';

export interface Level {
  readonly parent: Level | undefined;
  /** The repeat whose rounds, the kind of line whose lines, or the array whose elements are the rows. */
  readonly owner: Repeat | Row | Item | undefined;
  /** How many rows there are for each row of the parent, if a field says so. */
  readonly count: Length | undefined;
}

/** A number for each row of a level. */
export type Series =
  /** The value of a number, or the length of a string. */
  | { readonly type: 'field'; readonly level: Level; readonly item: Item; readonly earlier: readonly Series[] }
  /** The row's number, from 1. */
  | { readonly type: 'position'; readonly level: Level }
  /** How many rows `of` has, where no field says so. */
  | { readonly type: 'count'; readonly level: Level; readonly of: Level };

export type FieldSeries = Extract<Series, { type: 'field' }>;

export interface Model {
  readonly shape: Shape;
  readonly top: Level;
  /** In the order of the input. */
  readonly fields: ReadonlyMap<Item, FieldSeries>;
  readonly levels: ReadonlyMap<Repeat | Row | Item, Level>;
  readonly counts: ReadonlyMap<Level, Series>;
}

/** How many of the latest fields one may be tied to. */
const MAX_EARLIER = 12;

export const isArray = ({ owner }: Level): boolean => owner?.type === 'array' || owner?.type === 'rest';

/** The field that is the level's count, and the form of the count, with `n` for that field. */
export const countOf = ({ count }: Level): { of: Item | undefined; form: string } => {
  const [variable, other] = count?.variables ?? [];
  const of = variable?.use === 'value' && other === undefined && variable.of.type !== 'round' ? variable.of : undefined;
  return { of, form: of === undefined ? '' : required(count, 'a count').print(() => 'n') };
};

/** Whether two levels have a row for each other's rows, as arrays of one length do. */
export const areAligned = (a: Level, b: Level): boolean =>
  a === b ||
  (a.parent === b.parent &&
    countOf(a).of !== undefined &&
    countOf(a).of === countOf(b).of &&
    countOf(a).form === countOf(b).form);

export const modelOf = (shape: Shape): Model => {
  const fields = new Map<Item, FieldSeries>();
  const levels = new Map<Repeat | Row | Item, Level>();
  const counts = new Map<Level, Series>();

  const addLevel = (parent: Level, owner: Repeat | Row | Item, count: Length | undefined): Level => {
    const level = { parent, owner, count };
    levels.set(owner, level);
    if (count === undefined && owner.type !== 'row') {
      counts.set(level, { type: 'count', level: parent, of: level });
    }
    return level;
  };

  /** Adds the row's fields to `earlier`. */
  const addRow = ({ items }: Row, outer: Level, earlier: Series[]): void => {
    for (const item of items) {
      const isMany = item.type === 'array' || item.type === 'rest';
      const level = isMany ? addLevel(outer, item, item.type === 'array' ? item.length : undefined) : outer;
      const usable = earlier.filter((other) => !isArray(other.level) || (isMany && areAligned(other.level, level)));
      const position: Series[] = item.type === 'array' ? [{ type: 'position', level }] : [];
      const field = { type: 'field', level, item, earlier: [...usable.slice(-MAX_EARLIER), ...position] } as const;
      fields.set(item, field);
      earlier.push(field);
    }
  };

  const addShape = (statements: Shape, level: Level, earlier: Series[]): void => {
    for (const statement of statements) {
      if (statement.type === 'row') {
        addRow(statement, level, earlier);
      } else if (statement.type === 'repeat') {
        const inner = addLevel(level, statement, statement.count);
        const isLine =
          statement.count !== undefined && statement.body.length === 1 && statement.body[0]?.type === 'row';
        addShape(statement.body, inner, isLine ? [...earlier, { type: 'position', level: inner }] : [...earlier]);
      } else {
        for (const row of statement.rows.values()) {
          addRow(row, addLevel(level, row, undefined), [...earlier]);
        }
      }
    }
  };

  const top = { parent: undefined, owner: undefined, count: undefined };
  addShape(shape, top, []);
  return { shape, top, fields, levels, counts };
};

export const fieldOf = ({ fields }: Model, item: Item): FieldSeries => required(fields.get(item), 'a field');

export const levelOf = ({ levels }: Model, owner: Repeat | Row | Item): Level => required(levels.get(owner), 'a level');
