import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { ZodMiniType } from 'zod/mini';
import type { GradedSubmission, GradeResults } from '../model/grade-results.js';
import { gradeResultsSchema } from '../model/grade-results.js';
import { isRanking } from '../scoreboard/rankings/index.js';
import { decodeText } from '../support/decode.js';
import { AssizeError } from '../support/errors.js';
import { isFile, isFolder, readBounded } from '../support/files.js';
import { printableLine, shorten } from '../support/text.js';
import { MIB } from '../support/units.js';
import { openResultsFile } from './results-file.js';

/** Just under the longest string that Node can hold. */
const MAX_RESULTS_BYTES = 500 * MIB;

/** Up to this size a file is quicker to use from memory. */
const SMALL_RESULTS_BYTES = 16 * MIB;

const NAME_IT = 'Name the results.json that `assize grade` wrote.';
const WRITE_IT = 'Copy it again, or run `assize grade` to write it anew.';

/** A folder stands for the results.json in it. */
export const resultsFileOf = (path: string): string => (isFolder(path) ? join(path, 'results.json') : path);

const damaged = (file: string, damage: string): AssizeError =>
  new AssizeError('usage', `${file} is damaged: ${damage}. ${WRITE_IT}`);

const parseJson = (text: string, file: string): unknown => {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const reason = /^\s*(\{|$)/.test(text)
      ? `is cut short or damaged: it is not whole JSON. ${WRITE_IT}`
      : `is not JSON. ${NAME_IT}`;
    throw new AssizeError('usage', `${file} ${reason}`, { cause });
  }
};

/** `at` is the place of `value` in the results. */
const checkFields = (file: string, schema: ZodMiniType, value: unknown, at: PropertyKey[] = []): void => {
  const path = schema.safeParse(value).error?.issues[0]?.path;
  if (path !== undefined) {
    const field = [...at, ...path].map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
    throw damaged(file, `${field.slice(1)} is missing or has a wrong value`);
  }
};

/** A report would drop such a submission, or give it to the wrong person, without a word. */
const findBrokenLink = ({ contestants, problems, submissions }: GradeResults): string | undefined => {
  const names = new Set(contestants.map(({ name }) => name));
  const ids = new Set(problems.map(({ id }) => id));
  if (names.size < contestants.length) {
    return 'two contestants have the same name';
  }
  const stray = submissions.findIndex(({ contestant, problem }) => !names.has(contestant) || !ids.has(problem));
  return stray === -1 ? undefined : `submissions[${stray}] names a contestant or a problem that is not listed`;
};

const findScoreboardMismatch = ({ contestants, problems, scoreboard }: GradeResults): string | undefined => {
  if (scoreboard === undefined) {
    return undefined;
  }
  const { rows } = scoreboard;
  const names = new Set(rows.map(({ name }) => name));
  const isMatch =
    rows.length === contestants.length &&
    contestants.every(({ name }) => names.has(name)) &&
    rows.every(({ cells }) => cells.length === problems.length);
  return isMatch ? undefined : 'the scoreboard does not have one row for each contestant and one cell for each problem';
};

const checkResults = (file: string, value: unknown): GradeResults => {
  const { schema, submissions } = (value ?? {}) as Record<string, unknown>;
  if (typeof schema === 'number' && schema > 1) {
    throw new AssizeError(
      'usage',
      `${file} has schema ${schema}, and this Assize reads schema 1. Update Assize to open it.`,
    );
  }
  if (schema === undefined || submissions === undefined) {
    throw new AssizeError('usage', `${file} does not hold grading results. ${NAME_IT}`);
  }
  checkFields(file, gradeResultsSchema, value);
  return value as GradeResults;
};

const readWhole = (file: string): GradeResults =>
  checkResults(file, parseJson(decodeText(readBounded(file, MAX_RESULTS_BYTES, 'usage')), file));

/** Undefined unless the file is laid out as `grade` wrote it. */
const readByLines = (file: string): GradeResults | undefined => {
  const checkSubmission = (value: unknown, index: number): GradedSubmission => {
    checkFields(file, gradeResultsSchema.shape.submissions.def.element, value, ['submissions', index]);
    return value as GradedSubmission;
  };
  try {
    const opened = openResultsFile(file, checkSubmission);
    return opened && { ...checkResults(file, opened.rest), submissions: opened.submissions };
  } catch (error) {
    // A file that was edited can be right and no longer have a submission on each line.
    if (error instanceof SyntaxError) {
      return undefined;
    }
    throw error;
  }
};

/** A file of more than `wholeBytes` is read a submission at a time, if it can be. */
const read = (path: string, wholeBytes: number): GradeResults => {
  const file = resultsFileOf(path);
  const isLarge = isFile(file) && statSync(file).size > wholeBytes;
  const results = (isLarge ? readByLines(file) : undefined) ?? readWhole(file);
  const damage = findBrokenLink(results) ?? findScoreboardMismatch(results);
  if (damage !== undefined) {
    throw damaged(file, damage);
  }
  const ranking = results.scoreboard?.ranking;
  if (ranking !== undefined && !isRanking(ranking)) {
    throw new AssizeError(
      'usage',
      `${file} is ranked by "${shorten(printableLine(ranking), 40)}", which this Assize does not know. Update Assize to open it.`,
    );
  }
  return results;
};

/**
 * Reads what `grade` saved: a results.json, or the folder that holds it. Fields that it does not know are kept. Of a file
 * over 500 MiB, a submission's `tests`, `groups`, `compileOutput` and `sources` stay on disk, and are read at each use.
 */
export const readResults = (path: string): GradeResults => read(path, MAX_RESULTS_BYTES);

/** Like `readResults`, in little memory whatever the file's size. For callers that do not change the results. */
export const openResults = (path: string): GradeResults => read(path, SMALL_RESULTS_BYTES);
