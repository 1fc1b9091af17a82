import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover } from '../../src/grade/discover/discover.js';
import { decodeSource } from '../../src/languages/source-file.js';
import { BUILT_IN_LANGUAGES } from '../../src/languages/table.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { declare, zipOf, zipWith } from '../helpers/zip.js';

const run = (path, exclude = []) =>
  discover(path, { problems: [{ id: 'willows', title: 'Willows' }], languages: BUILT_IN_LANGUAGES, exclude });

const listed = (file, contestant, cause) => ({ file, contestant, reason: expect.stringContaining(cause) });

test('no bad file stops the rest, and each owner is named', async () => {
  const folder = folderWith({
    'ana.cpp': '',
    'big.cpp': 'x'.repeat(2 ** 20 + 1),
    'binary.cpp': Buffer.from([0x7f, 0x45, 0x4c, 0x46, 0, 0]),
    'bomb.zip': declare(await zipOf({ 'a.py': 'x' }), 0, 'size', 2 ** 30),
    'broken.zip': 'PK',
    'git/.git/HEAD': '',
    'locked.zip': declare(await zipOf({ 'a.py': 'x' }), 0, 'flags', 1),
    'results/x.js': '',
  });
  symlinkSync(fileWith('x.cpp', ''), join(folder, 'out.cpp'));
  symlinkSync('loop.cpp', join(folder, 'loop.cpp'));
  mkdirSync(join(folder, 'none'));
  execFileSync('mkfifo', [join(folder, 'pipe.cpp')]);
  const { attempts, ignored } = await run(folder, [join(folder, 'results')]);
  expect(attempts.map(({ file }) => file)).toEqual(['ana.cpp']);
  expect(ignored).toEqual([
    listed('big.cpp', 'big', '1 MiB'),
    listed('binary.cpp', 'binary', 'binary'),
    listed('bomb.zip', 'bomb', '512 MiB'),
    listed('broken.zip', 'broken', 'damaged'),
    listed('git/.git', 'git', 'hidden'),
    listed('locked.zip/a.py', 'locked', 'encrypted'),
    listed('loop.cpp', 'loop', 'loop'),
    listed('none', 'none', 'empty'),
    listed('out.cpp', 'out', 'link out'),
    listed('pipe.cpp', 'pipe', 'ordinary'),
  ]);
});

test('reads zips within a zip, three deep', async () => {
  const nest = async (depth, text) =>
    zipOf(depth === 1 ? { 'main.py': text } : { 'src.zip': await nest(depth - 1, text) });
  const { attempts, ignored } = await run(
    await zipWith([
      ['ana.zip', await nest(3, 'ana')],
      ['bob.zip', await nest(4, 'bob')],
      ['cy_1_2_work.zip', await nest(1, 'cy')],
      ['dee.py', '1'],
      ['dee.py', '2'],
      ['eve.py', { link: 'dee.py' }],
      ['__MACOSX/._ana.zip', ''],
    ]),
  );
  expect(attempts.map(({ contestant, submission }) => [contestant, decodeSource(submission.files[0].content)])).toEqual(
    [
      ['ana', 'ana'],
      ['cy', 'cy'],
    ],
  );
  expect(ignored).toEqual([
    listed('__MACOSX', undefined, 'tool'),
    listed('bob.zip/src.zip/src.zip/src.zip', 'bob', '3 deep'),
    listed('dee.py', 'dee', 'one name'),
    listed('eve.py', 'eve', 'link'),
  ]);
});

test('a bad path or outer zip throws', async () => {
  await expect(run(join(folderWith(), 'none'))).rejects.toThrow('does not exist');
  await expect(run(fileWith('class.zip', 'text'))).rejects.toThrow('not a zip');
  await expect(run(await zipWith({ '../ana.py': '' }))).rejects.toThrow('leaves its folder');
});
