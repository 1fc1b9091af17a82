import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadProblem } from '../../src/formats/load.js';
import { judge } from '../../src/index.js';
import { withRuntime } from '../../src/languages/runtime.js';
import { buildTestSet } from '../../src/testset/test-set.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { c, INTERACTOR, MAIN, polygon, printing, source, stored, submission, xmlOf } from '../helpers/polygon.js';

const testsOf = (problem) => withRuntime({}, (runtime) => buildTestSet(runtime, problem, {}));
const dataOf = async (problem) =>
  (await testsOf(problem)).map((one) => [one.inputPath, one.answerPath].map((path) => readFileSync(path, 'utf8')));
const needing = (name, other) =>
  `<group name="${name}" points-policy="complete-group"><dependencies><dependency group="${other}"/></dependencies></group>`;

test('a resource that goes with solutions is the grader', async () => {
  const files = `<resources><file path="files/grader.c" for-types="c.*">
    <stages><stage name="compile"/></stages><assets><asset name="solution"/></assets></file></resources>`;
  const problem = await polygon(
    { files },
    { ...stored(1), 'files/grader.c': `int twice(int);\n${printing('twice(n)')}` },
  );
  expect((await judge(problem, fileWith('a.c', 'int twice(int n) { return 2 * n; }'))).verdict).toBe('AC');
});

