// The problem of doubling a number in each format, with submissions and the results that they must get.
import { c, printing, source, xmlOf } from './polygon.js';

/** Each test's input is its number. The sample is 2, and the secret tests are 7, 20 and 30. */
const storedTests = (numbers) =>
  Object.fromEntries(
    Object.entries(numbers).flatMap(([path, n]) => [
      [`${path}.in`, `${n}\n`],
      [`${path}.ans`, `${2 * n}\n`],
    ]),
  );

/** Submissions by name, each a set of files. */
const WHOLE_PROGRAMS = {
  accepted: { 'double.c': printing('2 * n') },
  wrong: { 'double.c': printing('0') },
  partial: { 'double.c': printing('n == 30 ? 61 : 2 * n') },
  crash: { 'double.py': 'n = int(input())\nassert n < 10\nprint(2 * n)\n' },
  broken: { 'double.c': printing('undeclared') },
  'two-files': {
    'main.py': 'from twice import twice\nprint(twice(int(input())))\n',
    'twice.py': 'def twice(n):\n    return 2 * n\n',
  },
};

const ASSIZE_PROBLEM = {
  title: 'an Assize problem with a checker module',
  files: {
    'problem.yaml': `format: 1
input: n:1..100
reference: reference.ts
checker: checker.ts
derivedTests: false
groups:
  - { name: small, points: 40, where: n <= 9 }
  - { name: large, points: 60, where: n >= 10, needs: [small], scoring: each }
`,
    'reference.ts': 'export default ({ n }) => 2 * n;',
    'checker.ts': `export default ({ input, output }) => {
      if (Math.abs(output.integer('the double')) !== 2 * input.n) output.reject('Not the double, with either sign.');
    };`,
    ...storedTests({ 'samples/1': 2, 'tests/a': 7, 'tests/b': 20, 'tests/c': 30 }),
  },
  submissions: { ...WHOLE_PROGRAMS, negative: { 'double.c': printing('-2 * n') } },
  groups: { small: 40, large: 60 },
  tests: ['sample/1', 'small/01-a', 'large/01-b', 'large/02-c'],
  expected: {
    accepted: { result: 'AC 100', groups: ['AC 40', 'AC 60'], tests: ['AC', 'AC', 'AC', 'AC'] },
    wrong: { result: 'WA 0', groups: ['WA 0', 'SKIPPED 0'], tests: ['WA', 'SKIPPED', 'SKIPPED', 'SKIPPED'] },
    partial: { result: 'WA 70', groups: ['AC 40', 'WA 30'], tests: ['AC', 'AC', 'AC', 'WA'] },
    crash: { result: 'RTE 40', groups: ['AC 40', 'RTE 0'], tests: ['AC', 'AC', 'RTE', 'RTE'] },
    broken: { result: 'CE 0', groups: ['SKIPPED 0', 'SKIPPED 0'], tests: ['SKIPPED', 'SKIPPED', 'SKIPPED', 'SKIPPED'] },
    'two-files': { result: 'AC 100', groups: ['AC 40', 'AC 60'], tests: ['AC', 'AC', 'AC', 'AC'] },
    negative: { result: 'AC 100', groups: ['AC 40', 'AC 60'], tests: ['AC', 'AC', 'AC', 'AC'] },
  },
};

const PLAIN_FOLDER = {
  title: 'a plain folder',
  scoring: 'each',
  files: storedTests({ sample1: 2, 1: 7, 2: 20, 3: 30 }),
  submissions: WHOLE_PROGRAMS,
  groups: { all: 100 },
  tests: ['sample1', '1', '2', '3'],
  expected: {
    accepted: { result: 'AC 100', groups: ['AC 100'], tests: ['AC', 'AC', 'AC', 'AC'] },
    wrong: { result: 'WA 0', groups: ['WA 0'], tests: ['WA', 'WA', 'WA', 'WA'] },
    partial: { result: 'WA 66.6667', groups: ['WA 66.6667'], tests: ['AC', 'AC', 'AC', 'WA'] },
    crash: { result: 'RTE 33.3333', groups: ['RTE 33.3333'], tests: ['AC', 'AC', 'RTE', 'RTE'] },
    broken: { result: 'CE 0', groups: ['SKIPPED 0'], tests: ['SKIPPED', 'SKIPPED', 'SKIPPED', 'SKIPPED'] },
    'two-files': { result: 'AC 100', groups: ['AC 100'], tests: ['AC', 'AC', 'AC', 'AC'] },
  },
};

