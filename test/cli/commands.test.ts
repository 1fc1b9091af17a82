import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { nameOf } from '../../src/cli/command.js';
import { COMMANDS } from '../../src/cli/commands.js';
import { assize } from '../helpers/cli.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';

const program = (body) => `#include <stdio.h>\n#include <unistd.h>\nint main(void) { ${body} }\n`;
const ADDS = program('int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\\n", a + b);');
const PLAIN = { env: { FORCE_COLOR: '0' } };

/** Starts `assize judge` on a folder of two tests, with the source under the last name in `args`. */
const judge = (source, args = ['a.c'], options = {}) => {
  const tests = { 'sum/1.in': '1 2\n', 'sum/1.ans': '3\n', 'sum/2.in': '2 2\n', 'sum/2.ans': '4\n' };
  return assize(['judge', 'sum', ...args], {
    cwd: folderWith({ ...tests, [args.at(-1)]: source }),
    ...PLAIN,
    ...options,
  });
};

const json = async (args) => {
  const { stdout, exitCode } = await assize([...args, '--json']);
  return { exitCode, ...JSON.parse(stdout) };
};

describe('usage', () => {
  test('--version prints the version', async () => {
    expect((await assize(['--version'])).stdout).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
  });

  test('the help and the manual name every command', async () => {
    const { stdout, exitCode } = await assize(['--help'], PLAIN);
    expect(exitCode).toBe(0);
    for (const name of COMMANDS.map(nameOf)) {
      expect(stdout).toContain(`\n  assize ${name} `);
      expect(readFileSync('docs/commands.md', 'utf8')).toContain(`assize ${name}`);
    }
    expect((await assize(['help', 'judge'])).stdout).toContain('--time-limit');
  });

  test.each([
    [['jugde'], 'Did you mean judge?'],
    [['show', 'wilows'], 'Did you mean willows?'],
    [['judge', 'willows', 'gone\x1b.cpp'], 'gone\\x1b.cpp'],
  ])('%j exits 2 with a message and no stack trace', async (args, message) => {
    const { exitCode, stderr } = await assize(args);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(stderr).not.toContain('    at ');
  });

  test('ASSIZE_DEBUG=1 adds the stack trace', async () => {
    expect((await assize(['jugde'], { env: { ASSIZE_DEBUG: '1' } })).stderr).toContain('    at ');
  });

  test('with --json an error is one document', async () => {
    const error = { fault: 'usage', message: expect.stringContaining('--jobs') };
    expect(await json(['judge', 'a', 'b', '--jobs', 'x'])).toEqual({ exitCode: 2, schema: 1, error });
  });

  test('with --json the help and the version are documents too', async () => {
    expect(await json(['judge', '--help'])).toEqual({ exitCode: 0, schema: 1, help: expect.stringContaining('--all') });
    expect(await json(['--version'])).toEqual({ exitCode: 0, schema: 1, version: expect.stringMatching(/^\d/) });
  });

  test('messages stay in English in any locale', async () => {
    const { stderr } = await assize(['judge', 'a'], { env: { LC_ALL: 'de_DE.UTF-8' } });
    expect(stderr).toContain('Missing <source>');
  });

  test('--color and --no-color win over the terminal', async () => {
    const options = { extendEnv: false, env: { ASSIZE_CACHE_DIR: process.env.ASSIZE_CACHE_DIR } };
    expect((await assize(['--help', '--color'], options)).stdout).toContain('\x1b[');
    expect((await assize(['--help', '--no-color'], { env: { FORCE_COLOR: '1' } })).stdout).not.toContain('\x1b');
  });

  test('all commands share one code cache, and a damaged one is replaced', async () => {
    const env = { ASSIZE_CACHE_DIR: folderWith() };
    await assize(['--version'], { env });
    await assize(['list'], { env });
    const folder = join(env.ASSIZE_CACHE_DIR, 'code');
    const names = readdirSync(folder);
    expect(names).toHaveLength(1);
    writeFileSync(join(folder, names[0]), 'damaged');
    expect((await assize(['list'], { env })).stdout).toContain('willows');
    expect(readFileSync(join(folder, names[0]), 'utf8')).not.toBe('damaged');
  });

  test('NO_COLOR wins over FORCE_COLOR', async () => {
    const help = async (NO_COLOR) => (await assize(['--help'], { env: { FORCE_COLOR: '1', NO_COLOR } })).stdout;
    expect(await help('')).toContain('\x1b[');
    expect(await help('1')).not.toContain('\x1b');
  });
});

