import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { extractZip } from '../../src/support/zip.js';
import { openZip } from '../../src/support/zip-read.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { declare, zipOf, zipWith } from '../helpers/zip.js';

const extract = async (bytes, folder = folderWith()) => {
  await extractZip(fileWith('p.zip', bytes), folder);
  return folder;
};

test('unpacks files, backslashes, repeats and links that stay inside', async () => {
  const folder = await extract(
    await zipOf([
      ['data\\1.in', '5'],
      ['data/1.in', '5'],
      ['more/2.in', { link: '../data/1.in' }],
    ]),
  );
  expect(readFileSync(join(folder, 'more/2.in'), 'utf8')).toBe('5');
});

test.each([
  ['Иван', [0x88, 0xa2, 0xa0, 0xad]],
  ['Müller', [0x4d, 0x81, 0x6c, 0x6c, 0x65, 0x72]],
  ['José', [0x4a, 0x6f, 0x73, 0x82]],
  ['Йо', Buffer.from('Йо'.normalize('NFD'))],
])('reads the name %s, stored with no stated encoding', async (name, bytes) => {
  expect(readdirSync(await extract(await zipOf([[bytes, '']])))).toEqual([name]);
});

test.each([
  [{ '../x': '' }, 'leaves its folder'],
  [{ 'a\\..\\..\\x': '' }, 'leaves its folder'],
  [{ 'C:\\x': '' }, 'leaves its folder'],
  [{ a: { link: '../x' } }, 'the link a leaves'],
  [{ 'd/up': { link: '..' }, a: { link: 'd/up/..' } }, 'the link a leaves'],
  [{ a: { link: 'b' }, b: { link: 'a' } }, 'loops'],
  [{ a: { link: '.' }, 'a/x': '' }, 'two different things'],
  [
    [
      ['a', '1'],
      ['a', '2'],
    ],
    'two different things',
  ],
  [{ [`${'a/'.repeat(40)}x`]: '' }, '32 folders'],
])('refuses %j before it writes', async (files, cause) => {
  const parent = folderWith();
  await expect(extractZip(await zipWith(files), join(parent, 'in/out'))).rejects.toThrow(cause);
  expect(readdirSync(parent)).toEqual([]);
});

test('neither makes nor writes through a link to a folder outside', async () => {
  const outside = folderWith();
  const folder = folderWith();
  await expect(extract(await zipOf({ a: { link: outside } }))).rejects.toThrow('the link a leaves');
  await expect(extract(await zipOf({ [join(outside, 'x')]: '' }))).rejects.toThrow('leaves its folder');
  symlinkSync(outside, join(folder, 'a'));
  await expect(extract(await zipOf({ 'a/x': '' }), folder)).rejects.toThrow('in the way');
  expect(readdirSync(outside)).toEqual([]);
});

test.each([
  ['size', 10, 'damaged'],
  ['checksum', 1, 'wrong checksum'],
  ['flags', 1, 'encrypted'],
  ['size', 0xfffffffe, 'more than 4 GiB'],
])('refuses an entry whose %s is %d', async (field, value, cause) => {
  const bytes = declare(await zipOf({ a: 'x'.repeat(1000), b: 'more' }), 0, field, value);
  await expect(extract(bytes)).rejects.toThrow(cause);
});

test('refuses a zip with too many entries', async () => {
  await expect(openZip('p.zip', await zipOf({ a: '', b: '' }), { bytes: 9, entries: 1 })).rejects.toThrow(
    'more than 1 entries',
  );
});
