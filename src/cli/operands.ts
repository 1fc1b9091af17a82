// Yargs does not give what follows `--` to a command's positionals, and it misreads a positional that starts with a
// dash. So such an operand passes through yargs behind a NUL, which no real argument can contain.
import { AssizeError } from '../support/errors.js';
import { suggest } from '../support/suggest.js';

const ESCAPE = '\0';

export const escapeOperand = (word: string): string => ESCAPE + word;

export const isEscapedOperand = (word: string): boolean => word.startsWith(ESCAPE);

export const unescapeOperand = (word: string): string => word.replace(ESCAPE, '');

const readOperand = (word: string): string => {
  const text = unescapeOperand(word);
  if (text === '') {
    throw new AssizeError('usage', 'An argument is empty. Give it a value, or leave it out.');
  }
  return text;
};

export const optionalOperand = (describe: string) => ({ describe, type: 'string', coerce: readOperand }) as const;

export const operand = (describe: string) => ({ ...optionalOperand(describe), demandOption: true }) as const;

export const operandList = (describe: string) =>
  ({ describe, type: 'string', default: [], coerce: (words: string[]) => words.map(readOperand) }) as const;

/** An operand that is one of `choices`. `noun` names it in errors. */
export const choiceOperand = (describe: string, noun: string, choices: readonly string[]) => {
  const coerce = (word: string): string => {
    const text = readOperand(word);
    if (!choices.includes(text)) {
      throw new AssizeError('usage', `Unknown ${noun} "${text}". ${suggest(text, choices)}`);
    }
    return text;
  };
  return { describe, type: 'string', choices, coerce } as const;
};
