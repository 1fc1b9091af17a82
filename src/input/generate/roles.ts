import type { Field, Notation } from '../notation.js';
import { usesOf } from '../syntax/terms.js';

/** What the rest of a notation needs from each field. */
export interface Roles {
  /** Fields that stand once in the input: in no array and no repeat. */
  readonly singles: ReadonlySet<Field>;
  /** Fields that a length is made of. */
  readonly counts: ReadonlySet<Field>;
  /** Fields that another field's bound is made of. */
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

export const rolesOf = ({ body, names }: Notation): Roles => {
  const singles = new Set(body.fields.filter(({ name }) => names.get(name)!.lengths.length === 0));
  const counts = new Set(usesOf(body.lengths));
  const bounding = new Set(usesOf(body.fields.flatMap(({ low, high }) => [low, high])));
  const free = new Set([...singles].filter((field) => !counts.has(field) && !bounding.has(field)));
  return { singles, counts, bounding, free, ceilings: behind(counts, 'high'), floors: behind(counts, 'low') };
};
