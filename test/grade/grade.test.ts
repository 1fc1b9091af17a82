import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { grade, loadProblem } from 'assize';
import { execa } from 'execa';
import { beforeEach, expect, test } from 'vitest';
import { withGrading } from '../../src/grade/grade.js';
import { assize, cliPath } from '../helpers/cli.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { assizeWithoutLandlock } from '../helpers/without-landlock.js';

beforeEach((context) => needs(context, 'gcc'));

const doubling = () =>
  join(
    folderWith({ 'double/1.in': '1\n', 'double/1.ans': '2\n', 'double/2.in': '2\n', 'double/2.ans': '4\n' }),
    'double',
  );
const program = (body, note = '') =>
  `#include <stdio.h>\n#include <unistd.h>\nint main() { int n; scanf("%d", &n); ${body}; } //${note}\n`;
const RIGHT = program('printf("%d", 2 * n)');
const HALF = program('printf("2")');

const run = async (files, options = {}) => {
  const events = [];
  const folder = typeof files === 'string' ? files : folderWith(files);
  const onProgress = (event) => event.type === 'judged' && events.push(event);
  const results = await grade(folder, { problems: [doubling()], out: folderWith(), onProgress, ...options });
  return {
    ...results,
    fresh: events
      .filter(({ reused }) => !reused)
      .map(({ contestant }) => contestant)
      .sort(),
  };
};

const verdicts = ({ submissions }) => Object.fromEntries(submissions.map(({ file, verdict }) => [file, verdict]));

test('everyone gets a row, whatever the others hand in', async () => {
  const problem = await loadProblem(doubling(), {
    timeLimitMs: 200,
    memoryLimitBytes: 32 << 20,
    outputLimitBytes: 1 << 20,
  });
  const results = await run(
    {
      'Иван Петров.C': RIGHT,
      'spins.c': program('for (;;)'),
      'floods.c': program('for (;;) puts("x")'),
      'kills.c': `#include <signal.h>\n${program('kill(0, SIGKILL)')}`,
      'empty.c': '',
      'essay/notes.txt': 'Sorry.',
    },
    { problems: [problem] },
  );
  expect(verdicts(results)).toEqual({
    'Иван Петров.C': 'AC',
    'spins.c': 'TLE',
    'floods.c': 'OLE',
    'kills.c': 'RTE',
    'empty.c': 'CE',
  });
  expect(results.ignored.map(({ file }) => file)).toEqual(['essay/notes.txt']);
  expect(results.contestants).toContainEqual({ name: 'Иван Петров', scores: { double: 100 }, total: 100 });
});

test("identical sources are judged once, and no message names another's file", async () => {
  const results = await run({ 'ana.c': 'int main() { oops; }', 'bob.c': '\ufeffint main() { oops; }' });
  expect(results.fresh).toHaveLength(1);
  expect(results.submissions[1]).toMatchObject({ contestant: 'bob', verdict: 'CE' });
  expect(results.submissions[1].compileOutput).toMatch(/^main\.c/);
});

test.for([
  ['best', 100, [true, false]],
  ['last', 50, [false, true]],
])('the %s attempt counts', async ([rule, total, counts]) => {
  const problems = [await loadProblem(doubling(), { scoring: 'each' })];
  const results = await run({ 'ana/double.c': RIGHT, 'ana/double_v2.c': HALF }, { problems, rule });
  expect(results.submissions.map((submission) => submission.counts)).toEqual(counts);
  expect(results.contestants[0].total).toBe(total);
});

