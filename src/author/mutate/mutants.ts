import { packageLanguageOf } from '../../languages/included.js';
import type { Source } from '../../languages/source.js';
import type { SourceFile } from '../../languages/source-file.js';
import { itemAt } from '../../support/required.js';
import type { Rule } from './edit.js';
import { type Dialect, maskCode } from './mask.js';
import { narrowType, shiftByOne, shrinkSize } from './numbers.js';
import { changeComparison, swapAndOr, swapMinMax, swapPlusMinus } from './operators.js';
import { enlargementDetector, sizeNamesOf } from './sizes.js';
import { dropSort, dropStatement, onlyReadsInput } from './statements.js';

/** A program with one line changed. */
export interface Mutant {
  source: Source;
  /** Counted from 1, in the file that changed. */
  line: number;
  before: string;
  after: string;
  kind: string;
}

const DIALECTS = new Map<string, Dialect>([
  ['c', 'c'],
  ['cpp', 'c'],
  ['java', 'java'],
  ['python', 'python'],
  ['typescript', 'script'],
  ['javascript', 'script'],
]);

const RULES: Record<string, Rule> = {
  comparison: changeComparison,
  'off-by-one': shiftByOne,
  'min-max': swapMinMax,
  'narrower-type': narrowType,
  'smaller-size': shrinkSize,
  'dropped-sort': dropSort,
  'dropped-statement': dropStatement,
  'and-or': swapAndOr,
  'plus-minus': swapPlusMinus,
};

/** A longer line is a table of data or minified, and would give mutants by the thousand. */
const MAX_LINE_LENGTH = 500;

/** Each changed version of a line, with the kind of change. `code` is the same line, masked. */
const changesOf = (
  line: string,
  code: string,
  dialect: Dialect,
  sizeNames: ReadonlySet<string>,
): Map<string, string> => {
  const onlyReads = onlyReadsInput(code, dialect);
  const enlarges = enlargementDetector(code, dialect, sizeNames);
  const changes = new Map<string, string>();
  for (const [kind, rule] of Object.entries(RULES)) {
    if (onlyReads && rule !== dropSort) {
      continue;
    }
    for (const edit of rule(code, dialect)) {
      const changed = line.slice(0, edit.start) + edit.text + line.slice(edit.end);
      if (changed !== line && !enlarges(edit) && !changes.has(changed)) {
        changes.set(changed, kind);
      }
    }
  }
  return changes;
};

const mutantsOfFile = (source: Source, file: SourceFile, dialect: Dialect): Mutant[] => {
  const lines = file.text.split('\n');
  const masked = maskCode(file.text, dialect).split('\n');
  const sizeNames = sizeNamesOf(
    masked.filter(({ length }) => length <= MAX_LINE_LENGTH),
    dialect,
  );
  return lines.flatMap((line, index) => {
    if (line.length > MAX_LINE_LENGTH) {
      return [];
    }
    return [...changesOf(line, itemAt(masked, index), dialect, sizeNames)].map(([changed, kind]) => {
      const text = lines.with(index, changed).join('\n');
      const files = source.files.map((other) => (other === file ? { path: file.path, text } : other));
      return { source: { ...source, files }, line: index + 1, before: line.trim(), after: changed.trim(), kind };
    });
  });
};

/** The likely mistakes in a program, in the order of its lines. A few may not compile. */
export const mutantsOf = (source: Source): Mutant[] => {
  const dialect = DIALECTS.get(packageLanguageOf(source.language));
  return dialect === undefined ? [] : source.files.flatMap((file) => mutantsOfFile(source, file, dialect));
};
