import { expect, test } from 'vitest';
import { loadProblem } from '../../src/index.js';
import { folderWith } from '../helpers/files.js';

const warningsWith = async (files) => (await loadProblem(folderWith({ '1.in': '1', '1.ans': '2', ...files }))).warnings;

test.each([
  ['problem.conf', 'use_builtin_judger on\nn_tests 1\ntime_limit 1\n'],
  ['data.yml', 'subtasks:\n  - score: 100\n'],
  ['config.yml', '1.in:\n  timeLimit: 1000\n'],
])("another judge's %s is named as not read", async (name, text) => {
  expect(await warningsWith({ [name]: text })).toEqual([expect.stringContaining(`${name} seems to hold`)]);
});

test('settings of other programs are passed over', async () => {
  expect(await warningsWith({ 'tsconfig.json': '{}', 'setup.cfg': '[flake8]\nmax-line-length = 100' })).toEqual([]);
});

test('beside .in tests, a pair in a folder and a naming of its own is named', async () => {
  expect(await warningsWith({ 'old/in1.txt': '1', 'old/out1.txt': '3' })).toEqual([
    expect.stringContaining('old/out1.txt is taken for the answer to old/in1.txt'),
  ]);
});
