// Two files are one test if their paths are the same apart from words that give a role, like `in` and `expected`.

import { basename } from 'node:path';
import { groupBy } from '../../support/group-by.js';
import { hasClearRole, hasNumber, type Pair, type Role, type TestFile, type Word } from './test-file.js';

export interface Pairing {
  pairs: Pair[];
  /** Those of the pairs whose names differ in more than roles, as `1.in` and `1.rez` do. */
  guesses: Pair[];
  /** The files of a test that has several possible inputs or answers. */
  unclear: string[] | undefined;
}

/** Whether a word is left out when paths are compared. */
type Omission = (word: Word, file: TestFile) => boolean;

const FILLER = /^(tests?|cases?|testcases?)$/;

const isEnding = (word: Word, { path, words }: TestFile): boolean =>
  word === words.at(-1) && path.endsWith(`.${word.text}`);

const clearRoles: Omission = ({ isClear }) => isClear;
const rolesAtEnd: Omission = (word, file) => word.isClear || (word.role !== undefined && isEnding(word, file));
const rolesInName: Omission = ({ isClear, role, inFolder }) => isClear || (role !== undefined && !inFolder);
const rolesAndFillers: Omission = ({ role, plain }) => role !== undefined || FILLER.test(plain);
const anyEnding: Omission = (word, file) => word.isClear || (/\D/.test(word.text) && isEnding(word, file));
const allButNumbers: Omission = ({ text }) => /\D/.test(text);

/** From the strictest to the loosest. */
const STRICT_OMISSIONS = [clearRoles, rolesAtEnd];
const LOOSE_OMISSIONS = [rolesInName, rolesAndFillers];

/** A program's own output is often saved beside the answer, under one of these words. */
const OUTPUT_WORD = /^(o|out\w*|stdout|res\w*)$/;

interface Candidate {
  file: TestFile;
  role: Role | undefined;
  /** It is named as what a program should print, and not just as output. */
  isExpected: boolean;
}

const countOf = ({ words }: TestFile, { plain }: Word): number => words.filter((word) => word.plain === plain).length;

/** Only what sets a file apart gives its role: in `results/1.txt` and `results/1.ans`, `results` says nothing. */
const candidatesOf = (group: readonly TestFile[]): Candidate[] =>
  group.map((file) => {
    const own = file.words.filter(
      (word) => word.role !== undefined && group.some((other) => countOf(other, word) < countOf(file, word)),
    );
    // The `i` of `i.ans` is a test's name, but the `a` of `1.in.a` is a role.
    const lastClear = file.words.findLastIndex(({ isClear }) => isClear);
    const role = (
      own.findLast(({ isClear }) => isClear) ?? own.findLast((word) => file.words.indexOf(word) > lastClear)
    )?.role;
    return { file, role, isExpected: own.some((word) => word.role === 'answer' && !OUTPUT_WORD.test(word.plain)) };
  });

/** The possible inputs and answers. With `byElimination`, a file with no role takes the one that is missing. */
const sidesOf = (group: readonly TestFile[], byElimination: boolean): Record<Role, TestFile[]> => {
  const candidates = candidatesOf(group);
  const canEliminate = byElimination && candidates.some(({ role }) => role !== undefined);
  const side = (role: Role): TestFile[] => {
    const named = candidates.filter((candidate) => candidate.role === role);
    const expected = role === 'answer' ? named.filter(({ isExpected }) => isExpected) : [];
    // Beside `expected_output1`, `output1` is not the input.
    const unnamed = candidates.filter(
      ({ file, role: own }) =>
        canEliminate && own === undefined && (file.words.findLast(({ isClear }) => isClear)?.role ?? role) === role,
    );
    return ([expected, named].find(({ length }) => length > 0) ?? unnamed).map(({ file }) => file);
  };
  return { input: side('input'), answer: side('answer') };
};

const MAX_FILES_OF_TEST = 8;

const groupsOf = (files: Iterable<TestFile>, omits: Omission, spelling: 'text' | 'plain'): TestFile[][] => {
  const keyOf = (file: TestFile): string =>
    file.words.flatMap((word) => (omits(word, file) ? [] : word[spelling])).join(' ');
  return [...groupBy(files, keyOf).values()].filter(({ length }) => length > 1 && length <= MAX_FILES_OF_TEST);
};

/** Equal for `in1.txt` and `in2.txt`. */
const seriesOf = (path: string): string => basename(path).toLowerCase().replace(/\d+/g, '#');

/** `pairedPaths` are the files of tests that are already known. */
export const pairByRule = (files: readonly TestFile[], pairedPaths: readonly string[]): Pairing => {
  const left = new Set(files);

  const takePairs = (omits: Omission, byElimination: boolean, accepts: (group: TestFile[]) => boolean): Pair[] =>
    // Exact spelling goes first, so that `in1` and `in01` can be two tests.
    (['text', 'plain'] as const).flatMap((spelling) =>
      groupsOf(left, omits, spelling)
        .filter(accepts)
        .flatMap((group) => {
          const sides = sidesOf(group, byElimination);
          const [input, answer] = [sides.input[0], sides.answer[0]];
          if (input === undefined || answer === undefined || sides.input.length + sides.answer.length > 2) {
            return [];
          }
          left.delete(input);
          left.delete(answer);
          return { input: input.path, answer: answer.path };
        }),
    );

  const pairs = [false, true].flatMap((byElimination) => [
    ...STRICT_OMISSIONS.flatMap((omits) => takePairs(omits, byElimination, () => true)),
    ...LOOSE_OMISSIONS.flatMap((omits) => takePairs(omits, byElimination, ({ length }) => length === 2)),
  ]);
  const unclear = groupsOf(left, rolesAtEnd, 'plain').find((group) =>
    Object.values(sidesOf(group, true)).every(({ length }) => length > 0),
  );
  // If `1.in` has its answer, then `2.in` has lost one, and no other file is a stand-in for it.
  const pairedSeries = new Set(
    [...pairedPaths, ...pairs.flatMap(({ input, answer }) => [input, answer])].map(seriesOf),
  );
  const mayGuess = (group: TestFile[]): boolean =>
    group.length === 2 && group.every(({ path }) => !pairedSeries.has(seriesOf(path)));
  const byStem = takePairs(anyEnding, true, mayGuess);
  // A number is little to go by, so the `a` of `a1.txt` beside `b1.txt` does not make it the answer.
  const byNumber = takePairs(
    allButNumbers,
    true,
    (group) => mayGuess(group) && group.every(hasNumber) && group.some(hasClearRole),
  );
  // Among proper tests, two stray files may share a number by chance.
  const isChance = byNumber.length === 1 && pairedSeries.size > 0;
  const guesses = isChance ? byStem : [...byStem, ...byNumber];
  return { pairs: [...pairs, ...guesses], guesses, unclear: unclear?.map(({ path }) => path) };
};
