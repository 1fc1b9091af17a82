import { homedir } from 'node:os';
import { join } from 'node:path';

/** The path of a program among the newer toolchains that `.ci/run` installs from conda-forge. They are not on PATH. */
export const newerTool = (name) => join(homedir(), '.cache/assize-ci/newer/bin', name);
