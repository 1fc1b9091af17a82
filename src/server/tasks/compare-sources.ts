// Finds the similar sources among the submissions that count in a contest.
import { loadProblem } from '../../formats/load.js';
import { loadUpload } from '../../formats/upload.js';
import { handoutsOf } from '../../grade/starter-code.js';
import { loadConfig } from '../../languages/config.js';
import { languageById } from '../../languages/detect.js';
import type { Language } from '../../languages/language.js';
import type { SourceFile } from '../../languages/source-file.js';
import { isOutputs } from '../../model/submission.js';
import { byScore, findSimilar } from '../../similarity/find-similar.js';
import { messageOf } from '../../support/errors.js';
import { required } from '../../support/required.js';
import { counted } from '../../support/units.js';
import { type ReadOnlyDatabase, withReadOnlyDatabase } from '../db/read-only.js';
import { type CountedSubmission, readCountedWork, withContents } from '../services/downloads/counted-work.js';
import { type PairSide, type StoredPair, writeComparison } from '../services/similar/comparison-file.js';
import { SKELETONS } from '../services/skeletons.js';
import type { PackageSource } from './check-package.js';
import { defineTask } from './process/child.js';

export interface ComparedProblem {
  id: string;
  /** Where its starter code is. A problem that cannot be read again has the code itself. */
  source: PackageSource | SourceFile[];
}

export interface CompareRequest {
  data: string;
  config: string | undefined;
  contest: string;
  problems: ComparedProblem[];
  /** The file to write. */
  path: string;
}

/** Counts the submissions that have been read. */
export interface CompareProgress {
  done: number;
  total: number;
}

const PROGRESS_MS = 500;

const EDITOR_STARTERS = [...SKELETONS].map(([path, text]) => ({ path, text }));

/** Reads the package, but makes none of its tests. */
const readHandouts = async ({ source }: ComparedProblem, languages: readonly Language[]): Promise<SourceFile[]> =>
  Array.isArray(source)
    ? source
    : handoutsOf(await ('path' in source ? loadProblem(source.path, source.options) : loadUpload(source)), languages);

const compareProblem = async (
  db: ReadOnlyDatabase,
  problem: ComparedProblem,
  submissions: readonly CountedSubmission[],
  languages: readonly Language[],
  onProgress: () => void,
): Promise<{ pairs: StoredPair[]; notes: string[] }> => {
  const notes: string[] = [];
  const handouts = await readHandouts(problem, languages).catch((error: unknown) => {
    notes.push(`${problem.id}: Its starter code could not be read, and may be among the matches. ${messageOf(error)}`);
    return [];
  });
  const sources = [];
  const sides = new Map<string, PairSide>();
  for await (const { id, userId, contestant, filename, source, language } of withContents(db, submissions)) {
    sources.push({
      contestant,
      file: String(id),
      language: languageById(languages, language),
      files: [{ path: filename, text: source }],
    });
    sides.set(String(id), { contestant, submission: id, userId });
  }
  const starter = [...EDITOR_STARTERS, ...handouts];
  const found = await findSimilar({ problem: problem.id, sources, starter, onProgress });
  const sideOf = (file: string): PairSide => required(sides.get(file), `submission ${file}`);
  return {
    pairs: found.pairs.map(({ score, fileA, fileB, matches }) => ({
      problem: problem.id,
      score,
      a: sideOf(fileA),
      b: sideOf(fileB),
      matches,
    })),
    notes: [...notes, ...found.notes],
  };
};

await defineTask<CompareRequest, void, CompareProgress>(({ data, config, contest, problems, path }, report) =>
  withReadOnlyDatabase(data, async (db) => {
    const startedAt = Date.now();
    const { languages } = await loadConfig(config);
    const programs = (await readCountedWork(db, contest, problems)).submissions.filter((row) => !isOutputs(row));
    const known = programs.filter(({ language }) => languages.some(({ id }) => id === language));
    const unknown = programs.length - known.length;
    const notes =
      unknown === 0 ? [] : [`Left out: ${counted(unknown, 'submission')} in a language that the site no longer has.`];
    const pairs: StoredPair[] = [];
    let done = 0;
    let reportedAt = Number.NEGATIVE_INFINITY;
    const onRead = (): void => {
      done++;
      if (performance.now() - reportedAt > PROGRESS_MS) {
        reportedAt = performance.now();
        report({ done, total: known.length });
      }
    };
    for (const problem of problems) {
      const own = known.filter((row) => row.problem === problem.id);
      if (own.length > 0) {
        const found = await compareProblem(db, problem, own, languages, onRead);
        pairs.push(...found.pairs);
        notes.push(...found.notes);
      }
    }
    writeComparison(path, { startedAt, compared: known.length, notes }, pairs.sort(byScore));
  }),
);
