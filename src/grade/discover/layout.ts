import type { IntakeOptions } from '../intake.js';
import { type Found, groupBy, sharedFolders } from './found.js';
import { fold, isGeneric, type ReadName, withoutZip } from './names.js';
import { patternPlacer } from './pattern.js';
import { CLASSROOM, type Place, type Placed, placeByNames, placeByPlatform, stemsOf } from './place.js';

export interface Layout {
  options: IntakeOptions;
  /** The name of the graded folder or zip. */
  rootName: string;
  readName: ReadName;
  isSource: (path: string) => boolean;
}

type Placer = (parts: readonly string[]) => Place | undefined;

/** A folder is placed as a nameless file in it would be. */
const partsOf = ({ path, isFolder }: Found): string[] => [...path.split('/'), ...(isFolder ? [''] : [])];

const countPeople = (places: readonly (Place | undefined)[]): number =>
  new Set(places.flatMap((place) => (place === undefined ? [] : fold(place.contestant)))).size;

/** The folders around all the work. A stray note beside them does not count. */
const findOuterFolders = (files: readonly Found[], { isSource }: Layout): string[] => {
  const work = files.filter((file) => !file.isClutter);
  const sources = work.filter(({ path }) => isSource(path));
  const folders = sharedFolders((sources.length > 0 ? sources : work).map(partsOf));
  const paths = work.map(partsOf);
  const end = folders.findIndex((name, at) => paths.some((parts) => parts.length > at + 1 && parts[at] !== name));
  // What stands beside the top folder may be tests or notes. Further in, it is another contestant.
  return end === -1 ? folders : folders.slice(0, Math.max(end, 1));
};

/** In `ana/A.cpp` the letter is a problem, not a person in a wrapper called `ana`. */
const isLetter = ({ contestant, inside, isLone }: Place, { readName }: Layout): boolean =>
  /^\p{L}\d?$/u.test(contestant) &&
  (isLone === true ||
    (readName(contestant).rest === '' && stemsOf(inside).every((stem) => readName(stem).problems.length === 0)));

/** How many of the outer folders only wrap the class, and are not a lone contestant's or a problem's. */
const countWrappers = (outer: readonly string[], files: readonly Found[], layout: Layout, place: Placer): number => {
  const paths = files.filter((file) => !file.isClutter).map(partsOf);
  const depth = outer.findIndex((name, at) => {
    const within = paths.filter((parts) => parts[at] === name);
    const sources = within.filter((parts) => layout.isSource(parts.at(-1) ?? ''));
    const places = (sources.length > 0 ? sources : within)
      .map((parts) => place(parts.slice(at + 1)))
      .map((found) => (found && isLetter(found, layout) ? undefined : found));
    const [people, unnamed] = [countPeople(places), places.filter((found) => found === undefined).length];
    const hasNeighbours = paths.some((parts) => parts.length > at + 1 && parts[at] !== name);
    // Beside another folder, a few bare files are more likely one person's than a class's.
    const isBare = places.every((found) => found?.isLone !== false && !found?.problems.length);
    const isWrapper = people > Math.max(unnamed, hasNeighbours ? (isBare ? 3 : 1) : 0);
    const { problems, rest } = layout.readName(withoutZip(name));
    const isProblem = problems.length > 0 && (rest === '' || people < 2);
    return !CLASSROOM.test(withoutZip(name)) && (isProblem || !isWrapper);
  });
  return depth === -1 ? outer.length : depth;
};

const under =
  (wrappers: readonly string[], place: Placer): Placer =>
  (parts) =>
    parts.length > wrappers.length && wrappers.every((name, at) => parts[at] === name)
      ? place(parts.slice(wrappers.length))
      : undefined;

