// The part of Assize that goes into exported programs. They run on a judge that has only Node.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../notation/errors.js';
import { parseNotation } from '../../notation/parse.js';
import { readInput } from '../../notation/read.js';
import type { Values } from '../../notation/values.js';
import type { CheckOutcome } from '../../programs/compare/outcome.js';
import { standardChecker } from '../../programs/compare/standard.js';
import { callChecker, callSolver, callValidator } from '../../programs/host/call-module.js';
import type { Checker, Solver, Validator } from '../../programs/modules/types.js';
import { required } from '../../support/required.js';

export { AssizeError } from '../../support/errors.js';

/** The Kattis format's exit codes for a validator. */
const EXIT_CODES = { AC: 42, WA: 43, JE: 1 };

const valuesOf = (notation: string, bytes: Buffer): Values => readInput(parseNotation(notation), bytes);

const judgeOutput = (check: (output: Buffer, answer: Buffer, inputPath: string) => CheckOutcome): void => {
  const [inputPath, answerPath, feedbackFolder] = process.argv.slice(2) as [string, string, string];
  const { verdict, message } = check(readFileSync(0), readFileSync(answerPath), inputPath);
  if (message !== '') {
    writeFileSync(join(feedbackFolder, 'judgemessage.txt'), `${message}\n`);
  }
  process.exitCode = EXIT_CODES[verdict];
};

export const checkByName = (name: string): void => judgeOutput(required(standardChecker(name), `the checker ${name}`));

export const checkByModule = (notation: string, checker: Checker): void =>
  judgeOutput((output, answer, inputPath) =>
    callChecker('The checker', checker, {
      readValues: () => valuesOf(notation, readFileSync(inputPath)),
      output,
      answer,
    }),
  );

export const validateInput = (notation: string, ...validators: Validator[]): void => {
  try {
    const values = valuesOf(notation, readFileSync(0));
    for (const validator of validators) {
      const brokenRule = callValidator('The validator', validator, values);
      if (brokenRule !== undefined) {
        throw new InputError(brokenRule);
      }
    }
    process.exitCode = EXIT_CODES.AC;
  } catch (error) {
    if (!(error instanceof InputError)) {
      throw error;
    }
    process.stderr.write(`${error.message}\n`);
    process.exitCode = EXIT_CODES.WA;
  }
};

export const solveInput = (notation: string, solver: Solver): void => {
  process.stdout.write(callSolver('The reference', solver, valuesOf(notation, readFileSync(0))));
};
