import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { cliPath } from '../helpers/cli.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { startRedis } from '../helpers/redis.js';
import { fixture } from './fixture.js';

const TSC = resolve('node_modules/.bin/tsc');
const project = folderWith();

/** Lays the package out as npm would install it. It is under node_modules, so it finds its dependencies. */
const buildPackage = async () => {
  const folder = join(process.env.ASSIZE_TEST_BUILD, 'package');
  const { files } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const name of ['package.json', ...files]) {
    cpSync(name === 'dist' ? dirname(cliPath()) : name, join(folder, name), { recursive: true });
  }
  await execa(TSC, ['-p', 'tsconfig.build.json', '--outDir', join(folder, 'dist/types')]);
  return folder;
};

const compile = (...flags) =>
  execa(TSC, ['--typeRoots', resolve('node_modules/@types'), ...flags], { cwd: project, reject: false });

beforeAll(async () => {
  cpSync(fixture('program'), project, { recursive: true });
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(await buildPackage(), join(project, 'node_modules/assize'));
});

test.for(['false', 'true'])('the program compiles with exactOptionalPropertyTypes %s', async (setting) => {
  const { stdout, exitCode } = await compile('--noEmit', '--exactOptionalPropertyTypes', setting);
  expect({ stdout, exitCode }).toEqual({ stdout: '', exitCode: 0 });
});

test('the program sees what it saw with the release', async (context) => {
  needs(context, 'gcc');
  const { url } = await startRedis(context);
  await compile('--noCheck');
  const { stdout } = await execa(process.execPath, ['main.js', url], { cwd: project, cancelSignal: context.signal });
  const graded = ['last', ['right', 'right.c', 'AC', 100, 700], ['wrong', 'wrong.c', 'WA', 50, 700]];
  expect(JSON.parse(stdout)).toMatchObject({
    loadProblem: ['twice', 'Twice', { timeMs: 1500, memoryBytes: 2 ** 27, outputBytes: 2 ** 20 }, 1000],
    judge: {
      verdict: 'WA',
      score: 50,
      limits: { timeMs: 1500, memoryKiB: 2 ** 17 },
      groups: [['all', 'WA', 50, 100]],
      tests: [
        ['sample/1', 'WA', true, ['0']],
        ['all/01-small', 'AC', false, null],
        ['all/02-thirty', 'WA', false, ['0']],
      ],
    },
    spread: { limits: { timeMs: 700, memoryKiB: 2 ** 16 }, before: 'WA', after: 'OLE' },
    stress: { found: ['WA', '51\n', '102\n', '0\n', true, 2], compiled: true, passed: ['twice', 10, null, false] },
    grade: [graded, true],
    readResults: graded,
    renderReport: [
      'report.html',
      'results.csv',
      'junit.xml',
      'report.md',
      'gradescope/wrong.json',
      'feedback/wrong.html',
    ],
    // No test reaches a bound of n.
    verify: [false, ['bounds'], true, [['accepted/right.c', 'AC']]],
    harden: [0, 1, 1, 1, ['caught-now']],
    generate: [
      ['sample/1', ['all']],
      ['all/01-small', ['all']],
      ['all/02-thirty', ['all']],
    ],
    validate: [false, true],
    exportProblem: ['kattis', 'legacy', 3, true],
    addUsers: ['jury', 'organiser', 'second-password'],
    serve: { problems: [{ id: 'twice', title: 'Twice', limits: { timeMs: 700, memoryKiB: 2 ** 16 } }] },
    work: [graded, ['AC', 'WA']],
    doctor: [['c', 'ok']],
    errors: ['usage', 'problem', 'system', true],
  });
});
