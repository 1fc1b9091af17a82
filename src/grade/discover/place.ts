import type { Found } from './found.js';
import { isGeneric, type ReadName, withoutExtension, withoutZip } from './names.js';

/** What a path says about whose file it is. */
export interface Place {
  contestant: string;
  /** The problems named on the way to the contestant, or together with them. */
  problems: string[];
  /** The problems named by a wrapper folder, for files that name none. */
  hinted?: string[];
  /** The path within the contestant's own space, ending in the file's name. */
  inside: string[];
  /** The file itself is named for the contestant, so it is a whole program. */
  isLone?: boolean;
  /** A platform or `--pattern` said who it is, so folders further in are not people. */
  isStated?: boolean;
  /** A platform's id for the person, and where that id is unique. */
  account?: { id: string; scope: string };
  /** Canvas's number for the upload, which grows with time. */
  upload?: number;
  /** Why the file cannot be judged, though its owner is known. */
  refusal?: string;
}

export interface Placed {
  file: Found;
  place: Place | undefined;
}

const MOODLE = /^(.+?)_(\d+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?$/i;
const CANVAS = /^(.+?)(?:_late)?_(\d+)_(\d+)_(?![\d_-]+\.zip$)(.+)$/i;
export const CLASSROOM = /^(.+)-submissions$/i;

const problemsIn = (folders: readonly string[], readName: ReadName): string[] =>
  folders
    .map((name) => readName(withoutZip(name)))
    .flatMap(({ problems, byLetter, rest }) => (byLetter && rest !== '' ? [] : problems));

/** Moodle's and Canvas's names are plain at any depth. */
const placeDownload = (parts: readonly string[], readName: ReadName): Place | undefined => {
  for (const [at, part] of parts.entries()) {
    const [above, below] = [parts.slice(0, at), parts.slice(at + 1)];
    const moodle = MOODLE.exec(part);
    const canvas = below.length === 0 || /\.zip$/i.test(part) ? CANVAS.exec(part) : null;
    const [, contestant, id] = moodle ?? canvas ?? [];
    if (contestant !== undefined && id !== undefined) {
      const own = moodle === null ? canvas?.[4] : moodle[3];
      return {
        contestant,
        problems: problemsIn(above, readName),
        inside: own ? [own, ...below] : below,
        isStated: true,
        // Moodle numbers people anew for each assignment.
        account: { id, scope: moodle === null ? '' : above.join('/') },
        ...(moodle === null && { upload: Number(canvas?.[3]) }),
      };
    }
  }
  return undefined;
};

/** GitHub Classroom's `<assignment>-submissions/<assignment>-<user>/`. */
const placeRepository = (parts: readonly string[], readName: ReadName): Place | undefined => {
  const at = parts.findIndex((part) => CLASSROOM.test(withoutZip(part)));
  const assignment = CLASSROOM.exec(withoutZip(parts[at] ?? ''))?.[1];
  const [repository = '', ...inside] = parts.slice(at + 1);
  if (assignment === undefined || inside.length === 0) {
    return undefined;
  }
  const contestant = repository.slice(assignment.length + 1);
  return contestant !== '' && repository.toLowerCase().startsWith(`${assignment.toLowerCase()}-`)
    ? { contestant, problems: problemsIn([assignment], readName), inside, isStated: true }
    : undefined;
};

/** `rootName` is that of the graded folder itself, which may be Classroom's. */
export const placeByPlatform = (parts: readonly string[], rootName: string, readName: ReadName): Place | undefined =>
  placeDownload(parts, readName) ?? placeRepository(parts, readName) ?? placeRepository([rootName, ...parts], readName);

export const stemsOf = (parts: readonly string[]): string[] =>
  parts.map((part, at) => (at === parts.length - 1 ? withoutExtension(part) : withoutZip(part)));

/** The first name on the path that is not a problem's is the contestant's. */
export const placeByNames = (parts: readonly string[], readName: ReadName, isSingle: boolean): Place | undefined => {
  const [stem, ...stemsBelow] = stemsOf(parts);
  if (stem === undefined || stem === '' || isGeneric(stem)) {
    return undefined;
  }
  const isLone = parts.length === 1;
  const inside = isLone ? [...parts] : parts.slice(1);
  const { problems, rest, byLetter } = readName(stem);
  const whole: Place = { contestant: stem, problems: [], inside, isLone };
  if (problems.length > 0 && rest === '') {
    const below = placeByNames(parts.slice(1), readName, isSingle);
    if (below !== undefined && !(byLetter && readName(below.contestant).rest === '')) {
      return { ...below, problems: [...problems, ...below.problems] };
    }
    // `a1` may be a person, where nobody else is named.
    return byLetter && (isSingle || !isLone) ? whole : undefined;
  }
  if (byLetter && problemsIn(stemsBelow, readName).length > 0) {
    return whole;
  }
  return isGeneric(rest) ? undefined : { ...whole, contestant: rest, problems };
};
