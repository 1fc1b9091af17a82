// What organisers are shown of the queue and the judge.
import type { WorkerStatus } from '../../../executor/executor.js';
import type { SubmissionRow } from '../../db/submissions.js';
import type { Core } from '../core.js';
import { type Dispatcher, type QueuedJob, type QueuedSubmission, REJUDGE_OWNER } from './dispatcher.js';
import { countFailed, newestFailed } from './failed.js';
import type { HealthService } from './health.js';

/** The most rows in each list. */
const MAX_ROWS = 30;

export interface QueueSummary {
  running: number;
  /** Without rejudges. */
  waiting: number;
  /** Of those that `waiting` counts. Undefined if there is none. */
  longestWaitMs: number | undefined;
  waitingRejudges: number;
  /** Those that take jobs. Undefined if the site judges on its own machine. */
  workers: number | undefined;
  /** The submissions that the judge failed on. */
  failed: number;
}

interface Owned {
  owner: number;
  /** A user's, a team's, or "Rejudges". */
  ownerName: string;
}

export interface RunningJob extends Owned {
  submission: QueuedSubmission | undefined;
  sinceQueuedMs: number;
}

export interface WaitingOwner extends Owned {
  count: number;
  longestWaitMs: number;
}

export interface QueueStatus {
  summary: QueueSummary;
  /** What keeps the site from judging now. */
  healthProblems: string[];
  running: RunningJob[];
  /** Those who have waited longest. */
  waiting: WaitingOwner[];
  waitingOwnerCount: number;
  held: Dispatcher['held'];
  /** The newest. */
  failed: SubmissionRow[];
  /** The workers, or this machine. */
  judges: WorkerStatus[];
}

/** Each owner's oldest waiting job, the oldest first. */
const oldestJobs = ({ dispatcher }: Core): QueuedJob[] =>
  [...dispatcher.queue.waiting.values()].flatMap((jobs) => jobs[0] ?? []).sort((a, b) => a.queuedAt - b.queuedAt);

const summariseQueue = async (core: Core, oldestOfEach: readonly QueuedJob[]): Promise<QueueSummary> => {
  const { queue } = core.dispatcher;
  const oldest = oldestOfEach.find(({ owner }) => owner !== REJUDGE_OWNER);
  const waitingRejudges = queue.sizeFor(REJUDGE_OWNER);
  return {
    running: queue.running.length,
    waiting: queue.size - waitingRejudges,
    longestWaitMs: oldest && Date.now() - oldest.queuedAt,
    waitingRejudges,
    workers: core.judging.session.executor.workers?.filter(({ failure, isGone }) => !failure && !isGone).length,
    failed: await countFailed(core),
  };
};

const namerOf = async ({ db, contests }: Core, jobs: readonly QueuedJob[]): Promise<(job: QueuedJob) => Owned> => {
  const users = await db.users.findByIds(jobs.map(({ owner }) => owner));
  const names = new Map(users.map(({ id, name }) => [id, name]));
  return ({ owner, submission }) => {
    const team = contests.find(submission?.contest ?? null)?.participants.get(owner)?.team;
    return { owner, ownerName: team?.name ?? names.get(owner) ?? 'Rejudges' };
  };
};

export const readQueueStatus = async (core: Core, health: HealthService): Promise<QueueStatus> => {
  const healthProblems = await health.recentProblems();
  const { queue } = core.dispatcher;
  const now = Date.now();
  const running = queue.running.slice(0, MAX_ROWS);
  const oldest = oldestJobs(core);
  const waiting = oldest.slice(0, MAX_ROWS).map((job) => ({ job, count: queue.sizeFor(job.owner) }));
  const summary = await summariseQueue(core, oldest);
  const ownerOf = await namerOf(core, [...running, ...waiting.map(({ job }) => job)]);
  return {
    summary,
    healthProblems,
    running: running.map((job) => ({ ...ownerOf(job), submission: job.submission, sinceQueuedMs: now - job.queuedAt })),
    waiting: waiting.map(({ job, count }) => ({ ...ownerOf(job), count, longestWaitMs: now - job.queuedAt })),
    waitingOwnerCount: oldest.length,
    held: core.dispatcher.held.slice(0, MAX_ROWS),
    failed: await newestFailed(core, MAX_ROWS),
    judges: await core.judging.describeJudges(healthProblems[0]),
  };
};
