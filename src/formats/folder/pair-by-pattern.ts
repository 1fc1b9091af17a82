import { AssizeError } from '../../support/errors.js';
import { groupBy } from '../../support/group-by.js';
import { type Pair, plainText } from './test-file.js';

/** How the files of a plain folder of tests are named, where the names do not show which is which. */
export interface TestPatterns {
  /** Like `q*.txt`, where `*` is the test's name. Goes with `answerPattern`. */
  inputPattern?: string | undefined;
  /** Like `key/*.txt`. Goes with `inputPattern`. */
  answerPattern?: string | undefined;
}

export const PATTERN_EXAMPLE = "--input-pattern 'q*.txt' --answer-pattern 'key/*.txt'";

const escapeText = (text: string): string => text.replace(/[$()+.?[\\\]^{|}]/g, '\\$&');

/** The expression captures the folders above the match, and then the test's name. */
const compile = (pattern: string, flag: string): RegExp => {
  const parts = pattern.normalize('NFC').replaceAll('\\', '/').replace(/^\.\//, '').split('*');
  if (parts.length !== 2) {
    throw new AssizeError('usage', `${flag} needs one * for the test's name, in quotes, as in ${PATTERN_EXAMPLE}.`);
  }
  return new RegExp(`^((?:[^/]+/)*?)${parts.map(escapeText).join('(.*)')}$`, 'isu');
};

export const pairByPattern = (
  paths: readonly string[],
  { inputPattern = '', answerPattern = '' }: TestPatterns,
): Pair[] => {
  const patterns = [
    { role: 'input', length: inputPattern.length, expression: compile(inputPattern, '--input-pattern') },
    { role: 'answer', length: answerPattern.length, expression: compile(answerPattern, '--answer-pattern') },
    // `01.a` fits both `*` and `*.a`, and belongs to the longer.
  ].sort((a, b) => b.length - a.length);
  const matches = paths.flatMap((path) =>
    patterns
      .flatMap(({ role, expression }) => {
        const match = expression.exec(path.normalize('NFC'));
        return match === null ? [] : { path, role, name: `${match[1]}${match[2]}` };
      })
      .slice(0, 1),
  );
  // Letter case and zero padding count only between names that differ in nothing else.
  return [...groupBy(matches, ({ name }) => plainText(name)).values()]
    .flatMap((alike) => (alike.length > 2 ? [...groupBy(alike, ({ name }) => name).values()] : [alike]))
    .flatMap((group) => {
      const [input, answer] = ['input', 'answer'].map((role) => group.find((match) => match.role === role)?.path);
      return input === undefined || answer === undefined ? [] : { input, answer };
    });
};
