import { existsSync, linkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { assize } from '../helpers/cli.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { declare, zipOf } from '../helpers/zip.js';

const expectRefusal = async (folder, cause) => {
  const out = join(folderWith(), 'out');
  const { exitCode, stderr } = await assize(['grade', folder, '--problem', 'willows', '--out', out]);
  expect(stderr).toMatch(cause);
  expect(stderr).toContain('nothing was judged');
  expect(exitCode).toBe(2);
  expect(existsSync(out)).toBe(false);
};

test('a class with too much source is refused before anyone is judged', async () => {
  const source = fileWith('source.c', ' '.repeat(2 ** 20));
  const folder = folderWith();
  for (let student = 0; student <= 256; student++) {
    linkSync(source, join(folder, `student${student}.c`));
  }
  await expectRefusal(folder, 'more than 256 MiB of sources');
});

test('so is one whose zips, each within its own limit, unpack to too much', async () => {
  const zip = declare(await zipOf({ 'data.txt': 'x' }), 0, 'size', 500 * 2 ** 20);
  const folder = folderWith(Object.fromEntries([...'abcdefghij'].map((name) => [`${name}.zip`, zip])));
  await expectRefusal(folder, 'The zips up to i.zip unpack to more than 4 GiB');
});
