import type { ProblemSpec } from '../model/problem.js';
import { AssizeError } from '../support/errors.js';

export const PLAIN_FILE_NAME = /^[\w][\w.-]*$/;

/** In each name, `{problem}` stands for the problem's id. */
export interface IoOptions {
  /** A file that a program may read in place of standard input, like `sum.in`. */
  inputFile?: string | undefined;
  /** A file that a program may write in place of standard output. */
  outputFile?: string | undefined;
}

const nameFor = ({ id, interactor }: ProblemSpec, given: string, flag: string): string => {
  const name = given.replaceAll('{problem}', () => id);
  if (!PLAIN_FILE_NAME.test(name) || name.length > 255) {
    throw new AssizeError('usage', `${flag} must be a plain file name, like sum.txt; got "${name}".`);
  }
  if (interactor !== undefined) {
    throw new AssizeError('usage', `${id} is interactive, and so uses the standard streams. Leave out ${flag}.`);
  }
  return name;
};

/** The problem's own files, with those that the options name in their place. */
export const ioWithOverrides = (problem: ProblemSpec, { inputFile, outputFile }: IoOptions): ProblemSpec['io'] => {
  const io = {
    ...problem.io,
    ...(inputFile !== undefined && { inputFile: nameFor(problem, inputFile, '--input-file') }),
    ...(outputFile !== undefined && { outputFile: nameFor(problem, outputFile, '--output-file') }),
  };
  if ((inputFile ?? outputFile) !== undefined && io.inputFile === io.outputFile) {
    throw new AssizeError('usage', `The input file and the output file are both ${io.inputFile}. Give two names.`);
  }
  return io;
};
