// One program's part in hacking. Every budget is a count, so that a busy machine finds the same input.
import type { Program } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import { confirm, examine, probeOf, type Suspect } from '../search/examine.js';
import type { Case, Oracle } from '../search/oracle.js';
import type { Failing, Probe } from '../search/probe.js';
import { startsSlowly } from '../search/reference.js';
import { emptyTally, search } from '../search/search.js';
import { shrink } from '../search/shrink.js';
import { eitherSignal } from '../support/signals.js';

const BUDGETS = { native: { trials: 1000, probes: 2000 }, interpreted: { trials: 200, probes: 300 } };
/** How far past its limit a run must be for the input to become a test. */
const MARGIN = { time: 2, memory: 1.25 };
/** A probe costs one, one more for each so many bytes, and this share of the budget if it runs out of time. */
const PROBE_COST = { bytes: 50_000, timeoutShare: 1 / 20 };

const withMargin = ({ oracle, ...rest }: Suspect): Suspect => {
  const { problem } = oracle;
  const limits = {
    ...problem.limits,
    timeMs: problem.limits.timeMs * MARGIN.time,
    memoryBytes: Math.round(problem.limits.memoryBytes * MARGIN.memory),
  };
  return { ...rest, oracle: { ...oracle, problem: { ...problem, limits } } };
};

export const failsClearly = async (suspect: Suspect, given: Case): Promise<boolean> => {
  const eased = withMargin(suspect);
  const failing = await examine(eased, given);
  return failing !== undefined && (await confirm(eased, failing)) !== undefined;
};

const shrinkWithin = async (suspect: Suspect, found: Failing, probes: number, light: boolean): Promise<Failing> => {
  const { runtime, oracle } = suspect;
  const { answer, attempt } = probeOf(suspect);
  const spent = new AbortController();
  let left = probes;
  const charge = (cost: number): void => {
    left -= cost;
    if (left <= 0) {
      spent.abort();
    }
  };
  const probe: Probe = {
    answer: (input) => {
      charge(input.length / PROBE_COST.bytes);
      return answer(input);
    },
    attempt: async (input, slack) => {
      const failing = await attempt(input, slack);
      charge(1 + input.length / PROBE_COST.bytes + (failing?.verdict === 'TLE' ? probes * PROBE_COST.timeoutShare : 0));
      return failing;
    },
  };
  const { failing } = await shrink(found, {
    ...{ probe, light, notation: oracle.problem.notation, draw: oracle.draw, budgetMs: Number.POSITIVE_INFINITY },
    // Probes that ran ahead of their turn would make the count depend on --jobs.
    width: 1,
    signal: eitherSignal(spent.signal, runtime.signal),
    onBetter: () => undefined,
  });
  runtime.signal?.throwIfAborted();
  return failing === found || (await failsClearly(suspect, failing)) ? failing : found;
};

/** A shrunk input that the program clearly fails on, if one turns up within the trials. */
export const findHack = async (
  runtime: Runtime,
  oracle: Oracle,
  program: Program,
  trials: number | undefined,
): Promise<Failing | undefined> => {
  const suspect = { runtime, oracle, program };
  const isSlow = startsSlowly(runtime, program);
  const budget = BUDGETS[isSlow ? 'interpreted' : 'native'];
  const limit = { trials: trials ?? budget.trials, timeMs: Number.POSITIVE_INFINITY };
  const found = await search(withMargin(suspect), limit, emptyTally(), () => undefined);
  return found && shrinkWithin(suspect, found, budget.probes, isSlow || oracle.startsSlowly);
};
