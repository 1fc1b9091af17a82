import { extname, join } from 'node:path';
import { AssizeError } from '../../support/errors.js';
import { groupBy } from '../../support/group-by.js';
import type { Pair } from './test-file.js';

const ANSWER_ENDINGS = ['.ans', '.out', '.a', '.in.a'];

export const endsWithIn = (path: string): boolean => extname(path).toLowerCase() === '.in';

const stemOf = (input: string): string => input.slice(0, -'.in'.length);

/** The `.in` files that have an answer beside them. Letter case counts only between names that differ in nothing else. */
export const pairByEnding = (folder: string, paths: readonly string[]): Pair[] => {
  const byLowerCase = groupBy(paths, (path) => path.toLowerCase());
  const filesNamed = (name: string): string[] => byLowerCase.get(name.toLowerCase()) ?? [];
  return paths.filter(endsWithIn).flatMap((input) => {
    const name = stemOf(input);
    const others = filesNamed(input).filter((other) => other !== input);
    const duplicate = others.find((other) => stemOf(other) === name);
    if (duplicate !== undefined) {
      throw new AssizeError(
        'problem',
        `${join(folder, input)} and ${duplicate} are both the test "${name}". Rename one.`,
      );
    }
    const answers = ANSWER_ENDINGS.flatMap((ending) => filesNamed(name + ending));
    // Beside A.in, a.in must not take A.ans.
    const answer = answers.find((found) => others.length === 0 || found.startsWith(name));
    return answer === undefined ? [] : { input, answer };
  });
};
