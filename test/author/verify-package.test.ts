import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { grade, judge, loadProblem, verify } from 'assize';
import { expect, test } from 'vitest';
import { folderWith } from '../helpers/files.js';

const inC = (body) =>
  `#include <stdio.h>\n#include <time.h>\nint main(void) { int n; scanf("%d", &n); ${body}; printf("%d\\n", n); return 0; }\n`;
const ECHO = inC('');
const SMALL_ONLY = inC('n %= 10');

/** Echoing a number, in two subtasks. The second holds a link to the test of the first. */
const packageWith = (files, limits = '{ time_limit: 1 }') => {
  const folder = folderWith({
    'problem.yaml': `problem_format_version: 2025-09\ntype: scoring\nlimits: ${limits}\n`,
    'data/secret/a/test_group.yaml': 'max_score: 30',
    'data/secret/b/test_group.yaml': 'max_score: 70',
    'data/secret/a/1.in': '1\n',
    'data/secret/a/1.ans': '1\n',
    'data/secret/b/2.in': '22\n',
    'data/secret/b/2.ans': '22\n',
    'submissions/accepted/echo.c': ECHO,
    ...files,
  });
  for (const name of ['1.in', '1.ans']) {
    symlinkSync(`../a/${name}`, join(folder, 'data/secret/b', name));
  }
  return folder;
};

const messagesOf = (result, name) =>
  result.checks.find((check) => check.name === name).findings.map(({ message }) => message);

test('a linked test runs once and counts twice, with any number of jobs', async () => {
  const folder = packageWith({
    'clock.c': inC('if (n == 1) { struct timespec t; clock_gettime(CLOCK_REALTIME, &t); n = t.tv_nsec + 2; }'),
  });
  for (const jobs of [1, 3]) {
    const { score, tests } = await judge(folder, join(folder, 'clock.c'), { jobs });
    expect([score, ...tests.map(({ verdict }) => verdict)]).toEqual([0, 'WA', 'WA', 'SKIPPED']);
    expect(tests[1]).toMatchObject({ name: 'secret/b/1', failure: { actual: tests[0].failure.actual } });
  }
});

test('a limit that is not stated is derived, cached, reported and can be replaced', async () => {
  const slow = inC('while (n == 1 && clock() < CLOCKS_PER_SEC / 20) {}');
  const limits = '{ time_resolution: 0.001, time_multipliers: { ac_to_time_limit: 100 } }';
  const folder = packageWith({ 'submissions/accepted/slow.c': slow, 'submissions/accepted/odd.zig': '?' }, limits);
  const source = join(folder, 'submissions/accepted/echo.c');
  const { timeMs } = (await judge(folder, source)).limits;
  expect(timeMs).toBeGreaterThanOrEqual(4500);
  const classFolder = folderWith({ 'ann.c': readFileSync(source) });
  const graded = await grade(classFolder, { problems: [folder], out: folderWith() });
  expect(graded.problems).toMatchObject([{ maxScore: 100, limits: { timeMs } }]);
  expect((await judge(await loadProblem(folder, { timeLimitMs: 700 }), source)).limits.timeMs).toBe(700);
});

test('solutions are checked against their folders and submissions.yaml', async () => {
  const result = await verify(
    packageWith({
      'input_visualizer/draw.py': '',
      'submissions/partially_accepted/small.c': SMALL_ONLY,
      'submissions/partially_accepted/whole.c': ECHO,
      'submissions/rejected/small.c': SMALL_ONLY,
      'submissions/brute_force/small.c': SMALL_ONLY,
      'submissions/time_limit_exceeded/fast.c': ECHO,
      'submissions/wrong_answer/small.c': SMALL_ONLY,
      'submissions/submissions.yaml': [
        'partially_accepted/small.c: { score: 30, secret/a: { permitted: [AC] }, "secret/{b,c}": { required: [WA] } }',
        'wrong_answer: { secret/b: { score: [1, 70] } }',
      ].join('\n'),
    }),
    { quick: true },
  );
  expect(messagesOf(result, 'solutions')).toEqual([
    expect.stringMatching(/brute_force\/small\.c gets WA on secret\/b\/2, but may only get AC or TLE or RTE or MLE/),
    expect.stringMatching(/whole\.c scores 100 of 100, but its folder expects a partial score/),
    expect.stringMatching(/fast\.c gets TLE on no test.* uses at most .* of 1 s/),
    expect.stringMatching(/wrong_answer\/small\.c scores 0 in secret\/b, but should score 1 to 70/),
  ]);
  expect(messagesOf(result, 'tests')).toContain('input_visualizer/ is not run.');
});

test.each([
  { 'problem.xml': '<problem><judging>' },
  { 'problem.yaml': 'name: Echo', 'data/secret/1.in': '1\n' },
  { 'inner/problem.xml': '<problem>' },
])('an unreadable package is an error, not a finding (%#)', async (files) => {
  await expect(verify(folderWith(files))).rejects.toMatchObject({ fault: 'problem' });
});
