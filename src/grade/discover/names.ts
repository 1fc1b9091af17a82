import type { DiscoverOptions } from '../attempt.js';

/** A file's or folder's name, split into the problems that it names and the rest. */
export interface ParsedName {
  /** The ids of the problems that it names. */
  problems: string[];
  /** The rest of the name, which may be a contestant's. Empty for `willows_v2`. */
  rest: string;
  /** The problem is named by its letter, which is weaker evidence than a word: it may be an initial. */
  byLetter: boolean;
}

export type NameParser = (stem: string) => ParsedName;

/** Equal for two spellings of one person's name. */
export const personKey = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .trim();

/** Equal for two spellings of one problem's id or title. */
const problemKey = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_.,:'’()-]+/g, '');

export const withoutExtension = (name: string): string => name.replace(/(?<=.)\.[a-z][a-z\d+]*$/i, '');

export const withoutZip = (name: string): string => name.replace(/\.zip$/i, '');

const ATTEMPT_WORDS = 'v|ver|version|try|attempt|copy|final|new|old|fix|fixed|копие|копия';
const ATTEMPT_SUFFIX = new RegExp(
  `(?:\\(\\d+\\)|(?:(?:^|[ _.-])(?:${ATTEMPT_WORDS})[ _.-]?)?\\d+|(?:^|[ _.-])(?:${ATTEMPT_WORDS}))$`,
  'i',
);

/** The name, then the name with each attempt suffix, such as `_v2`, removed in turn. */
const formsWithoutAttempt = (stem: string, maxSuffixes = 4): string[] => {
  const shorter = stem.replace(ATTEMPT_SUFFIX, '').replace(/[ _.-]+$/, '');
  return shorter === stem || maxSuffixes === 0 ? [stem] : [stem, ...formsWithoutAttempt(shorter, maxSuffixes - 1)];
};

export const withoutAttempt = (stem: string): string => formsWithoutAttempt(stem).at(-1) ?? stem;

/** A name that could be anyone's, for any problem. */
export const isGeneric = (stem: string): boolean =>
  /^(main|__main__|index|program|solution|source|src|code|readme|решение)$/i.test(stem);

/** Like `isGeneric`, but also `main2`, `v3` and `old`. */
export const isGenericAttempt = (stem: string): boolean => {
  const base = withoutAttempt(stem);
  return base === '' || isGeneric(base) || /^(sol|submission)$/i.test(base);
};

const NOT_A_PERSON = new RegExp(
  `^(${ATTEMPT_WORDS}|sol|solve|submission|answer|app|my|task|problem|hw|homework|assignment|exercise|project|quiz|week|lab|first|second|last|best|draft|fast|slow|naive|brute|greedy|dp|test|tests|gen|stress|util|utils|helper|helpers|lib|java|задача)$`,
);

const wordsOf = (name: string): string[] => name.toLowerCase().match(/\p{L}+/gu) ?? [];

/** The words of a name that could be the name of a person other than `owner`. Empty for `main2` and `my_final_try`. */
export const personalPart = (stem: string, owner: string): string => {
  const known = wordsOf(owner);
  return wordsOf(stem)
    .filter((word) => !isGeneric(word) && !NOT_A_PERSON.test(word) && !known.includes(word))
    .join(' ');
};

/** A word that a letter or a number turns into a contestant's name, as in `team-b`. */
const KIND_OF_CONTESTANT = /^(team|group|pair|student|user|contestant|participant|команда|группа)$/i;

const YEAR = String.raw`20\d\d`;
const MONTH = '(?:0[1-9]|1[0-2])';
const DAY = String.raw`(?:0[1-9]|[12]\d|3[01])`;
const CLOCK = String.raw`[ _T.-][0-2]\d(?:[_.-][0-5]\d){1,2}`;
// At the end of a name, the last digits of `20260301_1015` may be a student's number.
const TIMESTAMP = String.raw`${YEAR}${MONTH}${DAY}[_T-][0-2]\d(?:[0-5]\d){1,2}(?=.)`;
const DATE = new RegExp(
  `(?:^|[ _.-]+)(?:(?:${YEAR}[_.-]${MONTH}[_.-]${DAY}|${DAY}[_.-]${DAY}[_.-]${YEAR})(?:${CLOCK})?|${TIMESTAMP})(?=$|[ _.-])`,
);

