import { excerpt } from '../judge/excerpt.js';
import { AssizeError } from '../support/errors.js';

/** A fault of the problem's code, with the start of the input that shows it. */
export const faultOn = (input: Buffer, message: string): AssizeError => {
  const { lines, moreLines } = excerpt(input);
  const shown = [...lines, ...(moreLines > 0 ? ['…'] : [])].map((line) => `  ${line}`);
  return new AssizeError('problem', `${message}\nThe input was:\n${shown.join('\n')}`);
};
