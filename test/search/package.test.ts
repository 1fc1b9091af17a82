import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { grade, harden, judge, readResults, renderReport, stress } from '../../src/index.js';
import { Random } from '../../src/notation/random.js';
import { findCountedLists } from '../../src/search/mutate/counted-lists.js';
import { joinLines, splitLines } from '../../src/search/mutate/lines.js';
import { mutate } from '../../src/search/mutate/mutations.js';
import { assize } from '../helpers/cli.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { c, MAIN, source, xmlOf } from '../helpers/polygon.js';

beforeEach((context) => needs(context, 'gcc'));

/** Sums the numbers, after `before` has had its way with `n` and the sum `m`. */
const summing = (before = '') =>
  c(`scanf("%d", &n); for (int i = 0, x; i < n && scanf("%d", &x) == 1; i++) m += x; ${before}; printf("%d\\n", m)`);
const RIGHT = summing();
/** No test has four numbers. */
const WRONG = summing('if (n == 4) m++');

/** The last argument is the most that n may be. No number may be 1, which no notation would guess. */
const VALIDATOR = c(`int x; char end;
  if (argc < 2 || scanf("%d%c", &n, &end) != 2 || end != '\\n' || n < 1 || n > atoi(argv[argc - 1])) return 43;
  for (int i = 1; i <= n; i++)
    if (scanf("%d%c", &x, &end) != 2 || x < 0 || x == 1 || x > 9 || end != (i < n ? ' ' : '\\n')) return 43;
  return getchar() == EOF ? 42 : 43`);

const testFiles = (name, numbers, [input, answer] = ['.in', '.ans']) => ({
  [name + input]: `${numbers.length}\n${numbers.join(' ')}\n`,
  [name + answer]: `${numbers.reduce((sum, x) => sum + x)}\n`,
});

const group = (name, points, most) => ({
  [`data/secret/${name}/testdata.yaml`]: `input_validator_flags: "${most}"\naccept_score: ${points}\nrange: 0 ${points}\ngrader_flags: min\n`,
});

const kattis = (files = {}) => {
  const all = {
    'problem.yaml': 'type: scoring\nlimits: { time_limit: 1 }\n',
    'data/testdata.yaml': 'on_reject: continue\nrange: 0 100\ngrader_flags: accept_if_any_accepted\n',
    ...group('g1', 30, 2),
    ...group('g2', 70, 9),
    ...testFiles('data/secret/g1/1', [2, 3]),
    ...testFiles('data/secret/g2/1', [9, 0, 4]),
    ...testFiles('data/secret/g2/2', [5, 7, 2, 2, 8, 3]),
    'input_validators/validate.c': VALIDATOR,
    'submissions/accepted/sum.c': RIGHT,
    ...files,
  };
  return join(folderWith(Object.fromEntries(Object.entries(all).map(([name, text]) => [`sum/${name}`, text]))), 'sum');
};

const samples = (files = {}) => folderWith({ ...testFiles('1', [2, 3]), ...testFiles('2', [5, 7, 0, 2, 8]), ...files });
const search = (problem, text, options) => stress(problem, fileWith('a.c', text), { trials: 40, ...options });
const VIVA = { 'input_validators/format.viva': 'EOF\n' };

test('a package gives a new input that its widest group accepts, whatever the number of jobs', async () => {
  const problem = kattis();
  const one = await search(problem, WRONG, { jobs: 1, shrinkMs: 0 });
  const input = one.counterexample.input;
  expect(input).toMatch(/^4\n[02-9]( [02-9]){3}\n$/);
  expect(one.counterexample).toMatchObject({ checkedBy: 'validators', test: null });
  expect(one.inputs.inferred.notation).toContain('[n]');
  const three = await search(problem, WRONG, { jobs: 3, shrinkMs: 0 });
  expect(three).toMatchObject({ trials: one.trials, counterexample: { input } });
});

test('a failed test is shrunk, and what the validator forbids is never reported', async () => {
  const problem = kattis({ 'input_validators/lax.c': c('return 42') });
  const { counterexample } = await search(problem, summing('if (m > 0) m++'));
  expect(counterexample).toMatchObject({ input: '1\n2\n', test: 'secret/g1/1', checkedBy: 'validators' });
});

test.for([
  ['format.viva', 'EOF\n', 'cannot be run here'],
  ['validate.c', c('return 42'), 'accepts even nonsense'],
  ['strict.c', c('return 43'), "rejects the problem's own tests"],
])('a validator that is of no use is named, and not taken as passed: %s', async ([name, text, reason]) => {
  const result = await search(kattis({ [`input_validators/${name}`]: text }), WRONG, { shrinkMs: 0 });
  expect(result.counterexample.checkedBy).toBe('guess');
  expect(result.notes[0]).toContain(`only checked against a guess, since input_validators/${name} ${reason}`);
});

