import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { execa, execaSync } from 'execa';

/** The built command. The first test file that asks builds it for the rest. */
export const cliPath = () => {
  const build = join(process.env.ASSIZE_TEST_BUILD, 'dist');
  if (!existsSync(build)) {
    const draft = `${build}-${process.pid}`;
    execaSync('node', ['scripts/build.js', draft]);
    try {
      renameSync(draft, build);
    } catch (error) {
      if (!existsSync(build)) {
        throw error;
      }
    }
  }
  return join(build, 'assize.cjs');
};

/** Runs the command. Resolves, whatever the exit status, to execa's result. */
export const assize = (args, options = {}) =>
  execa(process.execPath, [cliPath(), ...args], { reject: false, stdin: 'ignore', ...options });