const pythonFunction = (expression) => `def twice(n):\n    return ${expression}\n`;
const cFunction = (expression) => `#include "twice.h"\nint twice(int n) { return ${expression}; }\n`;

export const KATTIS_PACKAGE = {
  title: 'a Kattis package with include/',
  files: {
    'problem.yaml': 'problem_format_version: 2025-09\nname: Double\ntype: scoring\nlimits: { time_limit: 2 }\n',
    'include/python3/main.py': 'from solution import twice\nprint(twice(int(input())))\n',
    'include/c/main.c': `#include "twice.h"\n${printing('twice(n)')}`,
    'include/c/twice.h': 'int twice(int n);\n',
    'data/secret/1-small/test_group.yaml': 'max_score: 40\n',
    'data/secret/2-large/test_group.yaml': 'max_score: 60\nscore_aggregation: sum\n',
    ...storedTests({
      'data/sample/1': 2,
      'data/secret/1-small/a': 7,
      'data/secret/2-large/b': 20,
      'data/secret/2-large/c': 30,
    }),
  },
  submissions: {
    accepted: { 'solution.py': pythonFunction('2 * n') },
    // The same text as `accepted`, under a name that the driver does not import.
    misnamed: { 'answer.py': pythonFunction('2 * n') },
    'accepted-c': { 'twice.c': cFunction('2 * n') },
    wrong: { 'twice.c': cFunction('0') },
    partial: { 'solution.py': pythonFunction('61 if n == 30 else 2 * n') },
    crash: { 'solution.py': pythonFunction('2 * n // (n < 10)') },
    broken: { 'twice.c': cFunction('undeclared') },
    'two-files': {
      'solution.py': 'from helper import twice\nif __name__ == "__main__":\n    print(twice(1))\n',
      'helper.py': pythonFunction('2 * n'),
    },
  },
  groups: { 'secret/1-small': 40, 'secret/2-large': 60 },
  tests: ['sample/1', 'secret/1-small/a', 'secret/2-large/b', 'secret/2-large/c'],
  expected: {
    accepted: { result: 'AC 100', groups: ['AC 40', 'AC 60'], tests: ['AC', 'AC', 'AC', 'AC'] },
    misnamed: { result: 'RTE 0', groups: ['RTE 0', 'RTE 0'], tests: ['RTE', 'RTE', 'RTE', 'RTE'] },
    'accepted-c': { result: 'AC 100', groups: ['AC 40', 'AC 60'], tests: ['AC', 'AC', 'AC', 'AC'] },
    wrong: { result: 'WA 0', groups: ['WA 0', 'WA 0'], tests: ['WA', 'WA', 'WA', 'WA'] },
    partial: { result: 'WA 70', groups: ['AC 40', 'WA 30'], tests: ['AC', 'AC', 'AC', 'WA'] },
    crash: { result: 'RTE 40', groups: ['AC 40', 'RTE 0'], tests: ['AC', 'AC', 'RTE', 'RTE'] },
    broken: { result: 'CE 0', groups: ['SKIPPED 0', 'SKIPPED 0'], tests: ['SKIPPED', 'SKIPPED', 'SKIPPED', 'SKIPPED'] },
    'two-files': { result: 'AC 100', groups: ['AC 40', 'AC 60'], tests: ['AC', 'AC', 'AC', 'AC'] },
  },
};

/** A testlib checker. For an output that is too large by one, it ends as `quitp(points)` does. */
const checkerGiving = (points) =>
  c(`fscanf(fopen(argv[2], "r"), "%d", &n); fscanf(fopen(argv[3], "r"), "%d", &m);
  if (n == m + 1) { fputs("points ${points}", stderr); return 7; }
  return n != m`);

