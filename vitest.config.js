import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

/** These replace modules or break the machine, so each file gets a process of its own. */
const ISOLATED = ['test/{sandbox,faults}/**/*.test.ts'];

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
    projects: [
      // Importing the source takes a second, so a process runs many files. A helper is then imported only once, and
      // must register no hook of its own.
      { test: { ...common, name: 'main', include: ['test/**/*.test.ts'], exclude: ISOLATED, isolate: false } },
      { test: { ...common, name: 'isolated', include: ISOLATED } },
    ],
  },
});
