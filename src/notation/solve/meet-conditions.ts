// Changes an input's data, and never its lengths, until its conditions hold.
import { unlessInvalid } from '../errors.js';
import { type Condition, type Field, fieldsUsedBy, holds, isInteger } from '../field.js';
import { conjunctsOf, isSolvable } from '../formula/tree.js';
import type { NumberSource } from '../generate/distributions.js';
import { flatten } from '../layout.js';
import type { Notation } from '../notation.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import { NumberCells } from './cells.js';
import { Draft } from './draft.js';
import { satisfy } from './satisfy.js';
import { findSlots, type Slot, type Slots } from './slots.js';

export interface MeetOptions {
  readonly random: Random;
  /** The slots that may change. */
  readonly slots: Slots;
  /** Gives the values of the first pass. Without it, every change is the least that will do. */
  readonly source?: NumberSource;
  readonly maxPasses: number;
  /** Puts right what else the changes of a pass have broken. Undefined gives up. */
  settle?(values: Values, changed: ReadonlySet<string>): Values | undefined;
}

/** Passes that each leave more positions than this broken go on only while they leave clearly fewer. */
const MANY_BROKEN = 1000;

/** Passes alternate in direction, and one direction may change nothing, so the last is compared with the third last. */
const isStuck = (broken: readonly number[]): boolean => {
  const [before = 0, between = 0, last = 0] = broken.slice(-3);
  return Math.min(before, between, last) > MANY_BROKEN && last > 0.75 * before;
};

/** The numbers, strings and words that neither a length nor a kind of line depends on. */
export const findChangeableSlots = ({ body }: Notation): Slots => {
  const fixed = new Set(
    [
      ...fieldsUsedBy(body.lengths).filter(isInteger),
      ...flatten(body.layout).flatMap(({ onlyIn }) => onlyIn?.field ?? []),
    ].map(({ name }) => name),
  );
  const isChangeable = ({ layout }: Slot): boolean =>
    !fixed.has(layout.field.name) &&
    (['integer', 'permutation', 'string'].includes(layout.kind) ||
      (layout.field.words ?? layout.field.sortKey ?? layout.field.places) !== undefined);
  return new Map([...findSlots(body.layout)].map(([name, slots]) => [name, slots.filter(isChangeable)]));
};

/**
 * Each pass takes time linear in the input. Passes go forward and backward in turn, since what cannot be put right by
 * changing a later element may be by changing an earlier one. The result may break a structure, such as a tree.
 */
export const meetConditions = (
  conditions: readonly Condition[],
  start: Values,
  options: MeetOptions,
): Values | undefined => {
  const { random, slots, maxPasses, settle } = options;
  const conjuncts = conditions.flatMap(conjunctsOf);
  const slotsOf = ({ name }: Field): readonly Slot[] => slots.get(name) ?? [];
  const surplus = new Map<string, Set<string>>();
  const broken: number[] = [];
  let values: Values | undefined = start;
  for (let number = 0, idle = 0; values !== undefined; number++) {
    const draft: Draft = new Draft(values, slotsOf);
    const firstFailed = conjuncts.findIndex((condition) => !holds(condition, draft.values));
    if (firstFailed < 0) {
      return values;
    }
    if (number === maxPasses || idle === 2 || isStuck(broken)) {
      return undefined;
    }
    const cells = new NumberCells(draft, random);
    const source = number === 0 ? options.source : undefined;
    const pass = {
      draft,
      cells,
      random,
      source,
      isBackward: number % 2 === 1,
      isInLoop: false,
      surplus,
      pointedAt: new Map(),
      failures: { positions: 0, searches: 0 },
      satisfy,
      orders: new Map(),
    };
    for (const condition of conjuncts.slice(firstFailed).filter(isSolvable)) {
      unlessInvalid(() => satisfy(pass, condition, true));
    }
    cells.restoreOrder();
    broken.push(pass.failures.positions);
    idle = draft.changed.size === 0 ? idle + 1 : 0;
    values = settle === undefined ? draft.finish() : settle(draft.finish(), draft.changed);
  }
  return undefined;
};
