import { join } from 'node:path';
import type { GradeResults } from '../model/grade-results.js';
import { gradeResultsSchema } from '../model/grade-results.js';
import { isRanking } from '../scoreboard/rankings/index.js';
import { decodeText } from '../support/decode.js';
import { AssizeError } from '../support/errors.js';
import { isFolder, readBounded } from '../support/files.js';
import { printableLine, shorten } from '../support/text.js';
import { MIB } from '../support/units.js';

/** Just under the longest string that Node can hold. */
const MAX_RESULTS_BYTES = 500 * MIB;

const NAME_IT = 'Name the results.json that `assize grade` wrote.';
const WRITE_IT = 'Copy it again, or run `assize grade` to write it anew.';

/** A folder stands for the results.json in it. */
export const resultsFileOf = (path: string): string => (isFolder(path) ? join(path, 'results.json') : path);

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

const findWrongField = (value: unknown): string | undefined => {
  const path = gradeResultsSchema.safeParse(value).error?.issues[0]?.path;
  const field = path?.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  return field && `${field.slice(1)} is missing or has a wrong value`;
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

/** Reads what `grade` saved: a results.json, or the folder that holds it. Fields that it does not know are kept. */
export const readResults = (path: string): GradeResults => {
  const file = resultsFileOf(path);
  const value = parseJson(decodeText(readBounded(file, MAX_RESULTS_BYTES, 'usage')), file);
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
  const results = value as GradeResults;
  const damage = findWrongField(value) ?? findBrokenLink(results) ?? findScoreboardMismatch(results);
  if (damage !== undefined) {
    throw new AssizeError('usage', `${file} is damaged: ${damage}. ${WRITE_IT}`);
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
