import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { judge } from '../../src/index.js';
import { cachedFile } from '../../src/support/cache.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { judgeLine, openSandbox, PROBE, probeBinary, probeFreely, probeIn, problemOf } from './probe.js';

afterEach(() => {
  vi.unstubAllEnvs();
});

// Valid C, so that including it works wherever it can be read.
const SECRET = '31337\n';

/** Each makes a file that a submission must not read, given the problem's folder and the submission's. */
const SECRETS = {
  'a test': (problem) => join(problem, '2.in'),
  'an answer': (problem) => join(problem, '2.ans'),
  'a submission beside it': (_, own) => join(own, 'other.c'),
  'a submission in the cache': () => cachedFile('programs', 'other/main.c', Buffer.from(SECRET)),
  "a user's file": () => fileWith('notes.txt', SECRET),
};

describe.each(Object.entries(SECRETS))('%s', (_, place) => {
  const arrange = () => {
    const problem = folderWith({ '1.in': '\n', '1.ans': 'refused\n', '2.in': SECRET, '2.ans': SECRET });
    const own = folderWith({ 'other.c': SECRET, 'main.c': readFileSync(PROBE) });
    return { problem, source: join(own, 'main.c'), secret: place(problem, own) };
  };

  test('cannot be read or listed at run time', async () => {
    const { problem, source, secret } = arrange();
    for (const line of [`read ${secret}`, `list ${dirname(secret)}`]) {
      writeFileSync(join(problem, '1.in'), `${line}\n`);
      expect(await probeFreely(line)).toBe('done');
      const { isolation, tests } = await judge(problem, source, { jobs: 1 });
      expect([isolation, tests[0].verdict]).toEqual(['full', 'AC']);
    }
  });

  test.each([
    ['#include', (path) => `int secret =\n#include "${path}"\n;`],
    ['.incbin', (path) => `__asm__(".data; .incbin \\"${path}\\"; .text");`],
  ])('cannot be read through %s', async (_, embed) => {
    const { problem, source, secret } = arrange();
    writeFileSync(source, `${embed(secret)}\nint main(void) {}\n`);
    await execa('gcc', ['-c', source, '-o', `${source}.o`]);
    const { verdict, compileOutput } = await judge(problem, source, { jobs: 1 });
    expect(verdict).toBe('CE');
    expect(compileOutput).toMatch(/Permission denied|not found|Could not find/);
    expect(compileOutput).not.toContain(`\n${SECRET}`);
  });
});

test.each(['getenv ASSIZE_TEST_ROOT', `read /proc/${process.pid}/environ`, `list /proc/${process.pid}/cwd`])(
  "the judge's environment is out of reach (%#)",
  async (line) => {
    expect(await probeFreely(line)).toBe('done');
    expect((await judgeLine(line)).tests[0].message).toContain('refused');
  },
);

test('a program may read its own memory map only if it is granted, and then nothing else in /proc', async () => {
  const sandbox = await openSandbox();
  const granted = { mayReadMemoryMap: true };
  expect(await probeIn(sandbox, 'read /proc/self/maps')).toContain('refused');
  expect(await probeIn(sandbox, 'read /proc/self/maps', granted)).toBe('done');
  for (const line of ['read /proc/self/status', `read /proc/${process.pid}/maps`, 'list /proc/self']) {
    expect(await probeIn(sandbox, line, granted)).toContain('refused');
  }
});

test('a program may read its own environment only if it is granted, and never that of another process', async () => {
  const sandbox = await openSandbox();
  const granted = { mayReadMemoryMap: true, mayReadEnvironment: true };
  expect(await probeIn(sandbox, 'read /proc/self/environ', { mayReadMemoryMap: true })).toContain('refused');
  expect(await probeIn(sandbox, 'read /proc/self/environ', granted)).toBe('done');
  for (const line of ['read /proc/self/status', `read /proc/${process.pid}/environ`]) {
    expect(await probeIn(sandbox, line, granted)).toContain('refused');
  }
});

const stateOf = (file) => {
  const { mode, size, mtimeMs, ctimeMs } = statSync(file);
  return { mode, size, mtimeMs, ctimeMs, neighbours: readdirSync(dirname(file)) };
};