test('where accepted solutions disagree, nobody is blamed, and shrinking keeps away', async () => {
  const problem = kattis({ 'submissions/accepted/wrong.c': WRONG });
  expect(await search(problem, WRONG)).toMatchObject({
    counterexample: null,
    disagreement: { solution: 'submissions/accepted/wrong.c', verdict: 'WA', input: expect.stringMatching(/^4\n/) },
  });
  const { counterexample } = await search(problem, summing('if (n >= 4) m++'));
  expect(counterexample.input).toBe('5\n0 0 0 0 0\n');
});

test('a reference that crashes on a guessed input only loses that input', async () => {
  const result = await search(kattis({ 'submissions/accepted/sum.c': summing('if (n == 4) return 3') }), WRONG);
  expect(result).toMatchObject({ counterexample: null, disagreement: null });
  expect(result.notes).toContainEqual(expect.stringMatching(/had to be skipped.*sum\.c exited with code 3/));
});

test('samples and a brute force are enough, and the result says that it is a guess', async () => {
  const args = ['stress', samples(), fileWith('a.c', WRONG), '-r', fileWith('brute.c', RIGHT), '--shrink-for', '1ms'];
  const { stdout, exitCode } = await assize([...args, '--save', folderWith({})]);
  expect(stdout).toMatch(/If not,\sdelete\sthe\ssaved\sfiles/);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/inferred from 2 tests.*Input\n4\n.*only checked against a guess/s);
  expect(stdout.match(/only checked/g)).toHaveLength(1);
});

test('bounds that come from samples are widened if nothing fails within them', async () => {
  const result = await search(samples(), summing('m = (short) m'), {
    reference: fileWith('brute.c', RIGHT),
    trials: 40,
  });
  expect(result.counterexample).toMatchObject({ input: expect.stringMatching(/\b32768\n$/), checkedBy: 'guess' });
  expect(result.inputs.inferred.widened).toContain('1e9');
});

test('the bounds of a few large tests are not widened, so a solution may rely on them', async () => {
  const large = testFiles(
    '3',
    Array.from({ length: 2000 }, (_, index) => (7 * index) % 10),
  );
  const options = { reference: fileWith('brute.c', RIGHT), trials: 20 };
  const result = await search(samples(large), summing('m = (short) m'), options);
  expect(result).toMatchObject({ counterexample: null, inputs: { inferred: { areSamples: false } } });
});

test("a package's solutions are timed for a limit only if the solution is slow", async () => {
  const problem = kattis({ 'problem.yaml': 'type: scoring\nlimits: { time_resolution: 0.1 }\n' });
  const stepsFor = async (text) => {
    const steps = [];
    const { counterexample } = await search(problem, text, { shrinkMs: 0, onPrepare: (step) => steps.push(step) });
    return [...steps, counterexample.verdict];
  };
  expect(await stepsFor(WRONG)).toEqual(['tests', 'WA']);
  expect(await stepsFor(summing('while (n == 2) {}'))).toEqual(['tests', 'time-limit', 'TLE']);
});

test('refuses a brute force that fails a sample, and a checker whose answers are not outputs', async () => {
  const reference = fileWith('brute.c', summing('m++'));
  await expect(search(samples(), RIGHT, { reference })).rejects.toThrow(/brute\.c gets WA on the test 1/);
  const checker = c(`scanf("%d", &n); return fscanf(fopen(argv[2], "r"), "sum %d", &m) != 1 ? 1 : n == m ? 42 : 43`);
  const hinted = folderWith({
    'problem.yaml': 'validation: custom\nlimits: { time_limit: 1 }\n',
    'data/secret/1.in': '2\n2 3\n',
    'data/secret/1.ans': 'sum 5\n',
    'output_validators/check.c': checker,
    'submissions/accepted/sum.c': RIGHT,
  });
  await expect(search(hinted, RIGHT)).rejects.toThrow('its checker needs answer files');
});

test('an interactive package is searched through its interactor', async () => {
  const problem = folderWith({
    'problem.yaml': 'validation: custom interactive\nlimits: { time_limit: 1 }\n',
    ...Object.fromEntries(
      [2, 3, 9].flatMap((n) => [
        [`data/secret/${n}.in`, `${n}\n`],
        [`data/secret/${n}.ans`, ''],
      ]),
    ),
    'output_validators/interact.c': c(`fscanf(fopen(argv[1], "r"), "%d", &n); printf("%d\\n", n); fflush(stdout);
      return scanf("%d", &m) == 1 && m == n ? 42 : 43`),
    'submissions/accepted/echo.c': c('scanf("%d", &n); printf("%d\\n", n)'),
  });
  const { counterexample } = await search(problem, c('scanf("%d", &n); printf("%d\\n", n == 4 ? 0 : n)'));
  expect(counterexample).toMatchObject({ input: '4\n', verdict: 'WA' });
});

