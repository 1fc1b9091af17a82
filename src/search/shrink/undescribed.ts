// Shrinks an input of which only a validator knows the shape. Counts are guessed, and the validator has the last word.
import { magnitude, total } from '../../notation/reduce/columns.js';
import { allChunks, type Chunk, endChunks, nearerZero } from '../../notation/reduce/shrink-order.js';
import type { FailingInput } from '../probe.js';
import { type Candidate, Descent, type DescentOptions, type Space } from './descent.js';

type Lines = readonly (readonly string[])[];
type Chunks = (length: number, most: number) => Iterable<Chunk>;

const MAX_CASE_LINES = 6;

const isInteger = (token: string): boolean => /^-?\d{1,19}$/.test(token);

const SPACE: Space<Lines> = {
  write: (lines) => Buffer.from(lines.map((tokens) => `${tokens.join(' ')}\n`).join(''), 'latin1'),
  measure: (lines) => {
    const tokens = lines.flat();
    const letters = tokens.reduce((sum, token) => sum + (isInteger(token) ? 1 : token.length), lines.length);
    return [BigInt(letters), total(tokens.filter(isInteger).map((token) => magnitude(BigInt(token))))];
  },
};

const withToken = (lines: Lines, row: number, column: number, token: string): Lines =>
  lines.with(row, lines[row]!.with(column, token));

/** The edit as it is, then with each number that may be its count lowered by `size`: in the first line, or just above. */
function* recounted(
  lines: Lines,
  row: number,
  size: number,
  edit: (lines: Lines) => Lines,
): Generator<Candidate<Lines>> {
  for (const header of new Set(
    [0, row - 1].filter((above) => above >= 0 && above < row && lines[above]!.length <= 4),
  )) {
    for (const [column, token] of lines[header]!.entries()) {
      if (isInteger(token) && Number(token) >= size) {
        yield () => edit(withToken(lines, header, column, String(BigInt(token) - BigInt(size))));
      }
    }
  }
  yield () => edit(lines);
}

function* cuts(lines: Lines, chunks: Chunks): Generator<Candidate<Lines>> {
  for (const { start, size } of chunks(lines.length - 1, lines.length - 1)) {
    yield* recounted(lines, start + 1, size, (all) => all.toSpliced(start + 1, size));
  }
  // One case of several lines.
  for (let start = 1; chunks === allChunks && start < lines.length; start++) {
    for (let size = 2; size <= Math.min(MAX_CASE_LINES, lines.length - start); size++) {
      yield* recounted(lines, start, 1, (all) => all.toSpliced(start, size));
    }
  }
  for (const [row, tokens] of lines.entries()) {
    const isText = tokens.length === 1 && !isInteger(tokens[0]!);
    const lengthOf = (line: readonly string[]): number => (isText && line.length === 1 ? line[0]!.length : line.length);
    for (const { start, size } of chunks(lengthOf(tokens), lengthOf(tokens) - 1)) {
      const cut = (line: readonly string[]): string[] =>
        isText ? [line[0]!.slice(0, start) + line[0]!.slice(start + size)] : line.toSpliced(start, size);
      yield* recounted(lines, row, size, (all) => all.with(row, cut(tokens)));
      // Later lines of the same length may share the count.
      if (lengthOf(lines[row + 1] ?? []) === lengthOf(tokens)) {
        yield* recounted(lines, row, size, (all) =>
          all.map((line, other) => (other >= row && lengthOf(line) === lengthOf(tokens) ? cut(line) : line)),
        );
      }
    }
  }
}

function* lowerings(lines: Lines): Generator<Candidate<Lines>> {
  for (const [row, tokens] of lines.entries()) {
    for (const [column, token] of tokens.entries()) {
      for (const lower of isInteger(token) ? nearerZero(BigInt(token)) : []) {
        yield () => lines.map((line) => line.map((other) => (other === token ? String(lower) : other)));
        yield () => withToken(lines, row, column, String(lower));
      }
    }
  }
}

/** Returns the descent beside its work, like `shrinkDescribed`. */
export const shrinkUndescribed = (
  failing: FailingInput,
  options: DescentOptions & { effort: string },
): [Descent<Lines>, Promise<void>] => {
  const lines = failing.input
    .toString('latin1')
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => line.split(' '));
  const descent = new Descent<Lines>(SPACE, lines, failing, options);
  const passes = [(state: Lines) => cuts(state, endChunks), (state: Lines) => cuts(state, allChunks), lowerings];
  return [
    descent,
    descent.exhaust(
      passes.slice(0, options.effort === 'ends' ? 1 : undefined).map((pass) => () => descent.sweep(pass)),
    ),
  ];
};
