// Steps for a condition that nearly every edit breaks, such as `sum(a) == 0`: each edit is followed by a repair.
import { unlessInvalid } from '../errors.js';
import { fitsNotation, meetRoundConditions, repairData } from '../generate/repair-data.js';
import { Random } from '../random.js';
import { findChangeableSlots } from '../solve/meet-conditions.js';
import type { Values } from '../values.js';
import type { Reducer, Step } from './reducer.js';

const MAX_PASSES = 4;

/** Those of `steps` whose result breaks a condition, each with the least change to the data that meets it again. */
export function* meetingConditions({ notation }: Reducer, steps: Iterable<Step>): Generator<Step> {
  if (notation.conditions.length + notation.roundConditions.length === 0) {
    return;
  }
  const slots = findChangeableSlots(notation);
  const repair = (values: Values): Values | undefined => {
    const options = { random: new Random('repair'), slots, maxPasses: MAX_PASSES };
    return unlessInvalid(() => repairData(notation, meetRoundConditions(notation, values, options), options));
  };
  for (const step of steps) {
    yield () => {
      const edited = step();
      return edited === undefined || fitsNotation(notation, edited) ? undefined : repair(edited);
    };
  }
}
