import { statSync } from 'node:fs';
import { readTestFile } from '../../formats/stored-tests.js';
import type { TestCase } from '../../model/problem.js';
import type { Check, Checked } from '../checker.js';
import { ModuleTimeout, watched } from './guard.js';

const MAX_ANSWER_BYTES = 200;
/** One that is slower is simply asked each time. */
const VOUCH_MS = 1000;

/**
 * Spares a checker module the outputs that equal a short answer which it has already accepted. Each call of a module
 * starts a watchdog thread, which costs about as much as running a small program; here all the answers share one.
 * A checker that reads the input could rule either way on the same answer, and gets no shortcut.
 */
export const withVouchedAnswers = async (check: Check, tests: readonly TestCase[]): Promise<Check> => {
  let readsInput = false;
  const readInput: Checked['readInput'] = () => {
    readsInput = true;
    throw new Error('not for this checker');
  };
  const short = tests.filter(({ answerPath }) => statSync(answerPath).size <= MAX_ANSWER_BYTES);
  const answers = [...new Set(short.map(({ answerPath }) => readTestFile(answerPath).toString('latin1')))];
  const vouched = new Set<string>();
  const vouch = async (text: string): Promise<void> => {
    const answer = Buffer.from(text, 'latin1');
    if (!readsInput && (await check({ readInput, output: answer, answer })).verdict === 'AC') {
      vouched.add(text);
    }
  };
  try {
    await Promise.all(watched(() => answers.map(vouch), VOUCH_MS));
  } catch (error) {
    if (!(error instanceof ModuleTimeout)) {
      throw error;
    }
  }
  return async (checked) => {
    const { output, answer } = checked;
    const isVouched =
      !readsInput &&
      output.length <= MAX_ANSWER_BYTES &&
      output.equals(answer) &&
      vouched.has(output.toString('latin1'));
    return isVouched ? { verdict: 'AC', message: '' } : check(checked);
  };
};
