// `grade` writes results.json with each submission on a line of its own. It is ordinary JSON, but a file of any size
// can then be written and read a submission at a time.
import { openSync } from 'node:fs';
import type { GradedSubmission, GradeResults } from '../model/grade-results.js';
import { fileError } from '../support/errors.js';
import { writeLinesAtomically } from '../support/files.js';
import { JsonLinesFile, type Line } from '../support/json-lines.js';
import { MIB } from '../support/units.js';

const END_OF_FIRST_LINE = ',"submissions":[';
const LAST_LINE = ']}';
const MAX_LINE_BYTES = 256 * MIB;

type WithoutSubmissions = Omit<GradeResults, 'submissions'>;

function* linesOf(rest: WithoutSubmissions, submissions: Iterable<GradedSubmission>): Generator<string> {
  let previous = `${JSON.stringify(rest).slice(0, -1)}${END_OF_FIRST_LINE}`;
  let separator = '';
  for (const submission of submissions) {
    yield previous + separator;
    previous = JSON.stringify(submission);
    separator = ',';
  }
  yield previous;
  yield LAST_LINE;
}

export const writeResults = (path: string, rest: WithoutSubmissions, submissions: Iterable<GradedSubmission>): void =>
  writeLinesAtomically(path, linesOf(rest, submissions));

/** The fields that make up nearly all of a submission's size. */
const LARGE_FIELDS = ['compileOutput', 'groups', 'tests', 'sources'] as const;

const places = new WeakMap<object, { file: JsonLinesFile; line: Line }>();

/** All submissions share these getters, which keeps each of them small. */
const LARGE_FIELD_GETTERS: PropertyDescriptorMap = Object.fromEntries(
  LARGE_FIELDS.map((field) => [
    field,
    {
      enumerable: true,
      get(this: object): unknown {
        const place = places.get(this);
        return (place?.file.read(place.line) as GradedSubmission | undefined)?.[field];
      },
    },
  ]),
);

type LargeField = (typeof LARGE_FIELDS)[number];

export const withoutLargeFields = <Whole extends Record<LargeField, unknown>>({
  compileOutput,
  groups,
  tests,
  sources,
  ...small
}: Whole): Omit<Whole, LargeField> => small;

/** Makes `small` whole. Its large fields are read from a line of a file, whenever they are used. */
export const withLargeFieldsAt = (
  small: Omit<GradedSubmission, LargeField>,
  file: JsonLinesFile,
  line: Line,
): GradedSubmission => {
  places.set(small, { file, line });
  return Object.defineProperties(small, LARGE_FIELD_GETTERS) as GradedSubmission;
};

const openFile = (path: string): JsonLinesFile => {
  try {
    return new JsonLinesFile(openSync(path, 'r'), path);
  } catch (error) {
    throw fileError('usage', 'read', path, error);
  }
};

/**
 * Opens a results.json, and leaves each submission's large fields in it, to be read whenever they are used. So the file
 * stays open. Undefined if it is not laid out as `writeResults` does it. Throws a SyntaxError if a line is not JSON.
 */
export const openResultsFile = (
  path: string,
  checkSubmission: (value: unknown, index: number) => GradedSubmission,
): { rest: unknown; submissions: GradedSubmission[] } | undefined => {
  const file = openFile(path);
  const lines = [...file.lines()];
  const first = lines.shift();
  const last = lines.pop();
  const isWhole = first !== undefined && last?.length === LAST_LINE.length && file.readText(last) === LAST_LINE;
  const start =
    isWhole && [first, ...lines].every(({ length }) => length <= MAX_LINE_BYTES) ? file.readText(first) : '';
  if (!start.endsWith(END_OF_FIRST_LINE)) {
    file.close();
    return undefined;
  }
  const submissions = lines.map(({ start, length }, index) => {
    const withoutComma = { start, length: index === lines.length - 1 ? length : length - 1 };
    return withLargeFieldsAt(withoutLargeFields(checkSubmission(file.read(withoutComma), index)), file, withoutComma);
  });
  return { rest: JSON.parse(start + LAST_LINE), submissions };
};