test('only what a change touches is judged again', async () => {
  const folder = folderWith({ 'ana.c': RIGHT, 'bob.c': HALF });
  const out = folderWith();
  const tests = doubling();
  const fresh = async (options) => (await run(folder, { out, problems: [await loadProblem(tests, options)] })).fresh;
  expect(await fresh()).toEqual(['ana', 'bob']);
  expect(await fresh()).toEqual([]);
  writeFileSync(join(folder, 'bob.c'), program('printf("3")'));
  expect(await fresh()).toEqual(['bob']);
  writeFileSync(join(tests, '2.ans'), '5\n');
  expect(await fresh()).toEqual(['ana', 'bob']);
  expect(await fresh({ timeLimitMs: 900 })).toEqual(['ana', 'bob']);
  expect(await fresh({ timeLimitMs: 900, checker: 'exact' })).toEqual(['ana', 'bob']);
});

test('a missing toolchain is an unknown score, and is tried again', async () => {
  const config = fileWith('config.yaml', 'languages: { python: { tool: no-such-python } }');
  const folder = folderWith({ 'ana.c': RIGHT, 'bob.py': 'print(2)' });
  const out = folderWith();
  const { exitCode, stderr } = await assize(['grade', folder, '-p', doubling(), '--out', out, '--config', config]);
  expect([exitCode, stderr]).toEqual([3, expect.stringContaining('no-such-python')]);
  const results = await run(folder, { out, config });
  expect(results.fresh).toEqual(['bob']);
  expect(results.contestants.map(({ total }) => total)).toEqual([100, null]);
});

const CLASS = Object.fromEntries(
  Array.from({ length: 9 }, (_, index) => [
    `s${index}.c`,
    program(`usleep(60000); printf("%d", n * ${1 + (index % 3)})`, index),
  ]),
);

/** Results with the times and memory, which vary between runs, set to 0. */
const stableResults = (out) =>
  JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'), (key, value) =>
    ['cpuMs', 'wallMs', 'memoryKiB'].includes(key) ? 0 : value,
  );

test.for(['SIGKILL', 'SIGINT'])(
  'after %s midway, the same command gives the results of an uninterrupted run',
  async (signal) => {
    const folder = folderWith(CLASS);
    const tests = doubling();
    const interrupted = folderWith();
    const uninterrupted = folderWith();
    const command = (out) => ['grade', folder, '--problem', tests, '--out', out, '--jobs', '1'];
    const first = assize(command(interrupted));
    first.stdout.on('data', (text) => String(text).includes('3/9') && first.kill(signal));
    expect((await first).failed).toBe(true);
    expect(existsSync(join(interrupted, 'results.json'))).toBe(false);

    const resumed = await assize(command(interrupted));
    const kept = resumed.stdout.match(/already judged/g).length;
    expect([resumed.exitCode, kept >= 3 && kept < 9]).toEqual([0, true]);
    await assize(command(uninterrupted));
    expect(stableResults(interrupted)).toEqual(stableResults(uninterrupted));
    expect(readdirSync(interrupted).sort()).toEqual([
      '.journal',
      'feedback',
      'report.html',
      'results.csv',
      'results.json',
    ]);
  },
);

test('a second grading into the same folder is refused while the first runs', async () => {
  const folder = folderWith({ 'ana.c': RIGHT });
  const out = folderWith();
  const command = ['grade', folder, '--problem', doubling(), '--out', out];
  await withGrading(folder, { problems: [doubling()], out }, async () => {
    await expect(run(folder, { out })).rejects.toThrow(`Another grading is writing to ${out}`);
    expect(await assize(command)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('Another grading') });
  });
  expect((await assize(command)).exitCode).toBe(0);
});

test('a write that fails leaves the earlier results whole and loses no judgement', async () => {
  const folder = folderWith({ 'ana.c': RIGHT });
  const tests = doubling();
  const out = folderWith();
  const command = ['grade', folder, '--problem', tests, '--out', out];
  await assize(command);
  const before = readFileSync(join(out, 'results.json'), 'utf8');
  // A limit on file size fails a write halfway, as a full disk does.
  const preload = ['--import', `data:text/javascript,process.on('SIGXFSZ', () => {})`];
  const limited = await execa(
    'sh',
    ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, ...preload, cliPath(), ...command],
    { reject: false },
  );
  expect([limited.exitCode, limited.stderr]).toEqual([3, expect.stringContaining('Cannot write')]);
  expect(readFileSync(join(out, 'results.json'), 'utf8')).toBe(before);
  expect((await assize(command)).stdout).toContain('already judged');
});

