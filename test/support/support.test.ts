import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cachedFolder } from '../../src/support/cache.js';
import { listFiles, readBounded } from '../../src/support/files.js';
import { hashOf } from '../../src/support/hash.js';
import { nearest } from '../../src/support/suggest.js';
import { compareNames, showBytes } from '../../src/support/text.js';
import { parseDuration, parseSize } from '../../src/support/units.js';
import { fileWith, folderWith } from '../helpers/files.js';

test('reads amounts with units', () => {
  expect([parseDuration('1.5s', 't'), parseDuration('500 MS', 't'), parseSize('64MB', 'm')]).toEqual([
    1500,
    500,
    2 ** 26,
  ]);
});

test.for(['2', '0s', '-1s', '1,5s', '1constructor'])('refuses the time %s', (text) => {
  expect(() => parseDuration(text, 'time')).toThrow(`got "${text}"`);
});

test('escapes controls and bytes that are not UTF-8', () => {
  expect(showBytes(Buffer.from([0x1b, 0xff, 0xd1, 0x8f]))).toBe('\\x1b\\xffя');
});

test('orders names by their numbers', () => {
  expect(['10.in', '2.in', 'a', '02.in', '2.in'].sort(compareNames)).toEqual(['02.in', '2.in', '2.in', '10.in', 'a']);
});

test.for([
  ['jvaa', 'java'],
  ['Pyton', 'python'],
  ['pas', 'pascal'],
  ['lisp', undefined],
])('the nearest choice to %s is %s', ([typed, expected]) => {
  expect(nearest(typed, ['java', 'python', 'pascal'])).toBe(expected);
});

test('parts of a hash cannot run together', () => {
  expect(hashOf('ab', 'c')).not.toBe(hashOf('a', 'bc'));
});

test('refuses a large file, a folder and a link that loops', () => {
  const folder = folderWith();
  symlinkSync('.', join(folder, 'loop'));
  expect(() => readBounded(fileWith('a', '123'), 2, 'usage')).toThrow(/too large: 3 bytes/);
  expect(() => readBounded(folder, 2, 'usage')).toThrow(/it is a folder/);
  expect(() => listFiles(folder)).toThrow(/a link that loops/);
});

test('a cache entry is made once, and a failed attempt leaves nothing', async () => {
  const make = (name) =>
    cachedFolder('support', 'once', async (folder) => {
      writeFileSync(join(folder, name), '');
      expect(name).not.toBe('fails');
    });
  const [failed, second, third] = await Promise.allSettled(['fails', 'second', 'third'].map(make));
  expect([failed.status, listFiles(second.value), third.value]).toEqual(['rejected', ['second'], second.value]);
});
