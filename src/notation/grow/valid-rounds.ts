// Makes a generated input valid where queries depend on the state that earlier ones leave, as when nothing may be taken
// from an empty queue. Each input that a search here yields fits the notation, and its caller asks the validator.
import { itemAt } from '../../support/required.js';
import { unlessInvalid } from '../errors.js';
import type { RepeatLayout } from '../layout.js';
import type { Notation } from '../notation.js';
import type { Random } from '../random.js';
import { readInput } from '../read.js';
import { leavesOf } from '../reduce/columns.js';
import { restoreBounds } from '../reduce/restore.js';
import type { Values } from '../values.js';
import { writeInput } from '../write.js';
import { followRules } from './follow-rules.js';
import { Grower } from './grower.js';
import { hasState, learnRules, type StateRules } from './learn-rules.js';
import { Queries } from './queries.js';
import { casesOf, findQueries, withCases } from './repeats.js';
import { cycle, type Round, type Search } from './rounds.js';

/** About how many values the checks of single rounds may read in all, besides the rounds themselves. */
const SINGLE_CHECK_VALUES = 2_000_000;
const MIN_SINGLE_CHECKS = 16;

/** An input for the validator. */
export interface Candidate {
  readonly input: Buffer;
  readonly values: Values;
}

/** The queries of one test case. */
interface Case {
  readonly queries: Queries;
  /** The input that has only this case, with other queries. */
  toInput(rounds: readonly Round[]): Values;
}

/** The test cases that have queries. The last is usually the largest. */
const findCases = (
  notation: Notation,
  [layout, ...inner]: readonly RepeatLayout[],
  scope: Values,
  examples?: readonly Round[],
): Case[] => {
  if (layout === undefined) {
    return [];
  }
  if (inner.length === 0) {
    const queries = new Queries(notation, layout, scope, examples);
    return queries.drawn.length === 0 ? [] : [{ queries, toInput: (rounds) => queries.withRounds(rounds) }];
  }
  return casesOf(layout, scope)
    .flatMap((one) => findCases(notation, inner, one, examples))
    .map(({ queries, toInput }) => ({ queries, toInput: (rounds) => withCases(layout, scope, [toInput(rounds)]) }));
};

/** Runs `search` on the inputs that its candidates stand for. One that does not fit the notation is invalid. */
function* onInputs<Result>(
  notation: Notation,
  search: Search<readonly Round[], Result>,
  toInput: (rounds: readonly Round[]) => Values | undefined,
): Search<Candidate, Result> {
  let step = search.next();
  while (!step.done) {
    const rounds = step.value;
    const input = unlessInvalid(() => toInput(rounds));
    step = search.next((yield* check(notation, input)) !== undefined);
  }
  return step.value;
}

/** The input's bytes, if it is valid. */
export function* check(notation: Notation, edited: Values | undefined): Search<Candidate, Buffer | undefined> {
  const input = edited && unlessInvalid(() => writeInput(notation, edited));
  const values = input && unlessInvalid(() => readInput(notation, input));
  return input !== undefined && values !== undefined && (yield { input, values }) ? input : undefined;
}

export const hasQueries = ({ body }: Notation): boolean => findQueries(body.layout).length > 0;

/** What the validator allows, going by short inputs that are otherwise like `sample`. */
export function* learnFrom(notation: Notation, sample: Values): Search<Candidate, StateRules | undefined> {
  const repeats = findQueries(notation.body.layout);
  const cases = findCases(notation, repeats, sample);
  const examples = new Map(cases.flatMap(({ queries }) => queries.examples).map((round) => [round.kind, round]));
  const last = (cases.length > 1 ? findCases(notation, repeats, sample, [...examples.values()]) : cases).at(-1);
  // Other lengths and bounds may depend on the number of queries.
  return (
    last && (yield* onInputs(notation, learnRules(last.queries), (one) => restoreBounds(notation, last.toInput(one))))
  );
}

/** Changes each test case, and drops one for which `change` has no result. */
const withQueries = (
  repeats: readonly RepeatLayout[],
  scope: Values,
  change: (layout: RepeatLayout, scope: Values) => Values | undefined,
): Values | undefined => {
  const [layout, ...inner] = repeats as [RepeatLayout, ...RepeatLayout[]];
  if (inner.length === 0) {
    return change(layout, scope);
  }
  const cases = casesOf(layout, scope)
    .map((one) => withQueries(inner, one, change))
    .filter((one) => one !== undefined);
  return cases.length === 0 ? undefined : withCases(layout, scope, cases);
};

/** Rewrites the queries of a rejected input by the rules. That takes one or two checks. */
export function* mendByRules(
  notation: Notation,
  values: Values,
  random: Random,
  rules: StateRules,
): Search<Candidate, Values | undefined> {
  const repeats = findQueries(notation.body.layout);
  for (const isStrict of hasState(rules) ? [false, true] : []) {
    const change = (layout: RepeatLayout, scope: Values): Values | undefined => {
      const queries = new Queries(notation, layout, scope, rules.examples);
      const rounds = followRules(queries, rules, random, isStrict);
      return queries.lengthFrom(rounds.length) === rounds.length ? queries.withRounds(rounds) : undefined;
    };
    const mended = unlessInvalid(() => withQueries(repeats, values, change));
    if (yield* check(notation, mended)) {
      return mended;
    }
  }
  return undefined;
}

/** For a state that no rules describe. It keeps only the last test case, and takes up to a few hundred checks. */
export function* mendByTrial(
  notation: Notation,
  values: Values,
  random: Random,
  rules: StateRules,
  maxSingleChecks = Number.POSITIVE_INFINITY,
): Search<Candidate, Values | undefined> {
  const last = findCases(notation, findQueries(notation.body.layout), values).at(-1);
  if (last === undefined) {
    return undefined;
  }
  const { queries } = last;
  const toInput = (rounds: readonly Round[]): Values => {
    const fillers = queries.byKind.get(itemAt(rounds, 0).kind) ?? rounds;
    const missing = queries.lengthFrom(rounds.length) - rounds.length;
    return last.toInput(rounds.concat(cycle(fillers, missing)));
  };
  const otherValues = leavesOf(Object.values(toInput(queries.drawn.slice(0, 1)))).length;
  const singleChecks = Math.min(maxSingleChecks, Math.max(MIN_SINGLE_CHECKS, SINGLE_CHECK_VALUES / otherValues));
  const rounds = yield* onInputs(notation, new Grower(queries, random).grow(singleChecks), toInput);
  // With no sign of a state, the fault may be elsewhere, and another draw does better than a shorter input.
  const fewest = hasState(rules) ? 1 : queries.drawn.length;
  return rounds.length < fewest ? undefined : toInput(rounds);
}

/** Rules that miss a kind would leave it out of every input. */
export const prefersTrial = (rules: StateRules, random: Random): boolean => !rules.hasEveryKind && random.chance(0.5);

const run = <Result>(search: Search<Candidate, Result>, accepts: (values: Values) => boolean): Result => {
  let step = search.next();
  while (!step.done) {
    step = search.next(accepts(step.value.values));
  }
  return step.value;
};

/** Learns from the rejected `values` and mends them, under a validator that answers at once. */
export const withValidRounds = (
  notation: Notation,
  values: Values,
  random: Random,
  accepts: (values: Values) => boolean,
): Values | undefined => {
  const rules = run(learnFrom(notation, values), accepts);
  if (rules === undefined) {
    return undefined;
  }
  const mended = prefersTrial(rules, random) ? undefined : run(mendByRules(notation, values, random, rules), accepts);
  return mended ?? run(mendByTrial(notation, values, random, rules), accepts);
};
