// A repair never changes a length. So where a condition ties many lengths together, as `sum(d) == n - 1` does for
// `n times: d:0..n c[d]:1..n`, they are made to meet it before anything of those lengths is drawn.
import { unlessInvalid } from '../errors.js';
import { clamp, type Int } from '../exact.js';
import { type Condition, type Field, isPosition } from '../field.js';
import { conjunctsOf, hasLoop, referencesIn, termsIn } from '../formula/tree.js';
import { isRoundNumber } from '../layout.js';
import type { Notation } from '../notation.js';
import type { Random } from '../random.js';
import { meetConditions } from '../solve/meet-conditions.js';
import { findSlots, lengthToDiffer, type Slot } from '../solve/slots.js';
import type { Values } from '../values.js';
import type { NumberSource } from './distributions.js';

/** A count, or the length of a string, with a value for each round of one repeat or each element of an array. */
export interface CountColumn {
  readonly slot: Slot;
  /** They use no other field that is drawn with the count or after it. */
  readonly conditions: readonly Condition[];
}

const MAX_PASSES = 6;

/** A constant limit on a sum over the whole input is met by giving each round its share. */
const isPlainLimit = ({ form, sumLimits }: Condition): boolean =>
  sumLimits.length > 0 && form.kind === 'comparison' && form.sign !== '==';

const readsOnlyLengths = (condition: Condition, strings: Field): boolean =>
  termsIn(condition).filter(({ form }) => form?.kind === 'length' && form.reference.field === strings).length ===
  referencesIn(condition).filter(({ field }) => field === strings).length;

export const findCountColumns = (notation: Notation, counts: ReadonlySet<Field>): Map<Field, CountColumn> => {
  const { body } = notation;
  const all = [...notation.conditions, ...notation.roundConditions].flatMap((whole) =>
    conjunctsOf(whole).map((condition) => ({ condition, repeats: whole.repeats ?? [] })),
  );
  const columns = new Map<Field, CountColumn>();
  for (const slot of [...findSlots(body.layout).values()].flat()) {
    const { layout, repeats } = slot;
    const { field } = layout;
    const own = layout.length === undefined ? repeats.at(-1) : undefined;
    const isFree = layout.kind === 'string' || (layout.kind === 'integer' && !layout.distinct && !layout.sorted);
    if (!isFree || !counts.has(field) || layout.onlyIn) {
      continue;
    }
    const outer = own === undefined ? repeats : repeats.slice(0, -1);
    const isKnown = (other: Field): boolean =>
      isPosition(other) ||
      isRoundNumber(other) ||
      (body.fields.indexOf(other) < body.fields.indexOf(field) && !own?.fields.includes(other));
    const conditions = all
      .filter(({ repeats: around }) => around.length === outer.length && around.at(-1) === outer.at(-1)?.count)
      .map(({ condition }) => condition)
      .filter((one) => one.uses.includes(field) && one.uses.every((used) => used === field || isKnown(used)))
      .filter((one) => hasLoop(one) && (layout.kind === 'integer' || readsOnlyLengths(one, field)));
    const isColumn = own !== undefined || layout.length !== undefined;
    const needsColumn = conditions.some((one) => outer.length > 0 || !isPlainLimit(one));
    if (isColumn && needsColumn && [...field.low.uses, ...field.high.uses].every(isKnown)) {
      columns.set(field, { slot, conditions });
    }
  }
  return columns;
};

/** Undefined if the numbers cannot be made to meet the conditions. */
export const meetInColumn = (
  { slot, conditions }: CountColumn,
  numbers: Int[],
  values: Values,
  options: { random: Random; source: NumberSource },
): Int[] | undefined => {
  const { field } = slot.layout;
  const { name } = field;
  const range = { ...field.range, min: clamp(lengthToDiffer(slot, numbers.length), field.range.min, field.range.max) };
  const narrowed =
    slot.layout.kind === 'string' ? { ...slot, layout: { ...slot.layout, field: { ...field, range } } } : slot;
  const slots = new Map([[name, [narrowed]]]);
  const met = unlessInvalid(() =>
    meetConditions(conditions, { ...values, [name]: numbers }, { ...options, slots, maxPasses: MAX_PASSES }),
  );
  return met?.[name] as Int[] | undefined;
};
