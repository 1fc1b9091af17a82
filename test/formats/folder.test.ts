import { relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { judge, loadProblem } from '../../src/index.js';
import { assize } from '../helpers/cli.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { doubling } from '../helpers/problems.js';

const folderOf = (names) => folderWith(Object.fromEntries(names.map((name) => [name, '1\n'])));

const read = async (names, options = {}) => {
  const folder = folderOf(names);
  const { testPlan, warnings } = await loadProblem(folder, options);
  return {
    pairs: testPlan.tests.map(({ input, answerPath }) => [relative(folder, input), relative(folder, answerPath)]),
    names: testPlan.tests.map(({ name }) => name),
    warnings,
  };
};

const numbered = (input, answer) => ['1', '2', '10'].map((n) => [input.replace('#', n), answer.replace('#', n)]);

const BESIDE = ['README.txt', 'statement.md', 'Makefile', 'sol1.cpp', 'gen.py', 'solutions/ac/1.py', 'figure1.png'];

describe('pairs tests by rule', () => {
  test.for([
    ['input#.txt', 'output#.txt'],
    ['in/#.txt', 'out/#.txt'],
    ['in/#.in', 'out/#.out'],
    ['in/#.in', 'out/#.in'],
    ['input/input0#.txt', 'output/output0#.txt'],
    ['inputs/#', 'expected_outputs/#'],
    ['tests/#.txt', 'answers/#.txt'],
    ['0#', '0#.a'],
    ['data/0#', 'data/0#.a'],
    ['input/#', 'input/#.a'],
    ['sum.in.#', 'sum.out.#'],
    ['sum.in#', 'sum.out#'],
    ['sumin#.txt', 'sumout#.txt'],
    ['I.#', 'O.#'],
    ['i#.txt', 'o#.txt'],
    ['test#.txt', 'test#_ans.txt'],
    ['test#.txt', 'test#.txt.out'],
    ['test#.txt', 'expected_#'],
    ['input_#', 'expected_#'],
    ['input#.txt', 'input#_expected.txt'],
    ['#.in.txt', '#.out.txt'],
    ['#.in', '#.txt'],
    ['#.txt', '#.ans'],
    ['#.dat', '#.sol'],
    ['#.inp', '#.ok'],
    ['#.in', '00#.out'],
    ['INPUT_00#.TXT', 'Output#.txt'],
    ['testInput#.txt', 'testExpectedOutput#.txt'],
    ['Test#/SUM.INP', 'Test#/SUM.OUT'],
    ['case#/input.txt', 'case#/output.txt'],
    ['#/in', '#/out'],
    ['input#.json', 'output#.json'],
    ['input#.dat', 'output#.txt'],
    ['results/#.txt', 'results/#.ans'],
    ['вход#.txt', 'выход#.txt'],
  ])('%s and %s', async ([input, answer]) => {
    const pairs = numbered(input, answer);
    expect(await read([...pairs.flat(), ...BESIDE])).toMatchObject({ pairs, warnings: [] });
  });

  test.for([
    ['#', '#.a'],
    ['#.txt', '#.ans'],
    ['x_#.txt', 'x_#.ans'],
    ['input_#.txt', 'output_#.txt'],
    ['in/#.txt', 'out/#.txt'],
    ['#/01', '#/01.a'],
  ])('%s and %s, where a test is named like a role', async ([input, answer]) => {
    const pairs = ['a', 'b', 'i', 'main', 'o'].map((name) => [input, answer].map((form) => form.replace('#', name)));
    expect(await read(pairs.flat())).toMatchObject({ pairs, warnings: [] });
  });

  test('in mixed namings, with a name for each', async () => {
    const pairs = ['1.in 1.ans', '2.in 2.out', '3.txt 3.out', 'in01 out01', 'in1 out1', 'input.txt output.txt'].map(
      (pair) => pair.split(' '),
    );
    expect(await read(pairs.slice(0, 5).flat())).toEqual({
      pairs: pairs.slice(0, 5),
      names: ['1', '2', '3', 'in01', 'in1'],
      warnings: [],
    });
    expect((await read(pairs.slice(2).flat())).pairs).toEqual(pairs.slice(2));
  });

  test.for([
    ['#.in', '#.rez'],
    ['vstup#.txt', 'output#.txt'],
    ['problems/#.txt', 'answers/#.txt'],
  ])('%s and %s, saying that it is a guess', async ([input, answer]) => {
    const pairs = numbered(input, answer);
    const warning = `${pairs[0][1]} is taken for the answer to ${pairs[0][0]}, and likewise for 2 more`;
    expect(await read(pairs.flat())).toMatchObject({ pairs, warnings: [expect.stringContaining(warning)] });
  });
});

test.for([
  [['1.in', '1.ans'], ['1.out']],
  [['1.in', '1.ans'], ['2.out']],
  [['1.in', '1.ans'], ['2.txt']],
  [['1.in', '1.ans'], ['2.in.gz']],
  [
    ['1.in', '1.ans'],
    ['input.txt', 'output.txt'],
  ],
  [
    ['1.in', '1.ans'],
    ['2', '2.out', '2.txt'],
  ],
  [['input1.txt', 'expected1.txt'], ['output1.txt']],
  [
    ['1.in', '1.ans'],
    ['draft2.txt', 'out2.txt'],
  ],
  [
    ['input1.txt', 'output1.txt'],
    ['input2.txt', 'output3.txt'],
  ],
  [
    ['input1.txt', 'output1.txt'],
    ['expected_output2.txt', 'output2.txt'],
  ],
  [['small.txt', 'small.ans'], ['large.txt']],
])('beside %j, names %j as left over', async ([pair, others]) => {
  expect(await read([...pair, ...others, ...BESIDE])).toMatchObject({
    pairs: [pair],
    warnings: [expect.stringContaining(`in no test: ${others.join(', ')}. `)],
  });
});

test('the files that a program left beside its source are no test', async () => {
  const left = ['ana/input.txt', 'ana/output.txt'];
  expect(await read(['1.in', '1.ans', ...left, 'ana/main.py', 'data.txt', 'result.txt'])).toMatchObject({
    pairs: [['1.in', '1.ans']],
    warnings: [expect.stringContaining(`in no test: ${left.join(', ')}. `)],
  });
  expect((await read([...left, 'ana/main.py'])).pairs).toEqual([left]);
});

test('a checker among the tests is warned of, unless --checker is given', async () => {
  const names = ['1.in', '1.ans', 'chk.cpp'];
  expect((await read(names)).warnings).toEqual([expect.stringMatching(/chk\.cpp .*not used.*--checker/)]);
  expect((await read(names, { checker: 'tokens' })).warnings).toEqual([]);
});

test('a compiled program is no test data', async () => {
  const folder = folderWith({ '1.in': '1', '1.ans': '2', sol: '\x7fELF', 'a.txt': '1', 'a.out': '\x7fELF' });
  expect((await loadProblem(folder)).testPlan.tests.map(({ name }) => name)).toEqual(['1']);
});

test.for([
  [['left1.txt', 'right1.txt'], /can be told by their names: left1.txt, right1.txt\. .*--input-pattern/],
  [['in1.txt', 'ans1.txt', 'expected1.txt'], /ans1.txt, expected1.txt, in1.txt are one test.*--answer-pattern/],
  [['1.in', '1.foo', '1.bar'], /1.in has no answer.*--answer-pattern/],
  [['a1.txt', 'b1.txt'], /can be told by their names/],
  [['1.in', '1.log'], /1.in has no answer/],
  [['1.in', '1.out', '2.in', '2.foo'], /2.in has no answer/],
])('refuses the unclear folder %j', ([names, message]) => expect(read(names)).rejects.toThrow(message));

test.for([
  ['left#.txt', 'right/0#.TXT', 'left*.txt', 'right/*.txt'],
  ['#', '#.key', '*', '*.key'],
  ['all/(q)#', 'all/(k)#', '(q)*', '(k)*'],
  ['#.out', '#.in', '*.out', '*.in'],
])('patterns pair %s and %s', async ([input, answer, inputPattern, answerPattern]) => {
  const pairs = numbered(input, answer);
  const { pairs: found, warnings } = await read([...pairs.flat(), input.replace('#', '7')], {
    inputPattern,
    answerPattern,
  });
  expect(found).toEqual(pairs);
  expect(warnings).toEqual([expect.stringContaining(input.replace('#', '7'))]);
});

test.for([
  [{ inputPattern: '*.in' }, /--answer-pattern needs one \*/],
  [{ inputPattern: 'q*', answerPattern: 'k*' }, /no file like q\* has an answer like k\*/],
  [{ inputFile: '../sum.in' }, /--input-file must be a plain file name/],
  [{ inputFile: 'a', outputFile: 'a' }, /are both a/],
])('refuses the options %j', ([options, message]) => expect(read(['1.in', '1.ans'], options)).rejects.toThrow(message));

test("a problem's tests/ is paired by rule too, but the reference answers a lone .in file", async () => {
  const files = { 'input1.txt': '1\n', 'output1.txt': '0\n', '2.in': '2\n', '2.txt': 'A note', 'input3.txt': '' };
  const folder = doubling('', Object.fromEntries(Object.entries(files).map(([name, text]) => [`tests/${name}`, text])));
  const { tests, warnings } = await judge(folder, fileWith('a.py', 'print(2 * int(input()))'), { all: true });
  expect(tests.filter(({ verdict }) => verdict !== 'AC').map(({ name }) => name)).toEqual([
    expect.stringContaining('input1'),
  ]);
  expect(warnings).toContainEqual(expect.stringContaining('in no test: 2.txt, input3.txt.'));
});

describe('files in place of the standard streams', () => {
  const SOURCE = "open('sum.out', 'w').write(str(2 * int(open('sum.in').read())))";
  const FLAGS = [
    '--input-file',
    '{problem}.in',
    '--output-file',
    'sum.out',
    '--input-pattern=x*',
    '--answer-pattern=y*',
  ];
  const setUp = () => ({
    cwd: folderWith({
      'sum/x1': '4\n',
      'sum/y1': '8\n',
      'sum/x2': '5\n',
      'sum/solutions/accepted/a.py': SOURCE,
      'class/ana.py': SOURCE,
      'class/bo.py': 'print(2 * int(input()))',
    }),
  });

  test.for([
    ['judge ./sum class/ana.py', { verdict: 'AC' }],
    ['grade class --problem ./sum --out graded', { contestants: [{ total: 100 }, { total: 100 }] }],
    ['stress ./sum class/ana.py --reference class/bo.py --input n:1..9 --trials 3', { counterexample: null }],
    ['verify ./sum', { sound: true }],
    ['show ./sum', { inputFile: 'sum.in', outputFile: 'sum.out' }],
  ])('%s', async ([command, expected]) => {
    const { stdout } = await assize([...command.split(' '), ...FLAGS, '--json'], setUp());
    expect(JSON.parse(stdout)).toMatchObject(expected);
  });

  test.for(['judge ./sum class/ana.py', 'grade class --problem ./sum --dry-run', 'show ./sum', 'generate ./sum -o t'])(
    '%s names what is left over on the terminal',
    async (command) => {
      const { stderr, exitCode } = await assize([...command.split(' '), ...FLAGS], setUp());
      expect([exitCode, stderr]).toEqual([0, expect.stringMatching(/\bx2\./)]);
    },
  );
});