/** What a student's number starts with, as in `CS-2024-01-15`. */
const NUMBER_PREFIX = /^(?:[A-Z]{1,5}|[a-z]|id|Id|no|nr|roll|reg)$/;

/** `ana_2026-03-01` is Ana's. The date stays where nothing else could tell people apart, as in `student_2026_03_01`. */
export const withoutDate = (stem: string, parseName: NameParser): string => {
  if (!DATE.test(stem)) {
    return stem;
  }
  const shorter = stem.replace(DATE, '').replace(/^[ _.-]+/, '');
  const { rest } = parseName(shorter);
  const namesNobody = personalPart(rest, '') === '' || KIND_OF_CONTESTANT.test(rest) || NUMBER_PREFIX.test(rest);
  return namesNobody ? stem : shorter;
};

const CYRILLIC_LOOKALIKES: Readonly<Record<string, string>> = { а: 'a', в: 'b', с: 'c' };
const MAX_NAME_LENGTH = 255;
const PREFIX = /^(problem|task|задача)(?=.)/;

/** Each way to split a name in two at a separator, as the part that may be a problem and the rest. */
const splitsOf = (stem: string): { part: string; rest: string; separator: string }[] =>
  [...stem.matchAll(/[\s_.-]+/g)].flatMap(({ 0: separator, index }) => {
    const before = stem.slice(0, index);
    const after = stem.slice(index + separator.length);
    return [
      { part: after, rest: before, separator },
      { part: before, rest: after, separator },
    ];
  });

export const nameParser = (problems: DiscoverOptions['problems']): NameParser => {
  const names = problems.map(({ id, title }) => ({ id, byId: problemKey(id), byTitle: problemKey(title) }));

  const byWord = (text: string): string[] => {
    const forms = [problemKey(text), problemKey(text).replace(PREFIX, '')].filter((form) => form !== '');
    const byId = names.filter((name) => forms.includes(name.byId));
    return (byId.length > 0 ? byId : names.filter((name) => forms.includes(name.byTitle))).map(({ id }) => id);
  };

  const byLetter = (text: string): string[] => {
    const typed = problemKey(text).replace(PREFIX, '');
    const letter = CYRILLIC_LOOKALIKES[typed] ?? typed;
    const problem = /^[a-z]$/.test(letter) ? problems[letter.charCodeAt(0) - 'a'.charCodeAt(0)] : undefined;
    return problem === undefined ? [] : [problem.id];
  };

  const search = (stem: string, match: (text: string) => string[]): ParsedName | undefined => {
    const isLetter = match === byLetter;
    const forms = formsWithoutAttempt(stem);
    const whole = forms.map(match).find((ids) => ids.length > 0);
    if (whole !== undefined) {
      return { problems: whole, rest: '', byLetter: isLetter };
    }
    // `Ana B`, `B. Petrov` and `team-b` are contestants.
    const mayBeLetter = (rest: string, separator: string): boolean =>
      /[_-]/.test(separator) && !KIND_OF_CONTESTANT.test(rest);
    const splits = forms
      .flatMap(splitsOf)
      .filter(({ part, rest, separator }) => (!isLetter || mayBeLetter(rest, separator)) && match(part).length > 0);
    const [best] = splits.toSorted((a, b) => b.part.length - a.part.length);
    if (best === undefined) {
      return undefined;
    }
    // If the rest names a problem too, as in `willows_potions`, both are returned.
    const ids = [best.part, best.rest].flatMap(match);
    return { problems: [...new Set(ids)], rest: best.rest, byLetter: isLetter };
  };

  const parse = (stem: string): ParsedName => {
    const found = stem.length > MAX_NAME_LENGTH ? undefined : (search(stem, byWord) ?? search(stem, byLetter));
    return found ?? { problems: [], rest: stem, byLetter: false };
  };

  const cache = new Map<string, ParsedName>();
  return (stem) => {
    const parsed = cache.get(stem) ?? parse(stem);
    cache.set(stem, parsed);
    return parsed;
  };
};