describe('judge', () => {
  test.for([[['-a.c']], [['--', '-x.c']]])('accepts a source named like a flag: %j', async ([args], context) => {
    needs(context, 'gcc');
    const { exitCode, stdout } = await judge(ADDS, args);
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining('AC Accepted · 100/100 points')]);
    expect(stdout.match(/^AC +[\d.]+ ms/gm)).toHaveLength(2);
  });

  test('shows a wrong answer, with its control characters escaped', async (context) => {
    needs(context, 'gcc');
    const { exitCode, stdout } = await judge(program('puts("\\033[2J"); fputs("bell\\a", stderr);'));
    expect(exitCode).toBe(1);
    expect(stdout).toContain('1 │ \\x1b[2J\n    │ ^^^^^^^\n');
    expect(stdout).toContain('bell\\x07');
    expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
  });

  test('--json keeps progress off standard output, and flags reach the judge', async (context) => {
    needs(context, 'gcc');
    const flags = '--json --all --time-limit 1.5s --memory-limit 32MB --checker floats:0.1';
    const { stdout, stderr } = await judge(program('puts("4.01");'), [...flags.split(' '), 'a.c']);
    expect(JSON.parse(stdout)).toMatchObject({
      limits: { timeMs: 1500, memoryKiB: 32_768 },
      tests: [{ verdict: 'WA' }, { verdict: 'AC' }],
    });
    expect(stderr).toContain('Running tests');
  });

  test('a failure of the machine exits 3', async () => {
    const env = { ASSIZE_CACHE_DIR: join(fileWith('file', ''), 'cache') };
    const { exitCode, stderr } = await judge(ADDS, ['a.c'], { env });
    expect([exitCode, stderr]).toEqual([3, expect.stringContaining('ASSIZE_CACHE_DIR')]);
  });

  test('a closed pipe keeps the exit status', async (context) => {
    needs(context, 'gcc');
    const running = judge(program(''));
    running.stdout.destroy();
    const { exitCode, stderr } = await running;
    expect([exitCode, stderr]).toEqual([1, expect.not.stringContaining('error')]);
  });

  test('Ctrl-C exits 130', async (context) => {
    needs(context, 'gcc');
    const running = judge(program('sleep(60);'), ['--json', '--time-limit', '20s', 'a.c']);
    running.stderr.once('data', () => running.kill('SIGINT'));
    const { exitCode, stdout } = await running;
    expect([exitCode, JSON.parse(stdout).error.fault]).toEqual([130, 'interrupted']);
  });
});

test('generate writes tests that validate accepts', async () => {
  const { exitCode, seed, tests } = await json(['generate', 'willows', '--out', folderWith(), '--seed', '007']);
  expect([exitCode, seed]).toEqual([0, '007']);
  expect(await json(['validate', 'willows', tests.at(-1).input])).toMatchObject({ exitCode: 0, valid: true });
});

test('validate names the line and exits 1', async () => {
  const { exitCode, stdout } = await assize(['validate', 'willows', fileWith('a.in', '1 5\n0 1\n')]);
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('is invalid at line 2')]);
});

test('list and show describe the built-in problems', async () => {
  const { problems } = await json(['list']);
  expect(problems.map(({ id }) => id)).toEqual(expect.arrayContaining(['olympiad', 'potions', 'willows']));
  expect((await assize(['show', 'willows'], PLAIN)).stdout).toMatch(/1 s, 64 MB.*1 ≤ N ≤ 60.*\n {2}3 16\n/s);
});

test('doctor tests a language', async (context) => {
  needs(context, 'gcc');
  const { exitCode, stdout } = await assize(['doctor', '--language', 'c'], PLAIN);
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/Isolation: .*✓ c /s)]);
});
