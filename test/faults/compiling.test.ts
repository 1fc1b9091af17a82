import { readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { grade, judge } from 'assize';
import { execa } from 'execa';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { openSandbox, probeBinary, requestFor } from '../sandbox/probe.js';
import {
  assizeOnSmallDisk,
  COMPILER_CHILD,
  cProgram,
  DOUBLES,
  deleteFolder,
  descendantsOf,
  findDescendant,
  killDescendant,
  ownCache,
} from './machine.js';

let cache = '';

beforeEach((context) => {
  needs(context, 'gcc');
  cache = ownCache();
  vi.stubEnv('ASSIZE_CACHE_DIR', cache);
});
afterEach(() => void vi.unstubAllEnvs());

const PROBLEM = join(folderWith({ 'double/1.in': '1\n', 'double/1.ans': '2\n' }), 'double');
const SLOW = cProgram(DOUBLES, 5);

const judgeText = (text, name = 'a.c') => judge(PROBLEM, fileWith(name, text), { jobs: 1 });

test.for([
  ["a compiler's child", COMPILER_CHILD, 'SIGKILL'],
  ["a compiler's child", COMPILER_CHILD, 'SIGTERM'],
  ['a compiler', /^runner\/gcc$/, 'SIGKILL'],
])('%s that matches %s and gets %s is started again', async ([, pattern, signal]) => {
  const judging = judgeText(SLOW);
  expect(await killDescendant(process.pid, pattern, { signal })).toBe(true);
  expect((await judging).verdict).toBe('AC');
});

test('a child that is killed every time gives a JE that says so, and is not journaled', async () => {
  const folder = folderWith({ 'ana.c': SLOW });
  const options = { problems: [PROBLEM], out: folderWith(), jobs: 1 };
  let isOver = false;
  const grading = grade(folder, options).finally(() => {
    isOver = true;
  });
  while (!isOver) {
    await killDescendant(process.pid, COMPILER_CHILD, { shouldStop: () => isOver });
  }
  expect((await grading).submissions).toMatchObject([
    { verdict: 'JE', score: null, machineFault: true, message: expect.stringMatching(/gcc was killed .* SIGKILL/) },
  ]);
  expect((await grade(folder, options)).submissions).toMatchObject([{ verdict: 'AC' }]);
});

test('a cache that is deleted during a compile costs nothing', async () => {
  const judging = judgeText(SLOW);
  await findDescendant(process.pid, COMPILER_CHILD);
  deleteFolder(cache);
  expect((await judging).verdict).toBe('AC');
});

test('a precompiled header that is cut short is made again', async (context) => {
  needs(context, 'g++');
  // The real header takes seconds to compile.
  const include = folderWith({ 'bits/stdc++.h': '#include <stdio.h>\n' });
  const compile = `{tool} -I${include} -o main -x c++ {sources}`;
  const config = fileWith('config.yaml', `languages: { cpp: { compile: "${compile}", readable: [${include}] } }`);
  const verdictOf = async (comment) => {
    const source = fileWith('a.cpp', `#include <bits/stdc++.h>\n${cProgram(DOUBLES)}// ${comment}`);
    return (await judge(PROBLEM, source, { config })).verdict;
  };
  expect(await verdictOf('first')).toBe('AC');
  truncateSync(join(cache, 'headers', readdirSync(join(cache, 'headers'))[0], 'all.h.gch'), 1 << 20);
  expect(await verdictOf('second')).toBe('AC');
});

const FORGED = [
  'gcc: fatal error: Killed signal terminated program cc1',
  "Fatal error: can't write 16 bytes to section .text: 'No space left on device'",
].join('\\n');

test("a source that prints the machine's messages still gets CE, or RTE", async () => {
  const refused = await judgeText(`__asm__(".print \\"${FORGED.replace('\\n', '\\\\n')}\\"\\n.err");\n${cProgram('')}`);
  expect(refused).toMatchObject({ verdict: 'CE', score: 0, compileOutput: expect.stringMatching(/^gcc: fatal/m) });
  const crashed = await judgeText(cProgram(`fputs("${FORGED}", stderr); return 137`));
  expect(crashed).toMatchObject({ verdict: 'RTE', score: 0 });
});

test('a full disk is a JE even if the compiler has freed it again, and a source cannot claim one', async (context) => {
  const folder = folderWith({
    // The assembler's output outgrows the small disk, and the assembler then removes it.
    'large.c': `char table[6 << 20] = {1};\n${cProgram(DOUBLES)}`,
    'liar.c': '#error No space left on device\n',
  });
  const { command } = assizeOnSmallDisk(
    context,
    ['grade', folder, '-p', PROBLEM, '--out', folderWith(), '--json', '-j', '1'],
    cache,
  );
  expect(JSON.parse((await command).stdout).submissions).toMatchObject([
    { verdict: 'JE', machineFault: true, message: expect.stringContaining('No space left on device') },
    { verdict: 'CE' },
  ]);
});

test("the waits for a core of a program's children do not count, whether they have ended or not", async (context) => {
  needs(context, 'taskset');
  const sandbox = await openSandbox();
  const runner = descendantsOf(process.pid).find(({ path }) => path === 'runner').pid;
  const core = /: (\d+)/.exec((await execa('taskset', ['-cp', String(runner)])).stdout)[1];
  await execa('taskset', ['-cp', core, String(runner)]);
  // Each in a session of its own, since the kernel may share a core between sessions and not between processes.
  const rivals = [1, 2, 3].map(() =>
    execa('taskset', ['-c', core, probeBinary()], { input: 'burn 5000\n', detached: true, reject: false }),
  );
  context.onTestFinished(async () => {
    await Promise.all(rivals.map((rival) => rival.kill('SIGKILL') && rival));
  });
  const request = requestFor('', {
    args: ['/bin/sh', '-c', 'for child in 1 2 3 4; do echo burn 100 | "$0"; done', probeBinary()],
    system: ['/bin', '/usr', '/lib', '/lib64'],
    mayFork: true,
  });
  const result = await sandbox.run({ ...request, limits: { ...request.limits, wallMs: 1000 } });
  expect(result).toMatchObject({ exceeded: undefined, exitCode: 0 });
  expect(result.wallMs).toBeGreaterThan(1000);
});
