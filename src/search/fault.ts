import { excerpt } from '../judge/excerpt.js';
import { AssizeError } from '../support/errors.js';

/** An error in the problem's own code, with the start of the input on which it happened. */
export const faultOn = (input: Buffer, message: string): AssizeError => {
  const { lines, moreLines } = excerpt(input);
  const shown = [...lines, ...(moreLines > 0 ? ['…'] : [])].map((line) => `  ${line}`);
  return new AssizeError('problem', `${message}\nThe input was:\n${shown.join('\n')}`);
};
