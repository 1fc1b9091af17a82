import { afterEach, expect, test, vi } from 'vitest';
import { secretKey } from '../../src/support/secret-key.js';
import { folderWith } from '../helpers/files.js';

afterEach(() => vi.unstubAllEnvs());

test('a key is stable in one cache and cannot be derived from the content alone', async () => {
  const [first, again] = await Promise.all([secretKey('42\n'), secretKey('42\n')]);
  expect(again).toBe(first);
  expect(await secretKey('43\n')).not.toBe(first);
  vi.stubEnv('ASSIZE_CACHE_DIR', folderWith());
  expect(await secretKey('42\n')).not.toBe(first);
});
