import { accessSync, constants, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, fileError } from '../support/errors.js';
import type { SolvedInput } from './probe.js';

/** Makes the folder, so that one that cannot be written is reported before the search and not after it. */
export const prepareFolder = (folder: string): void => {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw fileError('usage', 'write to', folder, error);
  }
};

/** Writes `stress-N.in` and, if there is an answer, `stress-N.ans`, with the first N that is free. Returns the paths. */
export const saveFailing = (folder: string, { input, answer }: SolvedInput): string[] => {
  for (let number = 1; ; number++) {
    const inputPath = join(folder, `stress-${number}.in`);
    const answerPath = join(folder, `stress-${number}.ans`);
    if (existsSync(answerPath)) {
      continue;
    }
    try {
      writeFileSync(inputPath, input, { flag: 'wx' });
      if (answer === undefined) {
        return [inputPath];
      }
      writeFileSync(answerPath, answer, { flag: 'wx' });
      return [inputPath, answerPath];
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') {
        throw fileError('usage', 'write to', folder, error);
      }
    }
  }
};
