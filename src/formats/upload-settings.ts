// Some formats, such as plain tests and DMOJ's, do not state their limits, so an organiser can give them with the zip.

import { STANDARD_CHECKERS, standardChecker } from '../programs/compare/standard.js';
import { AssizeError } from '../support/errors.js';
import { suggest } from '../support/suggest.js';
import { quoted } from '../support/text.js';
import { parseDuration, parseSize } from '../support/units.js';
import type { ProblemOptions } from './load.js';

/** As they were typed. Each one that is not empty overrides what the package states. */
export interface UploadSettings {
  timeLimit?: string | undefined;
  memoryLimit?: string | undefined;
  checker?: string | undefined;
}

/** Throws a usage error for one that cannot be read. */
export const parseUploadSettings = ({ timeLimit, memoryLimit, checker }: UploadSettings = {}): ProblemOptions => {
  // Any other name would be taken for a path on the server.
  if (checker && standardChecker(checker) === undefined) {
    throw new AssizeError(
      'usage',
      `${quoted(checker)} is not a standard checker. ${suggest(checker, STANDARD_CHECKERS)}`,
    );
  }
  return {
    timeLimitMs: timeLimit ? parseDuration(timeLimit, 'The time limit') : undefined,
    memoryLimitBytes: memoryLimit ? parseSize(memoryLimit, 'The memory limit') : undefined,
    checker: checker || undefined,
  };
};
