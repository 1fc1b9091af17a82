import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { assize } from '../helpers/cli.js';
import { folderWith } from '../helpers/files.js';
import { RESULTS_V1 } from '../helpers/saved-results.js';

const saved = readFileSync(RESULTS_V1);

const report = async (args, options = {}) => {
  const cwd = folderWith({ 'results.json': saved });
  return { ...(await assize(['report', '.', ...args], { cwd, stripFinalNewline: false, ...options })), cwd };
};

test.each(['csv', 'html'])('%s on standard output has the bytes of the file', async (format) => {
  const printed = await report(['--format', format], { encoding: 'buffer' });
  const { cwd } = await report(['--format', format, '--out', 'new/file']);
  expect(Buffer.from(printed.stdout).equals(readFileSync(join(cwd, 'new/file')))).toBe(true);
});

test('a file for each contestant goes into the folder', async () => {
  const { stdout, cwd } = await report(['--format', 'feedback', '--out', 'pages']);
  expect(stdout).toBe('✓ Wrote 5 files to pages\n');
  expect(readdirSync(join(cwd, 'pages')).sort()).toEqual([
    'ana.html',
    'bo.html',
    'cy.html',
    'di.html',
    'Иван Петров.html',
  ]);
});

test('--contestant narrows any format, and an alias names one', async () => {
  const { stdout } = await report(['--format', 'XML', '--contestant', 'иван петров']);
  expect(stdout.match(/<testsuite name=".*?"/g)).toEqual(['<testsuite name="Иван Петров/sum"']);
});

test.each([
  ['--format makrdown', 'Did you mean markdown?'],
  ['--format gradescope', 'Name a folder with --out, or pick one with --contestant.'],
  ['--format md --contestant anna', 'Did you mean "ana"?'],
  ['--format gradescope --contestant ana --out results.json', 'would replace the results themselves'],
])('report %s is refused', async (args, reason) => {
  const { exitCode, stdout, stderr, cwd } = await report(args.split(' '));
  expect({ exitCode, stdout, stderr }).toEqual({ exitCode: 2, stdout: '', stderr: expect.stringContaining(reason) });
  expect(readFileSync(join(cwd, 'results.json'))).toEqual(saved);
});
