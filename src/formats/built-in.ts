import { join } from 'node:path';
import { listFolder } from '../support/files.js';
import { PACKAGE_ROOT } from '../support/package.js';

export const BUILT_IN_FOLDER: string = join(PACKAGE_ROOT, 'problems');

/** The ids of the problems that ship with Assize. */
export const builtInProblems = (): string[] => listFolder(BUILT_IN_FOLDER);