const POLYGON_PACKAGE = {
  title: 'a Polygon package',
  files: {
    'problem.xml': xmlOf({
      tests: `<test method="manual" sample="true" group="small" points="0"/>
        <test method="manual" group="small" points="40"/>
        <test method="manual" group="large" points="30"/>
        <test method="manual" group="large" points="30"/>`,
      groups: `<group name="small" points-policy="complete-group"/>
        <group name="large" points-policy="each-test"><dependencies><dependency group="small"/></dependencies></group>`,
      assets: `<checker type="testlib">${source('check.c')}</checker>`,
    }),
    'check.c': checkerGiving(12),
    ...Object.fromEntries(
      [2, 7, 20, 30].flatMap((n, index) => [
        [`tests/0${index + 1}`, `${n}\n`],
        [`tests/0${index + 1}.a`, `${2 * n}\n`],
      ]),
    ),
  },
  submissions: WHOLE_PROGRAMS,
  groups: { small: 40, large: 60 },
  tests: ['01', '02', '03', '04'],
  expected: {
    accepted: { result: 'AC 100', groups: ['AC 40', 'AC 60'], tests: ['AC', 'AC', 'AC', 'AC'] },
    wrong: { result: 'WA 0', groups: ['WA 0', 'SKIPPED 0'], tests: ['WA', 'SKIPPED', 'SKIPPED', 'SKIPPED'] },
    partial: { result: 'WA 82', groups: ['AC 40', 'WA 42'], tests: ['AC', 'AC', 'AC', 'WA points=12'] },
    crash: { result: 'RTE 40', groups: ['AC 40', 'RTE 0'], tests: ['AC', 'AC', 'RTE', 'RTE'] },
    broken: { result: 'CE 0', groups: ['SKIPPED 0', 'SKIPPED 0'], tests: ['SKIPPED', 'SKIPPED', 'SKIPPED', 'SKIPPED'] },
    'two-files': { result: 'AC 100', groups: ['AC 40', 'AC 60'], tests: ['AC', 'AC', 'AC', 'AC'] },
  },
};

const INTERACTIVE_PROBLEM = {
  title: 'an interactive problem',
  files: {
    'problem.yaml': `format: 1
input: n:1..100
reference: reference.c
interactor: interactor.c
checker: check.c
derivedTests: false
groups: [{ name: all, points: 90, scoring: each }]
`,
    'reference.c': printing('2 * n'),
    // The interactor reads to the end of the output, so a crash always comes before its own verdict.
    'interactor.c': c(`fscanf(fopen(argv[1], "r"), "%d", &n); printf("%d\\n", n); fflush(stdout);
      scanf("%d", &m); while (getchar() != EOF) {}
      fprintf(fopen(argv[2], "w"), "%d\\n", m)`),
    'check.c': checkerGiving(0.5),
    'tests/a.in': '7\n',
    'tests/b.in': '20\n',
    'tests/c.in': '30\n',
  },
  submissions: WHOLE_PROGRAMS,
  groups: { all: 90 },
  tests: ['all/01-a', 'all/02-b', 'all/03-c'],
  expected: {
    accepted: { result: 'AC 90', groups: ['AC 90'], tests: ['AC', 'AC', 'AC'] },
    wrong: { result: 'WA 0', groups: ['WA 0'], tests: ['WA', 'WA', 'WA'] },
    partial: { result: 'WA 75', groups: ['WA 75'], tests: ['AC', 'AC', 'WA share=0.5'] },
    crash: { result: 'RTE 30', groups: ['RTE 30'], tests: ['AC', 'RTE', 'RTE'] },
    broken: { result: 'CE 0', groups: ['SKIPPED 0'], tests: ['SKIPPED', 'SKIPPED', 'SKIPPED'] },
    'two-files': { result: 'AC 90', groups: ['AC 90'], tests: ['AC', 'AC', 'AC'] },
  },
};

export const PROBLEMS = [ASSIZE_PROBLEM, PLAIN_FOLDER, KATTIS_PACKAGE, POLYGON_PACKAGE, INTERACTIVE_PROBLEM];
