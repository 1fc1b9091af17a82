// Who is told of each kind of change. Even the time of a change can give something away, so nobody else is.
import { isDeepStrictEqual } from 'node:util';
import type { Clarification } from '../../db/clarifications.js';
import type { Contest } from '../../db/contests.js';
import type { SubmissionRow } from '../../db/submissions.js';
import { extraMsOf, frozenSince, phaseOf, teamOf } from '../contests/rules.js';
import type { Core } from '../core.js';
import { counts } from '../scoreboard/contest-scoreboard.js';
import type { Audience, LiveService } from './service.js';

type Sources = Pick<Core, 'db' | 'contests' | 'catalog' | 'onClose'> & { live: LiveService };

const CLOCK_TICK_MS = 200;

export const teamAndOrganisers = (contest: Contest | undefined, userId: number | null): Audience[] => {
  if (userId === null) {
    return ['organisers'];
  }
  return ['organisers', ...(contest === undefined ? [userId] : teamOf(contest, userId))];
};

const publishSubmission = ({ live, contests }: Sources, submission: SubmissionRow): void => {
  const { userId, status, judgements, createdAt } = submission;
  const contest = contests.find(submission.contest);
  const insiders = teamAndOrganisers(contest, userId);
  for (const audience of insiders) {
    live.publish('submissions', audience, contest?.id);
  }
  live.publish('queue');
  if (contest === undefined || status === 'running' || !counts(contest, submission)) {
    return;
  }
  // A frozen scoreboard shows that an attempt was made, and not when it was judged.
  const isNew = status === 'queued' && judgements === 0;
  const isPublic = isNew || createdAt < (frozenSince(contest) ?? Number.POSITIVE_INFINITY);
  for (const audience of isPublic ? [...insiders, 'everyone' as const] : insiders) {
    live.publish('scoreboard', audience, contest.id);
  }
};

const publishClarification = ({ live, contests }: Sources, { contest, askerId, isPublic }: Clarification): void => {
  for (const audience of isPublic ? ['everyone' as const] : teamAndOrganisers(contests.find(contest), askerId)) {
    live.publish('clarifications', audience, contest);
  }
};

const publishContest = (live: LiveService, id: string, audience: Audience = 'everyone'): void => {
  live.publish('contest', audience, id);
  live.publish('scoreboard', audience, id);
};

/** Publishes each start, freeze and end that `isDue`. */
const publishTimes = ({ live, contests }: Sources, contest: Contest, isDue: (time: number) => boolean): void => {
  if (contest.schedule === undefined) {
    return;
  }
  const { start, end, freeze = end } = contest.schedule;
  if (isDue(start)) {
    // Other contests have withheld its problems until now.
    for (const other of contests.all()) {
      if (other === contest || other.problems.some((id) => contest.problems.includes(id))) {
        publishContest(live, other.id);
      }
    }
  } else if ([freeze, end, end + contest.maxExtraMs].some(isDue)) {
    publishContest(live, contest.id);
  } else if (Date.now() > end && phaseOf(contest) === 'running') {
    for (const userId of contest.participants.keys()) {
      if (isDue(end + extraMsOf(contest, userId))) {
        publishContest(live, contest.id, userId);
      }
    }
  }
};

/** The clock is read often, since a timer that is set hours ahead would miss a change of the system's time. */
const followClock = (sources: Sources): void => {
  let lastTick = Date.now();
  const timer = setInterval(() => {
    const now = Date.now();
    for (const contest of sources.contests.all()) {
      publishTimes(sources, contest, (time) => lastTick < time && time <= now);
    }
    lastTick = now;
  }, CLOCK_TICK_MS);
  sources.onClose(() => clearInterval(timer));
};

const differ = (a: unknown, b: unknown): boolean => !isDeepStrictEqual(a, b);

/** Registrations come by the thousand, so a change of participants is urgent only for them. */
const followContests = ({ live, contests }: Sources): void => {
  const known = new Map<string, Contest | undefined>(contests.all().map((contest) => [contest.id, contest]));
  contests.on('change', (id) => {
    const before = known.get(id);
    const after = contests.find(id);
    known.set(id, after);
    if (!before || !after || differ({ ...before, participants: after.participants }, after)) {
      publishContest(live, id);
      return;
    }
    live.publish('scoreboard', 'everyone', id);
    publishContest(live, id, 'organisers');
    for (const userId of new Set([...before.participants.keys(), ...after.participants.keys()])) {
      const hasChanged = differ(before.participants.get(userId), after.participants.get(userId));
      for (const member of hasChanged ? teamOf(after, userId) : []) {
        publishContest(live, id, member);
      }
    }
  });
};

const followCatalog = ({ live, contests, catalog }: Sources): void => {
  const versions = new Map(catalog.all().map(({ id, version }) => [id, version]));
  catalog.on('change', (id) => {
    live.publish('problems');
    const version = catalog.find(id)?.version ?? 0;
    if (version === (versions.get(id) ?? 0)) {
      return;
    }
    versions.set(id, version);
    for (const contest of contests.all().filter(({ problems }) => problems.includes(id))) {
      publishContest(live, contest.id, phaseOf(contest) === 'before' ? 'organisers' : 'everyone');
    }
  });
};

/** From now on, changes to submissions, clarifications, contests and problems are published, and so are contests' times. */
export const publishChanges = (sources: Sources): void => {
  const { db } = sources;
  db.submissions.on('change', (submission) => publishSubmission(sources, submission));
  db.clarifications.on('change', (clarification) => publishClarification(sources, clarification));
  followContests(sources);
  followCatalog(sources);
  followClock(sources);
};