describe('reading', () => {
  test('a full package', async () => {
    const problem = await polygon(
      { judging: 'input-file="in.txt" output-file="stdout"', tests: '<test sample="true"/><test/>' },
      { ...stored(2), 'statements/.pdf/problem.pdf': '%PDF' },
    );
    expect(problem).toMatchObject({
      id: 'double',
      title: '1 & 2',
      limits: { timeMs: 1500, memoryBytes: 2 ** 26 },
      samples: [{ name: '01' }],
      groups: [{ name: 'all', points: 100 }],
      statementPath: expect.stringMatching(/problem\.pdf$/),
    });
    expect(problem.io).toEqual({ inputFile: 'in.txt' });
    expect(await dataOf(problem)).toEqual([
      ['1\n', '2\n'],
      ['2\n', '4\n'],
    ]);
  });

  test('groups come after those they need, and keep their names as text', async () => {
    const tests = '<test group="01" points="30.5"/><test group="1" points="4"/><test group="1" points="6"/>';
    const problem = await polygon({ tests, groups: needing('01', '1') }, stored(3));
    expect(problem.groups).toEqual([
      { name: '1', points: 10, needs: [], scoring: 'each' },
      { name: '01', points: 30.5, needs: ['1'], scoring: 'all' },
    ]);
    expect((await testsOf(problem)).map(({ points }) => points)).toEqual([30.5, 4, 6]);
  });

  test('points without groups', async () => {
    const problem = await polygon({ tests: '<test points="0.1"/><test points="0.2"/>' }, stored(2));
    expect(problem.groups).toEqual([{ name: 'all', points: 0.3, needs: [], scoring: 'each' }]);
  });

  test('tags give the expected verdicts, and Python 2 is left out', async () => {
    const rows = [
      ['main', 'a.py', 'python.3'],
      ['time-limit-exceeded-or-accepted', 'b.txt', 'java11'],
      ['accepted', 'c.py', 'python.2'],
      ['do-not-run', 'd.c', 'c.gcc'],
    ];
    const solutions = rows.map(([tag, path, type]) => `<solution tag="${tag}">${source(path, type)}</solution>`);
    const problem = await polygon(
      { assets: `<solutions>${solutions.join('')}</solutions>` },
      { ...stored(1), ...Object.fromEntries(rows.map(([, path]) => [path, ''])) },
    );
    expect(problem.solutions).toMatchObject([
      { name: 'main/a.py', language: 'python', expected: ['AC'] },
      { language: 'java', expected: ['TLE', 'AC'] },
    ]);
    expect(problem.warnings.join()).toMatch(/c\.py.*python\.2/);
  });

  test.for([
    ['kotlin19', 'kotlin'],
    ['csharp.mono', 'csharp'],
    ['ruby.3', 'ruby'],
    ['haskell.ghc', 'haskell'],
    ['cpp.g++17', 'cpp'],
    ['cpp.gcc14-64-msys2-g++23', 'cpp23'],
  ])('the type %s is %s', async ([type, language]) => {
    const assets = `<solutions><solution tag="main">${source('a.txt', type)}</solution></solutions>`;
    expect((await polygon({ assets }, { ...stored(1), 'a.txt': '' })).solutions).toMatchObject([{ language }]);
  });

  const grader = '<resources><file path="g.cpp"><assets><asset name="solution"/></assets></file></resources>';
  test.for([
    [{ judging: 'run-count="2"' }, /run-twice/],
    [{ files: grader }, /the grader's file "g\.cpp", which is not in the package/],
    [{ assets: `<scorer>${source('s.c')}</scorer>` }, /scorer/],
    [{ assets: `<checker>${source('../check.c')}</checker>` }, /leaves the package/],
    [{ assets: `<checker>${source('check.c')}</checker>` }, /"check\.c" is not in the package/],
    [{ judging: 'output-file="../out"' }, /plain file name/],
    [{ tests: '<test points="many"/>' }, /points of test 1 as a number/],
    [{ tests: '<test/><test/>' }, /tests\/02, which is missing/],
    [{ tests: '<test group="a" points="1"/>', groups: needing('a', 'b') }, /"b", which is not a group/],
    [{ tests: '<test group="a" points="1"/>', groups: needing('a', 'b') + needing('b', 'a') }, /cycle/],
    [{ tests: '<test>' }, /problem\.xml is not valid Polygon XML: on line \d/],
    [{ tests: '<test cmd="&x;"/>' }, /entities are refused/],
    [{ tests: '<a>'.repeat(100) + '</a>'.repeat(100) }, /not valid Polygon XML/],
  ])('refuses %j', ([parts, message]) => expect(polygon(parts)).rejects.toThrow(message));

  test('refuses a DOCTYPE, a missing answer and a link that leaves the package', async () => {
    await expect(loadProblem(fileWith('problem.xml', '<!DOCTYPE problem><problem/>'))).rejects.toThrow(/DOCTYPE/);
    await expect(polygon({}, { 'tests/01': '1' })).rejects.toThrow(/tests\/01\.a, which is missing/);
    const folder = folderWith({ 'problem.xml': xmlOf(), 'tests/01': '1' });
    symlinkSync(fileWith('outside', '2'), join(folder, 'tests/01.a'));
    await expect(loadProblem(join(folder, 'problem.xml'))).rejects.toThrow(/leaves the package/);
  });
});

describe('running', () => {
  const standard = (tests) =>
    polygon(
      {
        tests: `<test method="manual"/>${tests}`,
        files: `<executables><executable>${source('files/gen.c')}</executable></executables>`,
        assets: `<validators><validator>${source('val.c')}</validator></validators>${MAIN}`,
      },
      {
        'tests/01': '1\r\n',
        'main.c': printing('2 * n'),
        'files/gen.c': c(`if (argc > 1) return printf("%s\\r\\n", argv[1]) < 0;
          fputs("30\\n", fopen("3", "w")); fputs("40\\n", fopen("4", "w"))`),
        'files/testlib.h': '#define MOST (argc == 5 && !strcmp(argv[4], "small") ? 9 : 99)\n',
        'val.c': `#include "testlib.h"\n${c('scanf("%d", &n); fputs("FAIL too big", stderr); return n > MOST ? 3 : 0')}`,
      },
    );

  test('a standard package is generated, validated by group and answered', async (context) => {
    needs(context, 'gcc');
    const problem = await standard(
      '<test cmd="gen 20"/><test cmd="gen" from-file="3"/><test cmd="gen" from-file="4"/>',
    );
    expect(await dataOf(problem)).toEqual([1, 20, 30, 40].map((n) => [`${n}\n`, `${2 * n}\n`]));
    const invalid = await standard('<test cmd="gen 20" group="small"/>');
    await expect(testsOf(invalid)).rejects.toThrow(/gen.c, given "20", .*too big.*\nThis was on the test "02"/);
    await expect(testsOf(await standard('<test cmd="gen" from-file="2"/>'))).rejects.toThrow(/wrote no file "2"/);
  });

  test('answers come through the interactor', async (context) => {
    needs(context, 'gcc');
    const assets = `<interactor>${source('interactor.c')}</interactor>${MAIN}`;
    const files = { 'tests/01': '3\n', 'interactor.c': INTERACTOR };
    const problem = await polygon({ assets }, { ...files, 'main.c': printing('2 * n') });
    expect(await dataOf(problem)).toEqual([['3\n', 'got 6\n']]);
    expect((await judge(problem, submission('2 * n'))).verdict).toBe('AC');
    const broken = await polygon({ assets }, { ...files, 'main.c': printing('n') });
    await expect(testsOf(broken)).rejects.toThrow(/does not accept the reference.*\nwrong answer odd/);
  });

  test('a Python checker, with file input and output', async (context) => {
    needs(context, 'gcc', 'python3');
    const solver = c('fscanf(fopen("a.in", "r"), "%d", &n); fprintf(fopen("a.out", "w"), "%d", -2 * n)');
    const problem = await polygon(
      {
        judging: 'input-file="a.in" output-file="a.out"',
        assets: `<checker type="testlib">${source('check.txt', 'python.3')}</checker>`,
      },
      {
        ...stored(1),
        'check.txt': 'import sys\na, b = (int(open(p).read()) for p in sys.argv[2:])\nsys.exit(abs(a) != b)',
      },
    );
    expect((await judge(problem, fileWith('a.c', solver))).verdict).toBe('AC');
    expect((await judge(problem, submission('n'))).verdict).toBe('WA');
  });

  test('a missing testlib.h is named', async (context) => {
    needs(context, 'gcc');
    const problem = await polygon(
      { assets: `<checker>${source('check.c')}</checker>` },
      { ...stored(1), 'check.c': '#include "testlib.h"\n' },
    );
    await expect(judge(problem, submission('n'))).rejects.toThrow(/testlib\.h, which Assize does not ship/);
  });
});

test('an attachment outside the package is left out, and stops no judging', async () => {
  const files = '<attachments><file path="../shared/tool.py"/></attachments>';
  const folder = folderWith({
    'p/problem.xml': xmlOf({ files }),
    'p/tests/01': '1\n',
    'p/tests/01.a': '2\n',
    'shared/tool.py': '',
  });
  expect((await loadProblem(join(folder, 'p'))).statement.attachments).toEqual([]);
});
