// How far a contest has come.
import type { Contest } from '../../db/contests.js';
import { frozenSince, phaseOf } from '../contests/rules.js';
import { absoluteTime } from './format.js';
import type { ApiObject, Item } from './item.js';

const STEPS = ['started', 'frozen', 'ended', 'thawed', 'finalized', 'end_of_updates'] as const;

/** When each step was reached. */
export type State = { [Step in (typeof STEPS)[number]]?: number | undefined };

/**
 * The results are final once the contest is over and all is judged. `judgedBy` is the time of the last judgement, or
 * undefined while a submission waits or has a JE. The specification wants each step strictly after the one before.
 */
export const stateOf = (contest: Contest, judgedBy: number | undefined): State => {
  const { schedule, revealed, maxExtraMs } = contest;
  const phase = phaseOf(contest);
  if (schedule === undefined || phase === 'before') {
    return {};
  }
  const { start: started, freeze } = schedule;
  if (phase === 'running') {
    return { started, frozen: frozenSince(contest) };
  }
  const ended = schedule.end + maxExtraMs;
  const isFrozen = frozenSince(contest) !== undefined;
  const thawed = freeze === undefined || isFrozen ? undefined : Math.max(ended + 1, revealed?.at ?? 0);
  const finalized = judgedBy === undefined ? undefined : Math.max(ended + 1, judgedBy);
  const last = finalized === undefined || isFrozen ? undefined : Math.max(finalized, thawed ?? 0) + 1;
  return { started, frozen: freeze, ended, thawed, finalized, end_of_updates: last };
};

/** In a freeze, `finalized` would tell contestants when another team's submission was judged. */
const showState = (state: State, isInsider: boolean): ApiObject => {
  const shown = isInsider || state.end_of_updates !== undefined ? state : { ...state, finalized: undefined };
  return Object.fromEntries(STEPS.map((step) => [step, shown[step] === undefined ? null : absoluteTime(shown[step])]));
};

export const stateItemOf = (state: State): Item => ({
  type: 'state',
  id: '',
  audience: 'everyone',
  team: undefined,
  facts: state,
  show: showState,
});
