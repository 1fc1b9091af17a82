import { extname } from 'node:path';
import type { Language } from '../../languages/language.js';
import { type Source, sourceOfText, startsProgram } from '../../languages/source.js';
import { groupBy, sharedFolders } from './found.js';
import { isPlain, personalPart, withoutAttempt, withoutExtension } from './names.js';
import type { Place } from './place.js';

/** One of a contestant's source files. */
export interface Piece {
  path: string;
  text: string;
  place: Place;
  /** Undefined for a header. */
  language: Language | undefined;
  /** The problems that its path names. */
  problems: readonly string[];
  /** Whether the file's own name is among what names them. */
  isNamed: boolean;
}

export interface Program {
  start: Piece;
  helpers: Piece[];
}

// In these languages a file without `main` cannot be a whole program. Elsewhere any file can be run.
const NEEDS_MAIN = new Set(['.c', '.cpp', '.java', '.go', '.rs', '.kt', '.cs']);
const IMPORTS = /^[ \t]*(?:import|from|(?:pub )?mod|uses|#[ \t]*include)\b.*|\b(?:require\w*[ (]|from ['"]).*/gim;

const needsMain = ({ language }: Piece): boolean => NEEDS_MAIN.has(language?.extensions[0] ?? '');

/** The path as its author had it, without the `-1` that Canvas adds to a second upload. */
const ownParts = ({ place: { inside, upload } }: Piece): string[] =>
  upload === undefined
    ? inside
    : inside.map((part, at) => (at === 0 && inside.length === 1 ? part.replace(/-\d+(?=\.\w+$)/, '') : part));

const versionOf = ({ place }: Piece): number => Number(/-(\d+)\.\w+$/.exec(place.inside[0] ?? '')?.[1] ?? 0);

const stemOf = (piece: Piece): string => withoutExtension(ownParts(piece).at(-1) ?? '');

/** The names by which a file may refer to others. Java and its kin need no import for a neighbour. */
const findMentions = ({ path, text }: Piece): Set<string> => {
  const lines = /\.(java|kt|cs)$/i.test(path)
    ? text
    : (text.match(IMPORTS) ?? []).join('\n').replace(/ as \w+|<.*>/g, '');
  return new Set(lines.toLowerCase().match(/[\p{L}\d_-]+/gu));
};

const fits = (helper: Piece, start: Piece): boolean =>
  helper !== start &&
  !start.place.isLone &&
  (helper.language === undefined
    ? /\.(c|cc|cpp|cxx|c\+\+|pas|pp)$/i.test(start.path)
    : helper.language === start.language) &&
  (start.problems.length === 0 || helper.problems.every((id) => start.problems.includes(id)));

const closeness = (a: Piece, b: Piece): number => sharedFolders([a.path.split('/'), b.path.split('/')]).length;

/** Of several uploads of one helper, the one that came with `start`, or the last before it. */
const pickVersions = (helpers: readonly Piece[], start: Piece): Piece[] =>
  [...groupBy(helpers, (helper) => ownParts(helper).join('/')).values()].flatMap((versions) => {
    const sorted = versions.toSorted((a, b) => versionOf(a) - versionOf(b));
    return sorted.findLast((helper) => versionOf(helper) <= versionOf(start)) ?? sorted.slice(0, 1);
  });

/** Sorts one contestant's files into programs. A helper may serve several, or none. */
export const findPrograms = (pieces: readonly Piece[]): Program[] => {
  const mentions = new Map(pieces.map((piece) => [piece, findMentions(piece)]));
  const stems = new Map(pieces.map((piece) => [piece, stemOf(piece).toLowerCase()]));
  const uses = (user: Piece, used: Piece): boolean =>
    stems.get(user) !== stems.get(used) && mentions.get(user)?.has(stems.get(used) ?? '') === true;
  const mains = pieces.filter((piece) => piece.language !== undefined && startsProgram(piece));

  const isHelper = (piece: Piece): boolean => {
    if (piece.language === undefined || stems.get(piece) === '__init__') {
      return true;
    }
    const isMain = mains.includes(piece);
    if (piece.place.isLone || (isMain && needsMain(piece))) {
      return false;
    }
    if (
      pieces.some(
        (other) =>
          uses(other, piece) && fits(piece, other) && !(uses(piece, other) && (isMain || !mains.includes(other))),
      )
    ) {
      return true;
    }
    const base = withoutAttempt(stems.get(piece) ?? '');
    const near = isMain || isPlain(base) ? [] : mains.filter((main) => fits(piece, main));
    if (near.some((main) => withoutAttempt(stems.get(main) ?? '') === base || (main.isNamed && piece.isNamed))) {
      return false;
    }
    if (needsMain(piece)) {
      return near.length > 0;
    }
    // `bob.py`, which nothing imports, must not vanish into the `ana.py` beside it.
    const mayBePeople =
      !piece.place.isStated &&
      [piece, ...near].every((script) => personalPart(stemOf(script), piece.place.contestant) !== '');
    return near.length === 1 && !piece.isNamed && !near[0]?.isNamed && !mayBePeople;
  };

  const helpers = pieces.filter(isHelper);
  const starts = pieces.filter((piece) => !helpers.includes(piece));
  const nearest = new Map(
    helpers.map((helper) => {
      const fitting = starts.filter((start) => fits(helper, start));
      const distances = fitting.map((start) => closeness(helper, start));
      const best = Math.max(...distances);
      return [helper, fitting.filter((_, at) => distances[at] === best)];
    }),
  );
  return starts.map((start) => {
    const offered = pickVersions(
      helpers.filter((helper) => nearest.get(helper)?.includes(start)),
      start,
    );
    // A helper among several different programs goes only to those that refer to it.
    const base = withoutAttempt(stems.get(start) ?? '');
    const isOnlyFor = (helper: Piece): boolean =>
      nearest.get(helper)?.every((other) => withoutAttempt(stems.get(other) ?? '') === base) === true;
    const taken = new Set([
      start,
      ...offered.filter((helper) => isOnlyFor(helper) || stems.get(helper) === '__init__'),
    ]);
    for (const user of taken) {
      for (const helper of offered.filter((other) => uses(user, other))) {
        taken.add(helper);
      }
    }
    return { start, helpers: offered.filter((helper) => taken.has(helper)) };
  });
};

export const sourceOfProgram = ({ start, helpers }: Program, name: string, language: Language): Source => {
  if (helpers.length === 0) {
    return { ...sourceOfText(`main${extname(start.path)}`, start.text, [language], language.id), name };
  }
  const pieces = [start, ...helpers];
  const depth = sharedFolders(pieces.map(ownParts)).length;
  const files = pieces.map((piece) => ({ path: ownParts(piece).slice(depth).join('/'), text: piece.text }));
  return { name, language: language.id, files };
};