test.each(
  'append create mkdir truncate truncate-on-open chmod fchmod chown times unlink rename link symlink lock'.split(' '),
)('%s is refused on a file that it may read, and a compiler changes nothing either', async (mode) => {
  expect(await probeFreely(`${mode} ${fileWith('victim', SECRET)}`)).toBe('done');
  const file = fileWith('victim', SECRET);
  const before = stateOf(file);
  const sandbox = await openSandbox();
  const readable = [dirname(file)];
  expect(await probeIn(sandbox, `read ${file}`, { readable })).toBe('done');
  expect(await probeIn(sandbox, `${mode} ${file}`, { readable })).toBe('refused');
  await probeIn(sandbox, `${mode} ${file}`, { readable, mayFork: true });
  expect(stateOf(file)).toEqual(before);
});

test('a run finds nothing of the one before, and cannot write beside its scratch folder', async () => {
  const mark = `mark ${join(folderWith(), 'mark')}`;
  expect([await probeFreely(mark), await probeFreely(mark)]).toEqual(['done', 'refused']);
  expect((await judge(problemOf('mark here', 3), PROBE, { jobs: 1 })).verdict).toBe('AC');
  expect(await probeIn(await openSandbox(), 'mark ../here')).toBe('refused');
});

test.each(['nothing', 'browse', 'mark-and-erase'])(
  "the scratch folder's times of reading and writing are zero after a run that did %s",
  async (line) => {
    expect(await probeFreely('see-traces')).toBe('done');
    const sandbox = await openSandbox();
    expect(await probeIn(sandbox, line)).toBe('done');
    expect(await probeIn(sandbox, 'see-traces')).toBe('refused');
  },
);

test('a scratch folder is kept only if it is untouched', async () => {
  const sandbox = await openSandbox();
  await probeIn(sandbox, 'nothing');
  expect(existsSync(sandbox.machine.scratch)).toBe(true);
  await probeIn(sandbox, 'mark here');
  expect(existsSync(sandbox.machine.scratch)).toBe(false);
});

test("a program has none of the runner's descriptors", async () => {
  const stdio = ['pipe', 'pipe', 'pipe', 'pipe'];
  expect((await execa(probeBinary(), { input: 'descriptors\n', stdio })).stdout).toBe('done');
  expect(await probeIn(await openSandbox(), 'descriptors')).toBe('refused');
});

describe('inside a system folder', () => {
  test('a hidden folder is excluded, even through a link, and the rest stays', async () => {
    const root = folderWith({ 'lib/open': SECRET, 'lib/tests/1.ans': SECRET, top: SECRET });
    symlinkSync('tests', join(root, 'lib/link'));
    const sandbox = await openSandbox();
    const system = [root];
    const readAll = () =>
      Promise.all(
        ['top', 'lib/open', 'lib/tests/1.ans', 'lib/link/1.ans'].map((name) =>
          probeIn(sandbox, `read ${join(root, name)}`, { system }),
        ),
      );
    expect(await readAll()).toEqual(['done', 'done', 'done', 'done']);
    sandbox.hide(join(root, 'lib/link'));
    expect(await readAll()).toEqual(['done', 'done', 'refused', 'refused']);
  });

  test('the home folder is hidden, but not a toolchain inside it', async () => {
    const home = folderWith({ notes: SECRET, 'lib/library': SECRET });
    vi.stubEnv('HOME', home);
    const sandbox = await openSandbox();
    const system = [home, join(home, 'lib')];
    expect(await probeIn(sandbox, `read ${home}/lib/library`, { system })).toBe('done');
    expect(await probeIn(sandbox, `read ${home}/notes`, { system })).toBe('refused');
  });

  test('a folder can be hidden before it is made', async () => {
    const root = folderWith({ top: SECRET });
    const sandbox = await openSandbox();
    sandbox.hide(join(root, 'later'));
    mkdirSync(join(root, 'later'));
    writeFileSync(join(root, 'later/1.ans'), SECRET);
    expect(await probeIn(sandbox, `read ${root}/top`, { system: [root] })).toBe('done');
    expect(await probeIn(sandbox, `read ${root}/later/1.ans`, { system: [root] })).toBe('refused');
  });

  test("the temporary folder, with other runs' files, is hidden", async () => {
    const root = folderWith({ top: SECRET, 'tmp/other/output': SECRET });
    vi.stubEnv('TMPDIR', join(root, 'tmp'));
    const sandbox = await openSandbox();
    const system = [root];
    expect(await probeIn(sandbox, `read ${root}/top`, { system })).toBe('done');
    expect(await probeIn(sandbox, `read ${root}/tmp/other/output`, { system })).toBe('refused');
    expect(await probeIn(sandbox, 'mark own', { system })).toBe('done');
  });
});
