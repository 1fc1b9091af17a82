import type { Language } from '../../languages/language.js';
import { startsProgram } from '../../languages/submission.js';
import type { Submission, SubmissionFile } from '../../model/submission.js';
import { groupBy } from '../../support/group-by.js';
import { required } from '../../support/required.js';
import { sharedFolders } from './listed-file.js';
import { isGenericAttempt, personalPart, withoutAttempt, withoutExtension } from './names.js';
import type { PathInfo } from './path-info.js';

/** One of a contestant's source files. */
export interface SubmittedFile {
  path: string;
  bytes: Buffer;
  text: string;
  info: PathInfo;
  /** Undefined for a header. */
  language: Language | undefined;
  /** The problems that its path names. */
  problems: readonly string[];
  /** Whether the file's own name, and not only a folder's, names one of those problems. */
  isNamedForProblem: boolean;
}

export interface Program {
  entryFile: SubmittedFile;
  /** Its other files, such as headers and imported modules. */
  helpers: SubmittedFile[];
}

// In these languages a file without `main` cannot be a whole program. Elsewhere any file can be run.
const NEEDS_MAIN = new Set(['.c', '.cpp', '.java', '.go', '.rs', '.kt', '.cs']);
const IMPORTS = /^[ \t]*(?:import|from|(?:pub )?mod|uses|#[ \t]*include)\b.*|\b(?:require\w*[ (]|from ['"]).*/gim;

const needsMain = ({ language }: SubmittedFile): boolean => NEEDS_MAIN.has(language?.extensions[0] ?? '');

/** The path as its author had it, without the `-1` that Canvas adds to a second upload. */
const originalPath = ({ info: { innerPath, uploadNumber } }: SubmittedFile): string[] =>
  uploadNumber === undefined
    ? innerPath
    : innerPath.map((part, at) => (at === 0 && innerPath.length === 1 ? part.replace(/-\d+(?=\.\w+$)/, '') : part));

const versionOf = ({ info }: SubmittedFile): number => Number(/-(\d+)\.\w+$/.exec(info.innerPath[0] ?? '')?.[1] ?? 0);

const stemOf = (file: SubmittedFile): string => withoutExtension(originalPath(file).at(-1) ?? '');

/** The names by which a file may refer to others. Java, Kotlin and C# need no import for a file beside them. */
const findMentions = ({ path, text }: SubmittedFile): Set<string> => {
  const lines = /\.(java|kt|cs)$/i.test(path)
    ? text
    : (text.match(IMPORTS) ?? []).join('\n').replace(/ as \w+|<.*>/g, '');
  return new Set(lines.toLowerCase().match(/[\p{L}\d_-]+/gu));
};

const canHelp = (helper: SubmittedFile, entryFile: SubmittedFile): boolean =>
  helper !== entryFile &&
  !entryFile.info.isSingleFile &&
  (helper.language === undefined
    ? /\.(c|cc|cpp|cxx|c\+\+|pas|pp)$/i.test(entryFile.path)
    : helper.language === entryFile.language) &&
  (entryFile.problems.length === 0 || helper.problems.every((id) => entryFile.problems.includes(id)));

const sharedDepth = (a: SubmittedFile, b: SubmittedFile): number =>
  sharedFolders([a.path.split('/'), b.path.split('/')]).length;

/** Of several uploads of one helper, the one that came with `entryFile`, or the last before it. */
const pickVersions = (helpers: readonly SubmittedFile[], entryFile: SubmittedFile): SubmittedFile[] =>
  [...groupBy(helpers, (helper) => originalPath(helper).join('/')).values()].flatMap((versions) => {
    const sorted = versions.toSorted((a, b) => versionOf(a) - versionOf(b));
    return sorted.findLast((helper) => versionOf(helper) <= versionOf(entryFile)) ?? sorted.slice(0, 1);
  });

/** Groups one contestant's files into programs. A helper may serve several, or none. */
export const findPrograms = (files: readonly SubmittedFile[]): Program[] => {
  const mentions = new Map(files.map((file) => [file, findMentions(file)]));
  const stems = new Map(files.map((file) => [file, stemOf(file).toLowerCase()]));
  const lowerStemOf = (file: SubmittedFile): string => required(stems.get(file), "a file's stem");
  const uses = (user: SubmittedFile, used: SubmittedFile): boolean =>
    lowerStemOf(user) !== lowerStemOf(used) && mentions.get(user)?.has(lowerStemOf(used)) === true;
  const mains = files.filter((file) => file.language !== undefined && startsProgram(file));

  const isHelper = (file: SubmittedFile): boolean => {
    if (file.language === undefined || lowerStemOf(file) === '__init__') {
      return true;
    }
    const isMain = mains.includes(file);
    if (file.info.isSingleFile || (isMain && needsMain(file))) {
      return false;
    }
    // Of two files that use each other, one is a helper only if the other has a main function and it has none.
    const helps = (other: SubmittedFile): boolean =>
      uses(other, file) && canHelp(file, other) && (!uses(file, other) || (!isMain && mains.includes(other)));
    if (files.some(helps)) {
      return true;
    }
    const base = withoutAttempt(lowerStemOf(file));
    const nearbyMains = isMain || isGenericAttempt(base) ? [] : mains.filter((main) => canHelp(file, main));
    const isOtherAttempt = (main: SubmittedFile): boolean =>
      withoutAttempt(lowerStemOf(main)) === base || (main.isNamedForProblem && file.isNamedForProblem);
    if (nearbyMains.some(isOtherAttempt)) {
      return false;
    }
    if (needsMain(file)) {
      return nearbyMains.length > 0;
    }
    // `bob.py`, which nothing imports, must not become a helper of the `ana.py` beside it.
    const mayBePeople =
      !file.info.isExplicit &&
      [file, ...nearbyMains].every((script) => personalPart(stemOf(script), file.info.contestant) !== '');
    return nearbyMains.length === 1 && !file.isNamedForProblem && !nearbyMains[0]?.isNamedForProblem && !mayBePeople;
  };

  const helpers = files.filter(isHelper);
  const entryFiles = files.filter((file) => !helpers.includes(file));
  const nearestEntryFiles = new Map(
    helpers.map((helper) => {
      const fitting = entryFiles.filter((entryFile) => canHelp(helper, entryFile));
      const depths = fitting.map((entryFile) => sharedDepth(helper, entryFile));
      const best = Math.max(...depths);
      return [helper, fitting.filter((_, at) => depths[at] === best)];
    }),
  );
  return entryFiles.map((entryFile) => {
    const nearbyHelpers = pickVersions(
      helpers.filter((helper) => nearestEntryFiles.get(helper)?.includes(entryFile)),
      entryFile,
    );
    // A helper among several different programs goes only to those that refer to it.
    const base = withoutAttempt(lowerStemOf(entryFile));
    const isOnlyFor = (helper: SubmittedFile): boolean =>
      nearestEntryFiles.get(helper)?.every((other) => withoutAttempt(lowerStemOf(other)) === base) === true;
    const included = new Set([
      entryFile,
      ...nearbyHelpers.filter((helper) => isOnlyFor(helper) || lowerStemOf(helper) === '__init__'),
    ]);
    for (const user of included) {
      for (const helper of nearbyHelpers.filter((other) => uses(user, other))) {
        included.add(helper);
      }
    }
    return { entryFile, helpers: nearbyHelpers.filter((helper) => included.has(helper)) };
  });
};

export const submissionOfProgram = ({ entryFile, helpers }: Program, language: Language): Submission => {
  const depth = sharedFolders([entryFile, ...helpers].map(originalPath)).length;
  const fileOf = (file: SubmittedFile): SubmissionFile => ({
    name: originalPath(file).slice(depth).join('/'),
    content: file.bytes,
  });
  return { language: language.id, files: [fileOf(entryFile), ...helpers.map(fileOf)] };
};
