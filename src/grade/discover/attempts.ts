import { compareNames } from '../../support/text.js';
import type { Entry, Intake, IntakeOptions } from '../intake.js';
import { sharedFolders } from './found.js';
import { fold, isPlain, personalPart, type ReadName } from './names.js';
import { type Place, stemsOf } from './place.js';
import { findPrograms, type Piece, type Program, sourceOfProgram } from './programs.js';

/** The problems that a path names. A word outweighs a letter within a longer name, as in `plan_b`. */
export const readProblems = (place: Place, readName: ReadName): Pick<Piece, 'problems' | 'isNamed'> => {
  const namings = place.isLone ? [] : stemsOf(place.inside).map(readName);
  const firm = [...place.problems, ...namings.flatMap(({ problems, byLetter }) => (byLetter ? [] : problems))];
  const letters = namings.filter(({ byLetter }) => byLetter);
  const whole = letters.filter(({ rest }) => rest === '');
  const weak = (whole.length > 0 ? whole : letters).flatMap(({ problems }) => problems);
  const problems = [...new Set(firm.length > 0 ? firm : weak)];
  return { problems, isNamed: namings.at(-1)?.problems.some((id) => problems.includes(id)) ?? false };
};

const namedBy = ({ start, helpers }: Program): readonly string[] =>
  start.problems.length > 0 ? start.problems : [...new Set(helpers.flatMap(({ problems }) => problems))];

const hasStem = ({ start }: Program, stem: RegExp): boolean =>
  stemsOf(start.place.inside).some((name) => stem.test(name));

/** The problem's id, or why there is none. */
const chooseProblem = (program: Program, all: readonly Program[], ids: readonly string[]): { id: string } | string => {
  const { place } = program.start;
  const named = namedBy(program);
  const [id, other] = named.length > 0 ? named : ids.length === 1 ? ids : (place.hinted ?? []);
  if (id === undefined) {
    return `Cannot tell which problem it is for. Name it after one (${ids.join(', ')}), or use --pattern.`;
  }
  if (other !== undefined) {
    return `Its path names both ${id} and ${other}. Rename or move it so that it names one.`;
  }
  if (hasStem(program, /^в$/i) && all.some((sibling) => hasStem(sibling, /^б$/i))) {
    return 'Beside Б, the Cyrillic В may mean the second problem or the third. Name it with a Latin letter.';
  }
  const isOpen = named.length === 0 && !place.isLone && !stemsOf(place.inside).every(isPlain);
  const right = isOpen ? all.find((sibling) => namedBy(sibling).includes(id)) : undefined;
  return right === undefined
    ? { id }
    : `It is not named for ${id}, and another file is. To have it judged too, name it like ${id}2.`;
};

/** The first name on a program's path that could be a person's, or else nothing. */
const personOf = ({ start: { place } }: Program, readName: ReadName): string => {
  const stems = place.isStated || place.isLone ? [] : stemsOf(place.inside);
  const names = stems.map((stem, at) => {
    const { rest } = readName(stem);
    // `ana_willows` may name a person, but `willows_sorted` describes the work.
    const name = stem.startsWith(rest) ? personalPart(rest, place.contestant) : '';
    // Numbered files are attempts. Numbered folders, like `team1` and `team2`, may be people.
    return name !== '' && at < stems.length - 1 ? fold(rest) : name;
  });
  return names.find((name) => name !== '') ?? '';
};

/** `7a/ana.cpp` and `7a/bob.cpp`, or `7a/ana/` and `7a/bob/`, must not pass for two attempts by one person. */
const findOtherPeople = (programs: readonly Program[], readName: ReadName): Program[] => {
  const named = programs.filter((program) => personOf(program, readName) !== '');
  return new Set(named.map((program) => personOf(program, readName))).size > 1 ? named : [];
};

// A reason is shown in feedback, so it names no other file: that may be someone else's.
const SEVERAL_PEOPLE =
  "The names in its folder may be several people or one person's attempts. Say which with --pattern, like '*/{contestant}' for people or '{contestant}/**' for attempts.";

/** By upload, then by the numbers in the names, then by the names. */
const orderOf = ({ start: { place, path } }: Program): string => {
  const names = stemsOf(place.inside).join('/').toLowerCase();
  const numbers = (place.isLone ? names.replace(place.contestant.toLowerCase(), '') : names).match(/\d+/g) ?? [];
  return [place.upload ?? 0, numbers.join(' '), names, path].join('\x01');
};

/** A program of several files goes by its folder, if it has that to itself. */
const fileOf = ({ start, helpers }: Program, all: readonly Program[]): string => {
  const folders = sharedFolders([start, ...helpers].map(({ path }) => path.split('/')));
  const folder = folders.join('/');
  const isOwn = folders.length > 0 && start.path.split('/').at(-1) === start.place.inside.at(-1);
  const isShared = all.some((other) => other.start !== start && other.start.path.startsWith(`${folder}/`));
  return helpers.length > 0 && isOwn && !isShared ? folder : start.path;
};

/** Turns one contestant's source files into attempts at problems. */
export const findAttempts = (
  contestant: string,
  pieces: readonly Piece[],
  options: IntakeOptions,
  readName: ReadName,
): Intake => {
  const ids = options.problems.map(({ id }) => id);
  const programs = findPrograms(pieces).sort((a, b) => compareNames(orderOf(a), orderOf(b)));
  const choices = new Map(programs.map((program) => [program, chooseProblem(program, programs, ids)]));
  const reasons = new Map<Piece, string>();
  const judged = new Set<Piece>();
  const refuse = ({ start, helpers }: Program, reason: string): void => {
    for (const piece of [start, ...helpers]) {
      reasons.set(piece, reason);
    }
  };
  for (const [program, choice] of choices) {
    if (typeof choice === 'string') {
      refuse(program, choice);
    }
  }
  const entries = ids.flatMap((problem) => {
    const attempts = programs.filter((program) => {
      const choice = choices.get(program);
      return typeof choice === 'object' && choice.id === problem;
    });
    const unclear = findOtherPeople(attempts, readName);
    return attempts.flatMap((program): Entry[] => {
      const { start, helpers } = program;
      if (unclear.includes(program) || start.language === undefined) {
        refuse(program, SEVERAL_PEOPLE);
        return [];
      }
      for (const piece of [start, ...helpers]) {
        judged.add(piece);
      }
      const file = fileOf(program, programs);
      return [{ contestant, problem, file, source: sourceOfProgram(program, file, start.language) }];
    });
  });
  const unused = 'It starts no program, and none uses it. Put it in one folder with the program that needs it.';
  const ignored = pieces
    .filter((piece) => !judged.has(piece))
    .map((piece) => ({ file: piece.path, reason: reasons.get(piece) ?? unused, contestant }));
  return { entries, ignored };
};
