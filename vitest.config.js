import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { sourceHash } from './scripts/source-hash.js';

/** These replace modules or break the machine, so each file gets a process of its own. */
const ISOLATED = ['test/{sandbox,faults}/**/*.test.ts'];

/** Started last, one of these would leave a core idle for minutes. */
const SLOWEST = /test\/(install|agreement|problems\/solutions|executor\/redis)\.test\.ts$/;

class SlowestFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => Number(SLOWEST.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

// As in the built command, so that a built-in problem's tests are made once for both.
const define = { SOURCE_HASH: JSON.stringify(sourceHash()) };

const common = {
  alias: { assize: fileURLToPath(new URL('src/index.ts', import.meta.url)) },
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

export default defineConfig({
  test: {
    globalSetup: 'test/helpers/global-setup.ts',
    // The tests mostly wait for compilers and sleeping programs, so two cores still take two workers and more.
    maxWorkers: 3,
    sequence: { sequencer: SlowestFirst },
    projects: [
      // Importing the source takes a second, so a process runs many files. A helper is then imported only once, and
      // must register no hook of its own.
      { define, test: { ...common, name: 'main', include: ['test/**/*.test.ts'], exclude: ISOLATED, isolate: false } },
      { define, test: { ...common, name: 'isolated', include: ISOLATED } },
    ],
  },
});
