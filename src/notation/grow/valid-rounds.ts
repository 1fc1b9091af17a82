// Makes a generated input valid where queries depend on the state that earlier ones leave, as when nothing may be taken
// from an empty queue. It relies on the start of a valid sequence of queries being valid too.
import { itemAt } from '../../support/required.js';
import { unlessInvalid } from '../errors.js';
import { type Field, getArray, getValue, withInteger } from '../field.js';
import { isRepeat, type Layout, type RepeatLayout } from '../layout.js';
import type { Notation } from '../notation.js';
import type { Random } from '../random.js';
import { readInput } from '../read.js';
import { leavesOf } from '../reduce/columns.js';
import type { Values } from '../values.js';
import { writeInput } from '../write.js';
import { Grower, type Search } from './grower.js';
import { columnsOf, type Round, roundsOf } from './rounds.js';

/** About how many values the checks of single rounds may read in all, besides the rounds themselves. */
const SINGLE_CHECK_VALUES = 2_000_000;
const MIN_SINGLE_CHECKS = 16;
/** If this many test cases at the start cannot be mended, the fault is not in their queries. */
const MAX_FIRST_FAILURES = 8;

interface Context {
  readonly random: Random;
  /** This repeat's share of SINGLE_CHECK_VALUES. */
  readonly share: number;
  /** The whole input in which `scope` is the only round of each repeat around it. */
  toInput(scope: Values): Values;
}

/** The field that is the whole count of the repeat. */
const countFieldOf = ({ count }: RepeatLayout): Field | undefined =>
  count.uses.find(({ name }) => name === count.source);

const hasQueries = ({ body }: RepeatLayout): boolean =>
  body.some((layout) => !isRepeat(layout) && layout.length === undefined && layout.field.type === 'word');

/** The last of `layouts` that is a repeat of queries, or of test cases that have one. */
const findRepeat = (layouts: readonly Layout[]): RepeatLayout | undefined =>
  layouts
    .filter((layout) => layout.kind === 'repeat')
    .findLast(
      (layout) =>
        layout.onlyIn === undefined &&
        countFieldOf(layout) !== undefined &&
        (hasQueries(layout) || findRepeat(layout.body) !== undefined),
    );

function* growQueries(
  layout: RepeatLayout,
  count: Field,
  scope: Values,
  context: Context,
): Search<Values, Values | undefined> {
  const fewest = Number(count.low.evaluate(scope));
  const withRounds = (rounds: readonly Round[]): Values => {
    const padding = Array.from({ length: fewest - rounds.length }, () => itemAt(rounds, rounds.length - 1));
    return {
      ...withInteger(scope, count, rounds.length + padding.length),
      ...columnsOf(layout, rounds.concat(padding)),
    };
  };
  const otherValues = leavesOf(Object.values(context.toInput({ ...scope, ...columnsOf(layout, []) }))).length;
  const singleChecks = Math.max(MIN_SINGLE_CHECKS, context.share / otherValues);
  const search = new Grower(roundsOf(layout, scope), context.random).grow(singleChecks);
  let step = search.next();
  while (!step.done) {
    step = search.next(yield context.toInput(withRounds(step.value)));
  }
  return step.value.length === 0 ? undefined : withRounds(step.value);
}

/** Checks and grows each test case as an input of its own. */
function* growCases(
  layout: RepeatLayout,
  count: Field,
  scope: Values,
  context: Context,
): Search<Values, Values | undefined> {
  const { fields, body } = layout;
  const withCases = (cases: readonly Values[]): Values => ({
    ...withInteger(scope, count, cases.length),
    ...Object.fromEntries(fields.map((field) => [field.name, cases.map((one) => getValue(one, field))])),
  });
  const caseCount = getArray(scope, itemAt(fields, 0)).length;
  const inner: Context = {
    random: context.random,
    share: context.share / caseCount,
    toInput: (one) => context.toInput(withCases([one])),
  };
  const cases: Values[] = [];
  for (let index = 0; index < caseCount; index++) {
    const one = {
      ...scope,
      ...Object.fromEntries(fields.map((field) => [field.name, itemAt(getArray(scope, field), index)])),
    };
    const grown = (yield inner.toInput(one)) ? one : yield* growIn(body, one, inner);
    // A case that cannot be mended, such as a single removal, gives way to the one before.
    const kept = grown ?? cases.at(-1);
    if (kept !== undefined) {
      cases.push(kept);
    } else if (index >= MAX_FIRST_FAILURES) {
      return undefined;
    }
  }
  return cases.length === 0 ? undefined : withCases(cases);
}

function* growIn(layouts: readonly Layout[], scope: Values, context: Context): Search<Values, Values | undefined> {
  const layout = findRepeat(layouts);
  const count = layout && countFieldOf(layout);
  if (layout === undefined || count === undefined) {
    return undefined;
  }
  const grow = findRepeat(layout.body) === undefined ? growQueries : growCases;
  return yield* grow(layout, count, scope, context);
}

/** Whether `growValidRounds` has anything to work on. */
export const hasQueryRounds = ({ body }: Notation): boolean => findRepeat(body.layout) !== undefined;

/**
 * Replaces and moves the rounds of a rejected input until it is valid. Each input that it yields fits the notation, and
 * the caller answers whether the validator accepts it. A result has passed both.
 */
export function* growValidRounds(
  notation: Notation,
  values: Values,
  random: Random,
): Search<Values, Values | undefined> {
  const fits = (input: Values): boolean =>
    unlessInvalid(() => readInput(notation, writeInput(notation, input))) !== undefined;
  const search = growIn(notation.body.layout, values, {
    random,
    share: SINGLE_CHECK_VALUES,
    toInput: (scope) => scope,
  });
  let step = search.next();
  while (!step.done) {
    step = search.next(fits(step.value) && (yield step.value));
  }
  const grown = step.value;
  return grown !== undefined && fits(grown) && (yield grown) ? grown : undefined;
}

/** The same with a validator that answers at once. */
export const withValidRounds = (
  notation: Notation,
  values: Values,
  random: Random,
  accepts: (values: Values) => boolean,
): Values | undefined => {
  const search = growValidRounds(notation, values, random);
  let step = search.next();
  while (!step.done) {
    step = search.next(accepts(step.value));
  }
  return step.value;
};
