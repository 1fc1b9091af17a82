import { statfsSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { MIB } from '../../src/support/units.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { openSandbox, probeBinary, probeFreely, probeIn, requestFor } from './probe.js';

const TMPFS = 0x01021994;

test.each(['memfd', 'shared-map', 'shared-zero', 'system-v', 'big-pipe', 'many-pipes', 'socket-pair'])(
  'no memory outside the resident set through %s',
  async (mode) => {
    expect(await probeFreely(mode)).toBe('done');
    expect(await probeIn(await openSandbox(), mode)).toBe('refused');
  },
);

test('output cannot be read back, though input can be reopened', async () => {
  const script = ['-c', '"$0" 2>errors', probeBinary()];
  expect((await execa('sh', script, { input: 'read-back\n', cwd: folderWith() })).stdout).toBe('done');
  const sandbox = await openSandbox();
  expect(await probeIn(sandbox, 'read /dev/stdin')).toBe('done');
  expect(await probeIn(sandbox, 'read-back')).toBe('refused');
});

test.each([
  ['files', 'files'],
  ['deleted-files', 'files'],
  ['mapped-files', 'files'],
  ['page-tables', 'memory'],
])('what is held in %s counts against the limit on %s', async (mode, limit) => {
  expect(await probeFreely(`${mode} 0`)).toBe('done');
  expect((await (await openSandbox()).run(requestFor(`${mode} 5000`))).exceeded).toBe(limit);
});

test("mapped files count as memory, except a runtime's, and leaving them out gives it no more room", async (context) => {
  const file = fileWith('library', Buffer.alloc(48 * MIB, 1));
  context.skip(statfsSync(file).type === TMPFS, 'the temporary folder is itself in memory');
  const sandbox = await openSandbox();
  const exceededBy = async (mode, exemptsMappedFiles) =>
    (await sandbox.run(requestFor(`${mode} ${file}`, { readable: [file], exemptsMappedFiles }))).exceeded;
  expect(await exceededBy('map', false)).toBe('memory');
  expect(await exceededBy('map', true)).toBeUndefined();
  expect(await exceededBy('map-then-hold', true)).toBe('memory');
});
