// Checks that a finished spec names no file outside a folder. Every string in it counts as a path or a file's name unless
// it is listed here, so that a field which is added later is checked too.

import { isAbsolute } from 'node:path';
import type { ProblemSpec } from '../model/problem.js';
import { AssizeError } from '../support/errors.js';
import { staysWithin } from '../support/files.js';
import { printableLine, shorten } from '../support/text.js';
import { leavesFolder } from '../support/zip-names.js';

/** Fields whose content is never opened, nor made a file's name. */
const TEXT_FIELDS = new Set([
  'args',
  'argumentFormat',
  'constants',
  'defines',
  'errors',
  'expectations',
  'frame',
  'headerTexts',
  'macros',
  'not',
  'notation',
  'pattern',
  'seriousWarnings',
  'testsetArgs',
  'text',
  'title',
  'validatorArgs',
  'warnings',
  'where',
]);

/** Fields whose keys the package chooses. */
const RECORD_FIELDS = new Set(['files', 'folders', 'graders']);

function* pathsIn(value: unknown, isRecord = false): Generator<string> {
  if (typeof value === 'string') {
    yield value;
  } else if (typeof value === 'object' && value !== null) {
    for (const [key, inner] of Object.entries(value)) {
      if (isRecord) {
        yield key;
        yield* pathsIn(inner);
      } else if (!TEXT_FIELDS.has(key)) {
        yield* pathsIn(inner, RECORD_FIELDS.has(key));
      }
    }
  }
}

export const refuseEscapingPaths = (problem: ProblemSpec, folder: string): void => {
  for (const path of pathsIn(problem)) {
    if (isAbsolute(path) ? !staysWithin(path, folder) : leavesFolder(path)) {
      throw new AssizeError(
        'problem',
        `The package names "${printableLine(shorten(path, 200))}", which leads outside it. Use only names and files within the zip.`,
      );
    }
  }
};
