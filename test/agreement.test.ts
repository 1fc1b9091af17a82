// A submission gets one result, whichever way it is sent.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { judge, loadProblem } from 'assize';
import { beforeEach, describe, expect, test } from 'vitest';
import { KATTIS_PACKAGE, PROBLEMS } from './helpers/agreement-problems.js';
import { COMMAND_ROUTES, FORM, JUDGE, LIBRARY, WORKER } from './helpers/agreement-routes.js';
import { assize } from './helpers/cli.js';
import { fileWith, folderWith } from './helpers/files.js';
import { needs } from './helpers/needs.js';

const RIGHT = 'print(2 * int(input()))\n';
const WRONG = 'print(0)\n';

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));

const writeProblem = (files) => {
  const entries = Object.entries(files).map(([path, text]) => [`double/${path}`, text]);
  return join(folderWith(Object.fromEntries(entries)), 'double');
};

const describeTest = ({ verdict, share, points }) =>
  [verdict, share !== undefined && `share=${share}`, points !== undefined && `points=${points}`]
    .filter(Boolean)
    .join(' ');

/** A result in the form of a problem's `expected`. */
const outcomeOf = ({ verdict, score, groups, tests }) => ({
  result: `${verdict} ${score}`,
  groups: groups.map((group) => `${group.verdict} ${group.score}`),
  tests: tests.map(describeTest),
});

beforeEach((context) => needs(context, 'gcc', 'python3'));

for (const { title, files, scoring, submissions, groups, tests, expected } of PROBLEMS) {
  describe(title, () => {
    const problem = { path: writeProblem(files), scoring };
    const loneFiles = Object.fromEntries(
      Object.entries(submissions).filter(([, own]) => Object.keys(own).length === 1),
    );

    // The form and the API differ only in how a source arrives, and `judge` only prints what the library gives it. So one
    // problem is enough for those two.
    const routes = COMMAND_ROUTES.filter((route) => ![FORM, JUDGE].includes(route) || title === PROBLEMS[0].title);

    for (const route of [LIBRARY, ...routes]) {
      test(`gets the expected results through ${route.title}`, async (context) => {
        const sent = route.takesFolders ? submissions : loneFiles;
        const results = await route.judgeAll(context, problem, sent);
        expect(mapValues(results, outcomeOf)).toEqual(mapValues(sent, (_, name) => expected[name]));
        for (const result of Object.values(results)) {
          expect(result.groups.map(({ name, maxScore }) => [name, maxScore])).toEqual(Object.entries(groups));
          expect(result.tests.map(({ name }) => name)).toEqual(tests);
          expect(result.hints).toEqual(result.verdict === 'AC' ? [] : expect.any(Array));
        }

        const { accepted } = await LIBRARY.judgeAll(context, problem, { accepted: submissions.accepted });
        expect(accepted.problemHash).toMatch(/^\S+$/);
        expect(mapValues(results, ({ problemHash }) => problemHash)).toEqual(
          mapValues(sent, () => accepted.problemHash),
        );
      });
    }
  });
}

describe('two files with no entry point of their own, since include/ has the driver,', () => {
  const problem = { path: writeProblem(KATTIS_PACKAGE.files) };
  const files = { 'solution.py': 'from helper import twice\n', 'helper.py': 'def twice(n):\n    return 2 * n\n' };

  for (const route of [LIBRARY, ...COMMAND_ROUTES].filter(({ takesFolders }) => takesFolders)) {
    test(`are accepted through ${route.title}`, async (context) => {
      expect(await route.judgeAll(context, problem, { files })).toMatchObject({ files: { verdict: 'AC', score: 100 } });
    });
  }
});

test('a function exercise is judged alike here and on a worker', async (context) => {
  const path = writeProblem({
    'problem.yaml': `format: 1\ninput: n:1..9\nreference: twice.py\nderivedTests: false
function: { name: twice, arguments: [n], returns: int }`,
    'twice.py': 'def twice(n): return 2 * n',
    'tests/1.in': '7\n',
  });
  const sent = { right: { 'a.c': 'int twice(int n) { return n + n; }' }, wrong: { 'a.py': 'def twice(n): return n' } };
  for (const route of [LIBRARY, WORKER]) {
    expect(await route.judgeAll(context, { path }, sent)).toMatchObject({
      right: { verdict: 'AC' },
      wrong: { verdict: 'WA', message: 'twice(7) returned 7, expected 14' },
    });
  }
});

test('problemHash changes with a test, a limit or the checker, and not with where the problem is', async () => {
  const source = fileWith('a.py', RIGHT);
  const hashOf = async (files = {}, options = {}) => {
    const problem = await loadProblem(writeProblem({ '1.in': '7\n', '1.ans': '14\n', ...files }), options);
    return (await judge(problem, source)).problemHash;
  };
  const hashes = [
    await hashOf(),
    await hashOf({ '1.in': '8\n' }),
    await hashOf({ '1.ans': '15\n' }),
    await hashOf({}, { timeLimitMs: 3000 }),
    await hashOf({}, { checker: 'exact' }),
  ];
  expect(new Set(hashes).size).toBe(hashes.length);
  expect(await hashOf()).toBe(hashes[0]);
});

describe("run from inside a package's submissions/accepted", () => {
  const problem = {
    path: writeProblem({
      'problem.yaml': 'problem_format_version: 2025-09\nname: Double\nlimits: { time_limit: 2 }\n',
      'data/secret/1.in': '7\n',
      'data/secret/1.ans': '14\n',
      'submissions/accepted/main.py': RIGHT,
      'submissions/accepted/solution.py': RIGHT,
    }),
  };
  const cwd = join(problem.path, 'submissions/accepted');
  const submissions = {
    'same-name': { 'solution.py': WRONG },
    'other-name': { 'other.py': WRONG },
    crash: { 'main.py': 'raise SystemExit(1)\n' },
  };

  for (const route of COMMAND_ROUTES) {
    test(`${route.title} judges the submission, and not the jury's file of that name`, async (context) => {
      const results = await route.judgeAll(context, problem, submissions, cwd);
      expect(mapValues(results, ({ verdict }) => verdict)).toEqual({
        'same-name': 'WA',
        'other-name': 'WA',
        crash: 'RTE',
      });
    });
  }

  test("judge reads the named file when a link and `..` make its path look like the jury's", async () => {
    const elsewhere = folderWith({ 'double/submissions/accepted/solution.py': WRONG });
    // The link is beside the package, which may hold no link that leaves it.
    symlinkSync(join(elsewhere, 'double'), join(problem.path, '../link'));
    const verdictOf = async (path) =>
      JSON.parse((await assize(['judge', '../..', path, '--json'], { cwd })).stdout).verdict;
    expect(await verdictOf('solution.py')).toBe('AC');
    expect(await verdictOf('../../../link/../double/submissions/accepted/solution.py')).toBe('WA');
  });
});
