import { greatest, type Int, least, multiply } from '../exact.js';
import { type Constraint, type Expression, type Field, fieldsUsedBy, isInteger } from '../field.js';
import type { Notation } from '../notation.js';
import type { Values } from '../values.js';

/** What the rest of a notation needs from each field. */
export interface Roles {
  /** Fields that stand once in the input: in no array and no repeat. */
  readonly singles: ReadonlySet<Field>;
  /** Fields that a length is made of. */
  readonly counts: ReadonlySet<Field>;
  /** Counts of test cases. */
  readonly cases: ReadonlySet<Field>;
  /** Fields that stand once in the input or once in each test case. */
  readonly headers: ReadonlySet<Field>;
  /** The most that a count may add up to over the input. */
  readonly sumLimits: ReadonlyMap<Field, Int>;
  readonly needs: ReadonlyMap<Field, readonly Constraint[]>;
  /** Each field's place in the order of drawing. */
  readonly ranks: ReadonlyMap<Field, number>;
  /** Fields that another field's bound, or a condition inside a block, is made of. */
  readonly bounding: ReadonlySet<Field>;
  /** Singles that no length or bound depends on, so they can move while the rest stays. */
  readonly free: ReadonlySet<Field>;
  /** Fields that must be large for a count to be large, as `n` in `n:1..9 m:1..n; a[m]:0..1`. */
  readonly ceilings: ReadonlySet<Field>;
  /** Fields that must be small for a count to be small. */
  readonly floors: ReadonlySet<Field>;
}

/** The fields behind one bound of `fields`, directly or not. */
export const behind = (fields: Iterable<Field>, bound: 'low' | 'high'): Set<Field> => {
  const found = new Set([...fields].flatMap((field) => field[bound].uses));
  // A set's loop also visits what is added during it.
  for (const field of found) {
    for (const used of field[bound].uses) {
      found.add(used);
    }
  }
  return found;
};

const budgetsOf = ({ conditions }: Notation, counts: ReadonlySet<Field>): Map<Field, Int> => {
  const found = new Map<Field, Int>();
  for (const { field, max: most } of conditions.flatMap(({ sumLimits }) => sumLimits)) {
    if (counts.has(field)) {
      found.set(field, least(most, found.get(field) ?? most));
    }
  }
  return found;
};

/** The rounds around a field must be few enough for each to get its least value. */
const needOfBudget = ({ range }: Field, lengths: readonly Expression[], most: Int): Constraint => ({
  uses: fieldsUsedBy(lengths),
  evaluate: (values: Values): boolean =>
    lengths.reduce((total, length) => multiply(total, length.evaluate(values)), greatest(0, range.min)) <= most,
});

const byField = (needs: readonly Constraint[]): Map<Field, Constraint[]> =>
  new Map(fieldsUsedBy(needs).map((field) => [field, needs.filter(({ uses }) => uses.includes(field))]));

export const rolesOf = (notation: Notation): Roles => {
  const { body, names, cases, roundConditions } = notation;
  const lengthsOf = ({ name }: Field): readonly Expression[] => names.get(name)!.lengths;
  const singles = new Set(body.fields.filter((field) => lengthsOf(field).length === 0));
  const counts = new Set(fieldsUsedBy(body.lengths));
  const bounding = new Set(fieldsUsedBy([...body.fields.flatMap(({ low, high }) => [low, high]), ...roundConditions]));
  const sumLimits = budgetsOf(notation, counts);
  const shares = [...sumLimits].map(([field, most]) => needOfBudget(field, lengthsOf(field), most));
  return {
    singles,
    counts,
    cases: new Set(fieldsUsedBy(cases)),
    headers: new Set(body.fields.filter((field) => lengthsOf(field).every((length) => cases.includes(length)))),
    sumLimits,
    needs: byField([...shares, ...notation.needs]),
    ranks: new Map(body.fields.map((field, rank) => [field, rank])),
    bounding,
    free: new Set([...singles].filter((field) => isInteger(field) && !counts.has(field) && !bounding.has(field))),
    ceilings: behind(counts, 'high'),
    floors: behind(counts, 'low'),
  };
};
