import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { markdownToLatex } from '../../src/author/export/latex.js';
import { findSolutions } from '../../src/formats/solutions.js';
import { exportProblem, judge, loadProblem } from '../../src/index.js';
import { listFiles } from '../../src/support/files.js';
import { assize } from '../helpers/cli.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';

const doubling = (wrongAt) =>
  `#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", 2 * n + (n == ${wrongAt})); }\n`;

const GROUPS = `groups:
  - { name: small, points: 30, where: n <= 3 }
  - { name: the rest, points: 70, needs: [small] }`;

const problemWith = (yaml, files = {}) =>
  folderWith({
    'problem.yaml': `format: 1\ntitle: Twice\ninput: n:1..6\nreference: twice.ts\nderivedTests: false\n${yaml}\n`,
    'statement.md': '# Twice\r\n\r\nPrint $2n$.',
    'twice.ts': 'export default ({ n }) => 2 * n;',
    'samples/1.in': '1\n',
    'samples/1.ans': '2\n',
    ...Object.fromEntries(
      [2, 3, 5, 6].flatMap((n) => [
        [`tests/тест ${n}.in`, `${n}\n`],
        [`tests/тест ${n}.ans`, `${2 * n}\n`],
      ]),
    ),
    'solutions/accepted/right.c': doubling(0),
    ...files,
  });

const exported = async (problem, packageVersion = '2025-09') => {
  const result = await exportProblem(problem, join(folderWith(), 'twice'), { packageVersion });
  const read = (path) => readFileSync(join(result.directory, path), 'utf8');
  return { ...result, read, files: listFiles(result.directory) };
};

/** The exit code of an output validator on the sample. */
const validateOutput = async (directory, output) => {
  await execa('./build', { cwd: join(directory, 'output_validator') });
  const sample = join(directory, 'data/sample');
  const args = [
    ...listFiles(sample)
      .toReversed()
      .map((name) => join(sample, name)),
    `${folderWith()}/`,
  ];
  return (await execa(join(directory, 'output_validator/run'), args, { input: output, reject: false })).exitCode;
};

const WRONG = Object.fromEntries([1, 2, 5].map((n) => [`solutions/wrong-answer/at-${n}.c`, doubling(n)]));

describe.each(['2025-09', 'legacy'])('a %s package', (version) => {
  test.for([
    ['all-or-nothing groups, and a checker that needs Node', `${GROUPS}\nchecker: lines`, [100, 0, 0, 30]],
    ['groups scored test by test', GROUPS.replaceAll(' }', ', scoring: each }'), [100, 30, 15, 82.5]],
  ])('is read back with the same verdicts and scores: %s', async ([, groups, scores], context) => {
    needs(context, 'gcc');
    const problem = problemWith(groups, WRONG);
    const { directory, files, warnings } = await exported(problem, version);
    expect(warnings).toEqual([]);
    expect(files.filter((path) => !/^(\w[\w.-]*(\/|$))+$/.test(path))).toEqual([]);
    expect(files).toContain(`submissions/${version === 'legacy' ? 'partially_accepted' : 'wrong_answer'}/at-5.c`);
    for (const [index, name] of ['solutions/accepted/right.c', ...Object.keys(WRONG)].entries()) {
      const wanted = { verdict: index === 0 ? 'AC' : 'WA', score: scores[index] };
      expect(await judge(problem, join(problem, name))).toMatchObject(wanted);
      expect(await judge(directory, join(problem, name))).toMatchObject(wanted);
    }
  });
});

test('the built command bundles modules and the notation into programs that run without Assize', async () => {
  const problem = problemWith('checker: check.ts\nvalidator: valid.ts', {
    'check.ts':
      "export default ({ input, output }) => { if (output.integer('a bound') < input.n) output.reject('Low.'); };",
    'valid.ts': "export default ({ n }) => (n === 4 ? 'n is unlucky' : undefined);",
  });
  const directory = join(folderWith(), 'Twice');
  const run = await assize(['export', problem, '--format', 'kattis', '--out', directory]);
  expect(run).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('Rename Twice before') });
  expect([
    await validateOutput(directory, '7\n'),
    await validateOutput(directory, '0'),
    await validateOutput(directory, '7 7'),
  ]).toEqual([42, 43, 43]);
  const validateInput = (input) => execa(join(directory, 'input_validators/notation/run'), { input, reject: false });
  expect(await validateInput('6\n')).toMatchObject({ exitCode: 42 });
  expect(await validateInput('7\n')).toMatchObject({ exitCode: 43 });
  expect(await validateInput('4\n')).toMatchObject({ exitCode: 43, stderr: 'n is unlucky' });
});

