import { execa } from 'execa';
import { expect, test } from 'vitest';
import { quoteWord } from '../../src/cli/shell.js';
import { assize, cliPath } from '../helpers/cli.js';
import { file, NOTATION } from '../search/programs.js';

const parts = ['--reference', file('sum.ts'), '--input', NOTATION];

test('prints the counterexample and a command that replays it', async () => {
  const { stdout, exitCode } = await assize(['stress', file("it's wrong.c"), ...parts, '--seed', 'a b']);
  expect(exitCode).toBe(1);
  expect(stdout).toContain('Input\n3\n0 0 0\n');
  const replay = /^Replay +(.*)$/m.exec(stdout)[1];
  const script = `assize() { node ${quoteWord(cliPath())} "$@"; }; ${replay} --json`;
  expect(JSON.parse((await execa('bash', ['-c', script], { reject: false })).stdout)).toMatchObject({
    schema: 1,
    seed: 'a b',
    counterexample: { input: '3\n0 0 0\n', expected: '0\n', actual: '1\n', verdict: 'WA', minimal: true },
  });
});

test('passes a correct solution of a built-in problem', async () => {
  const args = ['stress', 'willows', 'problems/willows/solutions/accepted/dp.c', '--trials', '60'];
  const { stdout, exitCode } = await assize(args);
  expect(stdout).toContain('No counterexample found · 60 trials · sizes 1 to 60');
  expect(exitCode).toBe(0);
});

test('prints its result after Ctrl-C', async () => {
  const child = assize(['stress', file('right.c'), ...parts, '--for', '1min', '--json']);
  child.stderr.on('data', (data) => String(data).includes('Searching') && child.kill('SIGINT'));
  const { stdout, exitCode } = await child;
  expect(JSON.parse(stdout)).toMatchObject({ interrupted: true, counterexample: null });
  expect(exitCode).toBe(130);
});

test('asks for a problem or a reference', async () => {
  const { stderr, exitCode } = await assize(['stress', file('right.c')]);
  expect(stderr).toContain('Give a source, and either a problem or --reference');
  expect(exitCode).toBe(2);
});

test('a quoted word comes back from the shell as it was', async () => {
  const words = ['plain', "it's $HOME `x` \\", "two\nlines'\\\x1b[0m", 'Жук*', '~'];
  const { stdout } = await execa('bash', ['-c', `printf '%s|' ${words.map(quoteWord).join(' ')}`]);
  expect(stdout).toBe(`${words.join('|')}|`);
});
