// Who is shown which hints, and where.
import { grade, renderReport, stress } from 'assize';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { assize } from '../../helpers/cli.js';
import { fileWith, folderWith } from '../../helpers/files.js';
import { needs } from '../../helpers/needs.js';
import { doubling as describedProblem } from '../../helpers/problems.js';
import { doubling, program, SECRET, startSite } from '../../server/site.js';
import { judgeCase, openSession, py } from './cases.js';

beforeAll(openSession);

beforeEach((context) => needs(context, 'gcc', 'python3'));

const PROMPTS = program('printf("Enter n: %d", 2 * n)');
const REDIRECTS = program('printf("%d", 2 * n)').replace('int n;', 'int n = 0; freopen("a.in", "r", stdin);');
/** Passes the sample, and on the secret test fails in a way that names a cause. */
const EXITS_ON_SECRET = program('printf("%d", 2 * n); return n > 1');

const idsOf = ({ hints }) => hints.map(({ id, secret }) => (secret ? `${id} (secret)` : id));

test('an accepted program gets no hint, whatever its source has', async () => {
  const source = py('import os\nos.system("true")\nopen("out.txt", "w")\nprint(5)');
  expect(await judgeCase(source)).toMatchObject({ verdict: 'AC', hints: [] });
});

test('a cause that several tests show is named once, and is secret only if no sample shows it', async () => {
  const files = { 'sample.in': '1', 'sample.ans': 'A', '2.in': '2', '2.ans': 'A', '3.in': '3', '3.ans': 'A' };
  const source = py('print("a" if input() < "3" else 1 // 0)');
  expect(idsOf(await judgeCase(source, { files, all: true }))).toEqual(['letter-case', 'division-by-zero (secret)']);
});

test.for([
  ['a prompt', 'print("Enter " + input() + ": ", 5)', 'prompt'],
  ['a module', '__import__(input())', 'missing-module'],
  ['one of its modules', 'if input() < "m":\n    import absent_a\nelse:\n    import absent_b', 'missing-module'],
  ['a file', 'open(input())', 'unexpected-file'],
])('a hint is the same whatever secret input the program passes off as %s', async ([, text, id]) => {
  const first = await judgeCase(py(text), { input: 'first_secret' });
  const second = await judgeCase(py(text), { input: 'second_secret' });
  expect(first.hints).toMatchObject([{ id }]);
  expect(second.hints).toEqual(first.hints);
});

test('whoever runs a plain folder is told of the flags for files, and a student is not', async () => {
  const source = 'print(open("sum.in").read())';
  const cwd = folderWith({ 'sum/1.in': '1\n', 'sum/1.ans': '2\n', 'class/ana.py': source });
  const judged = await assize(['judge', 'sum', 'class/ana.py'], { cwd });
  const graded = await assize(['grade', 'class', '--problem', 'sum', '--out', 'graded', '--json'], { cwd });
  for (const { stdout, stderr } of [judged, graded]) {
    expect(stderr).toContain('--input-file');
    expect(stdout).toContain('sum.in');
    expect(stdout).not.toContain('--input-file');
  }
  expect((await assize(['judge', describedProblem(), 'class/ana.py'], { cwd })).stderr).not.toContain('--input-file');
});

test('the terminal shows a hint above the verdict', async () => {
  const { stdout } = await assize(['judge', doubling(), fileWith('a.c', PROMPTS)]);
  expect(stdout).toMatch(/\nhint: The program prints a prompt, such as "Enter n:"\..*\n\nWA Wrong answer/s);
});

test('a counterexample has hints', async () => {
  const options = {
    input: 'n:1..2e9',
    reference: fileWith('right.py', 'print(2 * int(input()))'),
    jobs: 1,
    shrinkMs: 0,
  };
  const { counterexample } = await stress(undefined, fileWith('a.c', program('printf("%d", 2 * n)')), options);
  expect(counterexample.hints).toEqual([{ id: 'integer-overflow', message: expect.stringContaining('long long') }]);
});

test('a grading shows hints, as text, to the teacher and to the student', async () => {
  const folder = folderWith({ 'ana.c': PROMPTS.replace('n:', '<b>n</b>:'), 'bo.c': EXITS_ON_SECRET });
  const results = await grade(folder, { problems: [doubling()], out: folderWith(), jobs: 1 });
  expect(results.submissions.map(idsOf)).toEqual([['prompt'], ['exit-code (secret)']]);
  for (const format of ['html', 'feedback', 'markdown', 'gradescope'] as const) {
    const text = (await renderReport(results, format)).map(({ content }) => content).join();
    expect(text, format).toMatch(/prints a prompt.*ended with an exit code/s);
    expect(text.includes('<b>n</b>'), format).toBe(format === 'markdown' || format === 'gradescope');
  }
});

test('in a contest, a contestant gets only the hints that a sample or the source shows', async (context) => {
  const contest = { start: new Date(Date.now() - 60_000), end: new Date(Date.now() + 3_600_000) };
  const { ana, boss } = await startSite(context, { contest });
  await Promise.all([ana.signIn(), boss.signIn()]);
  expect(idsOf(await ana.judged(PROMPTS))).toEqual(['prompt']);
  expect(idsOf(await ana.judged(REDIRECTS))).toEqual(['unexpected-file']);
  expect(await ana.text('/submissions/2')).toContain('this problem has no files');

  const { id, hints } = await ana.judged(EXITS_ON_SECRET);
  expect(hints).toEqual([]);
  expect(await ana.text(`/submissions/${id}`)).not.toContain('Hint');
  expect(idsOf(await boss.resultOf(id))).toEqual(['exit-code (secret)']);
  expect(await boss.text(`/submissions/${id}`)).toContain('ended with an exit code');
});

test('in practice, a contestant gets every hint, and nothing of the secret test', async (context) => {
  const { ana } = await startSite(context);
  const result = await ana.judged(program('printf(n > 1 ? "%d" : "2", n); return n > 1'));
  expect(idsOf(result)).toEqual(['exit-code']);
  expect(JSON.stringify(result)).not.toContain(SECRET);
});
