import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoreboardOf } from '../../src/server/services/scoreboard/contest-scoreboard.js';
import { KeptBoard } from '../../src/server/services/scoreboard/kept-board.js';
import { SubmissionIndex } from '../../src/server/services/scoreboard/submission-index.js';

const MINUTE = 60_000;
const NAMES = ['ana', 'bob', 'cy', 'di', 'ed'];
const userId = fc.nat(NAMES.length - 1);
const minutes = (max) => fc.nat(max).map((count) => count * MINUTE);

const result = fc
  .tuple(fc.constantFrom(null, 'AC', 'WA', 'WA', 'CE', 'JE'), fc.constantFrom(0, 30), fc.constantFrom(0, 35, 70))
  .map(([verdict, a, b]) => ({
    verdict,
    score: verdict === null || verdict === 'JE' ? null : a + b,
    groupScores: verdict && `[["a",${a},30],["b",${b},70]]`,
  }));

const participantsOf = (entries) => {
  // One team is named like a contestant.
  const teams = ['bob', 'Zed'].map((name, id) => ({ id, name, memberIds: [] }));
  return new Map(
    entries.map(({ team, ...entry }) => {
      teams[team]?.memberIds.push(entry.userId);
      return [entry.userId, { ...entry, team: teams[team] }];
    }),
  );
};

const participant = fc.record({
  userId,
  team: fc.nat(3),
  extraMs: fc.constantFrom(0, 10 * MINUTE),
  isDisqualified: fc.nat(5).map((number) => number === 0),
});

const edit = fc.oneof(
  fc.record({ ranking: fc.constantFrom('icpc', 'ioi') }),
  fc.record({ bestSubtask: fc.boolean() }),
  fc.record({ registration: fc.constantFrom('everyone', 'listed') }),
  fc.record({ problems: fc.shuffledSubarray(['a', 'b'], { minLength: 1 }) }),
  fc.record({ schedule: fc.record({ start: minutes(5), end: fc.constantFrom(15 * MINUTE, 30 * MINUTE) }) }),
  fc.record({ participants: fc.uniqueArray(participant, { selector: (one) => one.userId }).map(participantsOf) }),
);

const step = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({ submit: fc.record({ userId, problem: fc.constantFrom('a', 'b') }), result }),
  },
  { weight: 2, arbitrary: fc.record({ rejudge: fc.nat(), result }) },
  { weight: 2, arbitrary: fc.record({ edit }) },
  fc.record({ freeze: fc.option(minutes(20), { nil: undefined }) }),
  fc.record({ roles: fc.array(fc.constantFrom('contestant', 'contestant', 'organiser'), { maxLength: 5 }) }),
  { weight: 3, arbitrary: fc.record({ look: fc.constant(true) }) },
);

const steps = fc.array(step, { minLength: 20, maxLength: 60 });

const usersOf = (roles) => roles.map((role, id) => ({ id, name: NAMES[id], role }));

/** Takes the steps, and calls `check` with the kept rows at each look and at the end. */
const play = async (given, check) => {
  const index = new SubmissionIndex('c');
  const board = new KeptBoard(index);
  const submissions = [];
  let users = usersOf(NAMES.map(() => 'contestant'));
  let frozenSince = 8 * MINUTE;
  let contest = {
    ranking: 'ioi',
    bestSubtask: true,
    registration: 'everyone',
    problems: ['a', 'b'],
    schedule: { start: 0, end: 15 * MINUTE },
    participants: new Map(),
  };
  for (const { submit, rejudge, result, ...other } of [...given, { look: true }]) {
    if (submit !== undefined || (rejudge !== undefined && submissions.length > 0)) {
      const id = submit ? submissions.length : rejudge % submissions.length;
      submissions[id] = { id, contest: 'c', createdAt: id * MINUTE, ...submissions[id], ...submit, ...result };
      index.update(submissions[id]);
    }
    contest = other.edit ? { ...contest, ...other.edit } : contest;
    users = other.roles ? usersOf(other.roles) : users;
    frozenSince = 'freeze' in other ? other.freeze : frozenSince;
    if (other.look) {
      const standings = await board.standings({ contest, problems: contest.problems, frozenSince }, users);
      check(standings, { users, submissions, contest, frozenSince });
    }
  }
};

const rowsOf = (standings) =>
  standings.rows.map((row) => {
    const { entrant: _entrant, solveTimes: _solveTimes, ...rest } = row;
    return { rank: standings.rankOf(row), ...rest };
  });

test('the kept board equals one that is built from scratch', async () => {
  const isAsFromScratch = (standings, { users, submissions, contest, frozenSince }) => {
    const { rows } = scoreboardOf(users, contest.problems, submissions, contest, frozenSince);
    expect(rowsOf(standings)).toEqual(rows);
    expect(new Set(rows.map(({ name }) => name)).size).toBe(rows.length);
  };
  await fc.assert(
    fc.asyncProperty(steps, (given) => play(given, isAsFromScratch)),
    { seed: 1, numRuns: 100 },
  );
});

test('a frozen board does not depend on hidden results', async () => {
  const holds = async (given, other) => {
    const seen = [];
    await play(given, (standings, state) => seen.push({ standings, ...state, submissions: [...state.submissions] }));
    for (const { standings, users, submissions, contest, frozenSince } of seen) {
      const index = new SubmissionIndex('c');
      for (const submission of submissions) {
        index.update(submission.createdAt >= frozenSince ? { ...submission, ...other } : submission);
      }
      const settings = { contest, problems: contest.problems, frozenSince };
      expect(await new KeptBoard(index).standings(settings, users)).toEqual(standings);
    }
  };
  await fc.assert(fc.asyncProperty(steps, result, holds), { seed: 1, numRuns: 40 });
});

test('a judgement that comes while the submissions are being read is not undone by the older row', async () => {
  const index = new SubmissionIndex('c');
  const row = { id: 1, userId: 1, contest: 'c', verdict: null };
  const read = async function* () {
    index.update({ ...row, verdict: 'AC' });
    yield [row, { ...row, id: 2 }];
  };
  await index.load(read());
  expect(index.of([1]).map(({ verdict }) => verdict)).toEqual(['AC', null]);
});