test('harden adds a test to the group that accepts it, and holds back a guess', async () => {
  const options = { sources: [fileWith('a.c', WRONG)], mutants: false };
  const problem = kattis();
  expect((await harden(problem, options)).added).toMatchObject([
    { input: join(problem, 'data/secret/g2/catches-a.in') },
  ]);
  expect(await judge(problem, options.sources[0])).toMatchObject({ score: 30 });

  const unchecked = kattis(VIVA);
  const listing = () => readdirSync(unchecked, { recursive: true });
  const before = listing();
  const held = await harden(unchecked, options);
  expect(held).toMatchObject({ dryRun: true, added: [{ name: 'catches-a' }] });
  expect(held.notes.at(-1)).toContain('--trust-guess');
  expect(listing()).toEqual(before);
  await harden(unchecked, { ...options, trustGuess: true });
  expect(readFileSync(join(unchecked, 'data/secret/g2/catches-a.desc'), 'utf8')).toContain('against a guess');
});

test('harden lists its test in a Polygon package, in the group whose validator accepts it', async () => {
  const problem = folderWith({
    'problem.xml': xmlOf({
      tests: '\n  <test group="2" points="30"/>\n  <test group="9" points="70"/>\n',
      assets: `${MAIN}<validators><validator>${source('validate.c')}</validator></validators>`,
    }),
    'main.c': RIGHT,
    'validate.c': VALIDATOR,
    ...testFiles('tests/01', [2, 3], ['', '.a']),
    ...testFiles('tests/02', [5, 7, 0, 2, 8], ['', '.a']),
  });
  const wrong = fileWith('a&b.c', WRONG);
  await harden(problem, { sources: [wrong], mutants: false });
  expect(readFileSync(join(problem, 'problem.xml'), 'utf8')).toMatch(/\n {2}<test [^>]*group="9"[^>]*\/>\n<\/tests>/);
  expect((await judge(problem, wrong)).tests.at(-1)).toMatchObject({ name: '03', verdict: 'WA' });
  expect(await judge(problem, join(problem, 'main.c'))).toMatchObject({ score: 100 });
});

test('a hack costs its own group only, and a guessed one costs nothing unless it is trusted', async () => {
  const folder = folderWith({ 'ana.c': WRONG, 'bob.c': RIGHT });
  const run = (problem, options) =>
    grade(folder, { problems: [problem], out: folderWith(), hack: true, hackTrials: 40, ...options });
  const totals = ({ contestants }) => contestants.map(({ total }) => total);
  expect(totals(await run(kattis()))).toEqual([30, 100]);

  const [problem, out] = [kattis(VIVA), folderWith()];
  const held = await run(problem, { out });
  expect(totals(held)).toEqual([100, 100]);
  expect(held.hacking).toMatchObject({ hacks: [], uncounted: [{ failedBy: [{ contestant: 'ana' }] }] });
  expect(existsSync(join(out, held.hacking.uncounted[0].inputFile))).toBe(true);
  expect(readResults(out)).toEqual(held);
  for (const format of ['markdown', 'html']) {
    expect((await renderReport(held, format))[0].content).toContain('so it changes no score. It fails ana.');
  }
  const trusted = await run(problem, { out, trustGuess: true });
  expect(totals(trusted)).toEqual([30, 100]);
  expect(trusted.hacking.hacks).toMatchObject([{ checkedBy: 'guess', groups: ['secret/g2'] }]);
});

test.for([
  ['an array', '3 7\n4 5 6\n', '2 7\n5 6\n'],
  ['a list on the line of its count', '3 4 5 6\n', '2 5 6\n'],
  ['a word', '3\nabc\n', '2\nbc\n'],
  ['a square grid', '3\nabc\ndef\nghi\n', '2\nef\nhi\n'],
  ['the second of two lists', '2 3\n1 1\n2 2\n3 3\n4 4\n5 5\n', '2 2\n1 1\n2 2\n4 4\n5 5\n'],
  ['a tree', '4\n1 2\n2 3\n2 4\n', '3\n1 2\n1 3\n'],
  ['cases of several lines', '2\n1\n7 7\n2\n8 8\n9 9\n', '1\n2\n8 8\n9 9\n'],
])('a deletion keeps the counts true in %s', ([, input, expected]) => {
  const results = findCountedLists(splitLines(Buffer.from(input))).flatMap((list) =>
    [false, true].map((renumbers) => joinLines(list.edit((items) => items.slice(1), renumbers)).toString()),
  );
  expect(results).toContain(expected);
});

test('mutations cope with any text, even their own results', () => {
  const random = new Random('mutations');
  const texts = ['', '\n\n', '0\n', '2  2 \n \n', '3\n1.50 -0.25 x\n\xff\n', '2 2\n01\n10\n', '99999 1\n'];
  const inputs = texts.map((text) => splitLines(Buffer.from(text, 'latin1')));
  for (let lines of inputs) {
    for (let step = 0; step < 300; step++) {
      const input = joinLines(mutate(lines, random, random.pick(inputs)));
      expect(input.toString()).not.toMatch(/undefined|NaN/);
      lines = splitLines(input.subarray(0, 100));
    }
  }
});