const choosePlacer = (files: readonly Found[], layout: Layout): Placer => {
  const { options, readName, rootName } = layout;
  const outer = findOuterFolders(files, layout);
  if (options.pattern !== undefined) {
    const byPattern = patternPlacer(options.pattern, readName);
    const sources = files.filter(({ path, isClutter }) => !isClutter && layout.isSource(path)).map(partsOf);
    const placers = [...outer, ''].map((_, depth) => under(outer.slice(0, depth), byPattern));
    const counts = placers.map((place) => countPeople(sources.map(place).filter((found) => !found?.refusal)));
    return placers[counts.indexOf(Math.max(...counts))] ?? byPattern;
  }
  const byNames: Placer = (parts) => placeByNames(parts, readName, options.problems.length === 1);
  const wrappers = outer.slice(0, countWrappers(outer, files, layout, byNames));
  const inWrapper = under(wrappers, byNames);
  // A wrapper like `willows-2026` says what the files in it are for, unless they say so themselves.
  const hinted = wrappers
    .map((name) => readName(withoutZip(name)))
    .flatMap((naming) => (naming.byLetter ? [] : naming.problems));
  return (parts) => {
    const place = placeByPlatform(parts, rootName, readName) ?? inWrapper(parts);
    return place && { ...place, hinted };
  };
};

/** `statement.pdf` is nobody's, but `ana.rar` and `ana_willows.pdf` are Ana's. */
const isOwnerClear = ({ path, isClutter }: Found, place: Place, { isSource }: Layout): boolean => {
  if (isClutter) {
    return !place.isLone && (place.inside.length > 1 || place.inside[0] !== '');
  }
  const isNamed = place.problems.length > 0 || /\.(zip|rar|7z|tar|tgz|gz)$/i.test(path);
  return !place.isLone || isSource(path) || (isNamed && !/\.(in|out|ans)$/i.test(path));
};

/** Finds `potions/ana.cpp` beside `willows/ana.cpp`, and `ana_potions.cpp` beside `ana_willows.cpp`. */
const markOtherProblems = (placed: readonly Placed[]): Placed[] => {
  const named = placed.flatMap(({ file, place }) => (place?.problems.length && !place.isStated ? { file, place } : []));
  const inFileName = ({ place }: { place: Place }): boolean =>
    place.isLone === true && stemsOf(place.inside)[0] !== place.contestant;
  const byFile = new Set(named.filter(inFileName).map(({ place }) => fold(place.contestant)));
  const byFolder = new Set(named.filter((item) => !inFileName(item)).map(({ place }) => fold(place.contestant)));
  const ownerInside = (place: Place): string => stemsOf(place.inside)[0] ?? '';
  const open = placed.flatMap(({ place }) => (place?.problems.length === 0 && !place.isStated ? place : []));
  const problemFolders = groupBy(
    open.filter((place) => !place.isLone && byFolder.has(fold(ownerInside(place)))),
    ({ contestant }) => contestant,
  );
  return placed.map(({ file, place }) => {
    if (place === undefined || place.isStated || place.problems.length > 0) {
      return { file, place };
    }
    const [, before = '', after] = /^(.+)_([^_]+)$/.exec(place.contestant) ?? [];
    const [contestant, other] = place.isLone
      ? [byFile.has(fold(before)) ? before : '', after]
      : [problemFolders.has(place.contestant) ? ownerInside(place) : '', place.contestant];
    const refusal = `It seems to be for "${other}", which is none of the problems. Add it with --problem, or use --pattern.`;
    return { file, place: contestant === '' || isGeneric(contestant) ? place : { ...place, contestant, refusal } };
  });
};

/** Works out whose each file is. */
export const placeFiles = (files: readonly Found[], layout: Layout): Placed[] => {
  const placer = choosePlacer(files, layout);
  return markOtherProblems(
    files.map((file) => {
      const place = /(^|\/)__macosx$/i.test(file.path) ? undefined : placer(partsOf(file));
      return { file, place: place && isOwnerClear(file, place, layout) ? place : undefined };
    }),
  );
};
