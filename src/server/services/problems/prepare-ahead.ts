import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../../support/errors.js';
import type { Contest } from '../../db/contests.js';
import { phaseOf } from '../contests/rules.js';
import type { Core } from '../core.js';
import { MAX_OPEN_UPLOADS, type ProblemSummary } from './catalog.js';

const AHEAD_MS = 30 * 60_000;
const INTERVAL_MS = 60_000;

const isOnOrNear = (contest: Contest): boolean =>
  contest.schedule !== undefined &&
  contest.schedule.start < Date.now() + AHEAD_MS &&
  ['before', 'running'].includes(phaseOf(contest));

/**
 * Prepares problems before anyone has to wait for them: those of contests that run or are about to, and those from an
 * earlier --problem, whose folders may have changed. Goes on until the server stops.
 */
export const prepareAhead = ({ options: { signal }, catalog, contests, statements, warn, onClose }: Core): void => {
  const failed = new WeakSet<ProblemSummary>();

  const wanted = (): ProblemSummary[] => {
    const inContests = contests.all().flatMap((contest) => (isOnOrNear(contest) ? contest.problems : []));
    const named = catalog.ids().filter((id) => catalog.current(id)?.stored.origin.kind === 'named');
    const ids = [...new Set(inContests)].slice(0, MAX_OPEN_UPLOADS / 2);
    return [...ids, ...named].flatMap((id) => catalog.find(id) ?? []);
  };

  const prepare = async (problem: ProblemSummary): Promise<void> => {
    try {
      const served = await catalog.open(problem.id);
      const awaitsStart = (contest: Contest): boolean => isOnOrNear(contest) && phaseOf(contest) === 'before';
      if (contests.all().some((contest) => contest.problems.includes(problem.id) && awaitsStart(contest))) {
        // Renders the statement, which everyone will ask for at once.
        void statements.warningsFor(served);
      }
    } catch (error) {
      failed.add(problem);
      if (!signal.aborted) {
        warn(`The problem ${problem.id} cannot be prepared. ${messageOf(error)}`);
      }
    }
  };

  const keepPreparing = async (): Promise<void> => {
    while (!signal.aborted) {
      for (const problem of wanted()) {
        if (!failed.has(problem)) {
          await prepare(problem);
        }
      }
      await setTimeout(INTERVAL_MS, undefined, { signal, ref: false }).catch(() => undefined);
    }
  };

  const preparing = keepPreparing();
  onClose(() => {
    catalog.stop();
    return preparing;
  });
};