test('with no isolation it refuses, unless told to go on', async () => {
  const command = ['grade', folderWith({ 'ana.c': RIGHT }), '--problem', doubling(), '--out', folderWith(), '--json'];
  expect(await assizeWithoutLandlock(command)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--isolation none'),
  });
  const { stdout } = await assizeWithoutLandlock([...command, '--isolation', 'none']);
  expect(JSON.parse(stdout).submissions[0]).toMatchObject({ verdict: 'AC', isolation: 'none' });
});

test('a dry run shows the mapping of the example class', async () => {
  const problems = ['willows', 'potions', 'olympiad'].flatMap((id) => ['--problem', id]);
  const { submissions, ignored } = JSON.parse(
    (await assize(['grade', 'examples/class', ...problems, '--dry-run', '--json'])).stdout,
  );
  expect(submissions).toHaveLength(17);
  expect(submissions).toContainEqual({ contestant: 'Ёжик', problem: 'potions', language: 'c', file: 'Ёжик/B.c' });
  expect(ignored).toMatchObject([{ file: 'Badger/notes.txt' }]);
});

const dryRun = (folder, ...flags) => assize(['grade', folder, '--problem', doubling(), '-n', '--json', ...flags]);

test('scripts that may be two people are ignored, without naming each other, until a pattern decides', async () => {
  const folder = folderWith({
    '7a/ana.py': 'if __name__ == "__main__":\n  print(2)\n',
    '7a/bob.py': 'print(2)\n',
    '7b/cy.c': RIGHT,
  });
  const { ignored } = JSON.parse((await dryRun(folder)).stdout);
  expect(ignored.map(({ file }) => file)).toEqual(['7a/ana.py', '7a/bob.py']);
  expect(ignored[0].reason).not.toContain('bob');
  const owners = async (pattern) =>
    JSON.parse((await dryRun(folder, '--pattern', pattern)).stdout).submissions.map(({ contestant }) => contestant);
  expect(await owners('*/{contestant}')).toEqual(['ana', 'bob', 'cy']);
  expect([...new Set(await owners('{contestant}/**'))]).toEqual(['7a', '7b']);
});

test("a link to another contestant's file is not judged", async () => {
  const folder = folderWith({ 'ana/main.c': RIGHT, 'bob/notes.txt': '' });
  symlinkSync('../ana/main.c', join(folder, 'bob/main.c'));
  symlinkSync('main.c', join(folder, 'ana/main2.c'));
  const { submissions, ignored } = JSON.parse((await dryRun(folder)).stdout);
  expect(submissions.map(({ file }) => file)).toEqual(['ana/main.c', 'ana/main2.c']);
  expect(ignored[0]).toMatchObject({ file: 'bob/main.c', reason: expect.stringContaining('link') });
});

test('an --out inside the submissions needs its own folder, is not graded, and loses stale feedback', async () => {
  const folder = folderWith({ 'ana/main.c': RIGHT, 'bob.c': RIGHT });
  for (const taken of [folder, join(folder, 'ana')]) {
    expect(await dryRun(folder, '--out', taken)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('mixed'),
    });
  }
  const command = ['grade', folder, '--problem', doubling(), '--out', join(folder, 'graded')];
  await assize(command);
  rmSync(join(folder, 'bob.c'));
  writeFileSync(join(folder, 'graded/feedback/index.html'), '<!doctype html><title>Feedback for 7a</title>');
  await assize(command);
  expect(readdirSync(join(folder, 'graded/feedback')).sort()).toEqual(['ana.html', 'index.html']);
  expect(JSON.parse((await dryRun(folder)).stdout).ignored).toEqual([
    { file: 'graded', reason: 'It holds the results of an earlier grading.' },
  ]);
});