test('a testlib checker is wrapped, and its crash is not reported as a wrong answer', async (context) => {
  needs(context, 'python3');
  const check = 'import sys\nsys.exit(int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()))\n';
  const { directory } = await exported(problemWith('checker: check.py', { 'check.py': check }));
  expect([
    await validateOutput(directory, '02'),
    await validateOutput(directory, '3'),
    await validateOutput(directory, 'x'),
  ]).toEqual([42, 43, 1]);
});

test.each([
  ['tokens', '2', ['case_sensitive']],
  ['floats:1e-6', '2', ['case_sensitive', 'float_tolerance', '0.000001000000001']],
  ['floats', 'inf', 'program'],
  ['yesno', 'YES 2', undefined],
  ['yesno', 'YES abc', 'program'],
  ['lines', '2', 'program'],
])('the checker %s with the answer %j becomes %j', async (checker, answer, wanted) => {
  const folder = folderWith({ '1.in': '1\n', '1.ans': `${answer}\n`, 'solutions/accepted/right.c': doubling(0) });
  const problem = await loadProblem(folder, { checker });
  const { files, read } = await exported({ ...problem, solutions: findSolutions(folder) });
  const flags = files.includes('data/secret/test_group.yaml') ? parse(read('data/secret/test_group.yaml')) : {};
  expect(files.includes('output_validator/run') ? 'program' : flags.output_validator_args).toEqual(wanted);
});

test('a solution that needs files is left out, the statement says so, and the reference replaces it', async (context) => {
  needs(context, 'gcc');
  const problem = problemWith('files: { output: output.txt }', {
    'solutions/accepted/right.c': doubling(0).replace('int n;', 'int n; freopen("output.txt", "w", stdout);'),
  });
  const { directory, warnings, read, files } = await exported(problem);
  expect(warnings.at(-1)).toMatch(/Left out the solution accepted\/right.c. It uses output.txt/);
  expect(read('statement/problem.en.md')).toMatch(/^\*\*On this judge.*`output.txt`.*\n\nPrint \$2n\$\.\n$/);
  expect(files.filter((path) => path.startsWith('submissions'))).toEqual(['submissions/accepted/reference.js']);
  const run = await execa('node', [join(directory, 'submissions/accepted/reference.js')], { input: '6\n' });
  expect(run.stdout).toBe('12');
});

test('writes nothing if the folder is not empty, or if the format cannot express the problem', async () => {
  const parent = folderWith({ '.kept': '' });
  await expect(exportProblem(problemWith(''), parent)).rejects.toThrow(/is not empty/);
  const out = join(parent, 'twice');
  await expect(exportProblem(problemWith(GROUPS.replace('30', '0.5')), out)).rejects.toThrow(
    /0.5 points of the group "small"/,
  );
  await expect(exportProblem(problemWith('', { 'statement.md': '![](../a.png)' }), out)).rejects.toThrow(
    /image \.\.\/a.png/,
  );
  expect([existsSync(out), readdirSync(parent)]).toEqual([false, ['.kept']]);
});

test('images are copied beside the statement, and code that looks like one is left alone', async () => {
  const problem = problemWith('', {
    'statement.md': '# Twice\n\n![A tree](<pictures/a tree.png>) `![a](b.png)` $n![k](x)$',
    'pictures/a tree.png': 'picture',
  });
  const { read } = await exported(problem);
  expect(read('statement/problem.en.md')).toBe('![A tree](1-a-tree.png) `![a](b.png)` $n![k](x)$\n');
  expect(read('statement/1-a-tree.png')).toBe('picture');
  expect((await exported(problem, 'legacy')).read('problem_statement/problem.en.tex')).toContain(
    '\\includegraphics[width=0.6\\textwidth]{1-a-tree.png} \\texttt{![a](b.png)} $n![k](x)$',
  );
});

test.each([
  [
    '50% of $a_i < 2^k$ is **not `a_i`**, nor *x*',
    '50\\% of $a_i < 2^k$ is \\textbf{not \\texttt{a\\_i}}, nor \\emph{x}',
  ],
  ['## Input\nOne:\n- a\n- b', '\\section*{Input}\n\nOne:\n\\begin{itemize}\n\\item{} a\n\\item{} b\n\\end{itemize}'],
  ['```\n# a_b\n\n```', '\\begin{verbatim}\n# a_b\n\n\\end{verbatim}'],
  [
    '| a | b |\n| - | - |\n| 1 | & |',
    '\\begin{center}\n\\begin{tabular}{|l|l|}\n\\hline\na & b \\\\ \\hline\n1 & \\& \\\\ \\hline\n\\end{tabular}\n\\end{center}',
  ],
])('writes %j as LaTeX', (markdown, latex) => {
  expect(markdownToLatex(markdown)).toBe(latex);
});
