import { join, relative, sep } from 'node:path';
import type { Runtime } from '../languages/runtime.js';
import type { TestCase } from '../model/test-plan.js';
import { cacheRoot } from '../support/cache.js';
import { isWithin } from '../support/files.js';

/** Keeps made tests in the cache for as long as this process can still judge on them. */
export const pinTests = ({ pins }: Runtime, tests: readonly TestCase[]): void => {
  const folder = join(cacheRoot(), 'tests');
  // All of a problem's made tests are in one entry.
  const made = tests.find(({ inputPath }) => isWithin(inputPath, folder));
  if (made?.guard !== undefined) {
    const [key = ''] = relative(folder, made.inputPath).split(sep);
    pins.addWhileHeld(join(folder, key), made.guard);
  }
};
