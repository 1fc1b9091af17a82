// Makes a drawn input meet its conditions by changing its data.
import { unlessInvalid } from '../errors.js';
import { type Condition, fieldsUsedBy, holds } from '../field.js';
import { flatten, isRepeat, type Layout } from '../layout.js';
import type { Notation } from '../notation.js';
import { readInput } from '../read.js';
import { restoreBounds } from '../reduce/restore.js';
import { rewrite } from '../reduce/walk.js';
import { type MeetOptions, meetConditions } from '../solve/meet-conditions.js';
import type { Values } from '../values.js';
import { writeInput } from '../write.js';

/** Whether every bound, structure and condition holds. */
export const fitsNotation = (notation: Notation, values: Values): boolean =>
  unlessInvalid(() => readInput(notation, writeInput(notation, values))) !== undefined;

/** Meets the conditions of each round again, once its last field has been visited. */
export const meetRoundConditions = (notation: Notation, values: Values, options: MeetOptions): Values => {
  const endings = new Map<Layout | undefined, { conditions: Condition[]; options: MeetOptions }>();
  for (const { count, body, fields } of flatten(notation.body.layout).filter(isRepeat)) {
    const conditions = notation.roundConditions.filter(
      ({ repeats, isInLineKind }) => repeats?.at(-1) === count && !isInLineKind,
    );
    const slots = new Map(fields.map(({ name }) => [name, options.slots.get(name) ?? []]));
    endings.set(body.at(-1), { conditions, options: { ...options, slots } });
  }
  const meet = (layout: Layout, scope: Values): void => {
    const ending = endings.get(layout);
    if (ending?.conditions.some((condition) => !holds(condition, scope))) {
      Object.assign(scope, meetConditions(ending.conditions, scope, ending.options));
    }
  };
  return rewrite(notation, values, () => undefined, meet);
};

/** Undefined if that fails. The result meets every `where` on the whole input, but may break a structure. */
export const repairData = (notation: Notation, values: Values, options: MeetOptions): Values | undefined => {
  const { body, conditions, roundConditions } = notation;
  const inBounds = fieldsUsedBy(body.fields.flatMap(({ low, high }) => [low, high]));
  const hasRestore = flatten(body.layout).some(({ shrink }) => shrink?.restore !== undefined);
  const settle = (edited: Values, changed: ReadonlySet<string>): Values | undefined => {
    const bounded =
      hasRestore || inBounds.some(({ name }) => changed.has(name)) ? restoreBounds(notation, edited) : edited;
    const isRoundAffected = fieldsUsedBy(roundConditions).some(({ name }) => changed.has(name));
    return bounded && isRoundAffected
      ? meetRoundConditions(notation, bounded, { ...options, source: undefined })
      : bounded;
  };
  return meetConditions(conditions, values, { ...options, settle });
};
