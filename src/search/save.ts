import { accessSync, constants, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, fileError } from '../support/errors.js';
import { isFile } from '../support/files.js';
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

const holds = (path: string, content: Buffer): boolean =>
  isFile(path) && statSync(path).size === content.length && readFileSync(path).equals(content);

/**
 * Writes `stress-N.in` and, if there is an answer, `stress-N.ans`, with the first N that is free or already holds the
 * same test. Returns the paths.
 */
export const saveFailing = (folder: string, { input, answer }: SolvedInput): string[] => {
  for (let number = 1; ; number++) {
    const answerPath = join(folder, `stress-${number}.ans`);
    const files = [
      { path: join(folder, `stress-${number}.in`), content: input },
      ...(answer === undefined ? [] : [{ path: answerPath, content: answer }]),
    ];
    try {
      if (!files.every(({ path, content }) => holds(path, content))) {
        if (existsSync(answerPath)) {
          continue;
        }
        for (const { path, content } of files) {
          writeFileSync(path, content, { flag: 'wx' });
        }
      }
      return files.map(({ path }) => path);
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') {
        throw fileError('usage', 'write to', folder, error);
      }
    }
  }
};
