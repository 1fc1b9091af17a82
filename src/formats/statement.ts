import type { ProblemSpec } from '../model/problem.js';
import { decodeText } from '../support/decode.js';
import { readTestFile } from './stored-tests.js';
import { readTextFile } from './text-file.js';

export interface Statement {
  /** Undefined if there is none, or it is in another form, such as a PDF. */
  markdown: string | undefined;
  samples: { name: string; input: string; answer: string }[];
}

export const readStatement = ({ statementPath, samples }: ProblemSpec): Statement => ({
  markdown:
    statementPath === undefined || !/\.(md|markdown|txt)$/i.test(statementPath)
      ? undefined
      : readTextFile(statementPath),
  samples: samples.map(({ name, inputPath, answerPath }) => ({
    name,
    input: decodeText(readTestFile(inputPath)),
    answer: decodeText(readTestFile(answerPath)),
  })),
});
