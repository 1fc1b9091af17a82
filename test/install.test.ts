import { chmodSync, cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { needs } from './helpers/needs.js';

const NOBODY = 65534;
const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund'];

// Not under the run's own folder, which another user cannot enter.
const root = mkdtempSync(join(tmpdir(), 'assize-install-'));
const repository = join(root, 'repository');

const run = (cwd, file, args, options = {}) => {
  const env = { NODE_EXTRA_CA_CERTS: process.env.ASSIZE_TEST_CA_CERTS || undefined, ...options.env };
  return execa(file, args, { cwd, stdin: 'ignore', ...options, env });
};

const newProject = async (spec) => {
  const folder = join(root, 'project');
  await run(root, 'mkdir', [folder]);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  await run(folder, 'npm', [...INSTALL, spec]);
  await run(folder, 'chmod', ['-R', 'a+rX,a-w', 'node_modules']);
  return folder;
};

/** From a folder of its own, with an empty cache, and as another user if we are root. */
const judgeWith = async (project) => {
  const work = mkdtempSync(join(root, 'Мои решения '));
  chmodSync(work, 0o777);
  cpSync('problems/willows/solutions/accepted/dp.c', join(work, 'dp.c'));
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const { stdout } = await run(
    work,
    join(project, 'node_modules/.bin/assize'),
    ['judge', 'willows', 'dp.c', '--json'],
    {
      ...user,
      extendEnv: false,
      env: { PATH: process.env.PATH, HOME: work },
    },
  );
  return JSON.parse(stdout);
};

beforeAll(async () => {
  chmodSync(root, 0o755);
  const { stdout } = await run('.', 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of stdout.split('\0').filter(existsSync)) {
    cpSync(file, join(repository, file));
  }
});

afterAll(async () => {
  await run(root, 'chmod', ['-R', 'u+w', '.']);
  rmSync(root, { recursive: true, force: true });
});

test('a fresh copy starts', { timeout: 300_000 }, async (context) => {
  needs(context, 'npm', 'gcc', 'g++', 'python3');
  const { stdout } = await run(repository, 'npm', ['start'], { env: { NO_COLOR: '1' } });
  expect(stdout).toMatch(/Accepted[\s\S]*Wrong answer[\s\S]*Ёжик[\s\S]*report\.html/);
});

// npm builds and packs a git dependency just as `npm pack` does, so this covers a published package too.
test('a git URL builds itself, and judges read-only as another user, with types', {
  timeout: 400_000,
}, async (context) => {
  needs(context, 'git', 'npm', 'gcc');
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Copy']]) {
    await run(repository, 'git', args);
  }
  const project = await newProject(`git+file://${repository}`);
  expect(await judgeWith(project)).toMatchObject({ verdict: 'AC', score: 100, isolation: 'full' });

  writeFileSync(
    join(project, 'use.ts'),
    `import { judge, type Verdict } from 'assize';
     export const verdict: Verdict = (await judge('willows', 'dp.c')).verdict;
     // @ts-expect-error: a source is a path
     await judge('willows', 1);`,
  );
  const flags = [
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    '--types',
    'node',
    '--typeRoots',
    resolve('node_modules/@types'),
  ];
  await run(project, resolve('node_modules/.bin/tsc'), [...flags, 'use.ts']);
  const names = await run(project, 'node', [
    '--input-type=module',
    '-e',
    "console.log(Object.keys(await import('assize')))",
  ]);
  expect(names.stdout).toContain('judge');
});
