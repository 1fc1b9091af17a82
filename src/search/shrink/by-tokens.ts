// Shrinks an input that has no notation, as lines of tokens. It guesses which numbers are counts, and relies on the
// problem's validator to reject the wrong guesses.

import { magnitude, total } from '../../notation/reduce/columns.js';
import { allChunks, type Chunk, endChunks, nearerZero } from '../../notation/reduce/shrink-order.js';
import { itemAt } from '../../support/required.js';
import { findCountedLists } from '../mutate/counted-lists.js';
import { isInteger, joinLines, type Lines, splitLines, withToken } from '../mutate/lines.js';
import type { FailingInput } from '../probe.js';
import { Minimizer, type MinimizerOptions, type Representation, type Shrinking, type ShrinkStep } from './minimizer.js';

type Chunks = (length: number, most: number) => Iterable<Chunk>;

/** The most lines that one case of a multi-case input is guessed to have. */
const MAX_CASE_LINES = 6;
/** A line with more tokens is taken for data, and not for a header with counts. */
const MAX_HEADER_TOKENS = 4;

const AS_LINES: Representation<Lines> = {
  write: joinLines,
  measure: (lines) => {
    const tokens = lines.flat();
    const size = tokens.reduce((sum, token) => sum + (isInteger(token) ? 1 : token.length), lines.length);
    return [BigInt(size), total(tokens.filter(isInteger).map((token) => magnitude(BigInt(token))))];
  },
};

/**
 * A deletion of `size` items at `row`: first with each number that may be their count lowered to match, then alone.
 * The count is looked for in the first line and in the line just above.
 */
function* withCountGuesses(
  lines: Lines,
  row: number,
  size: number,
  edit: (lines: Lines) => Lines,
): Generator<ShrinkStep<Lines>> {
  const headers = [0, row - 1].filter(
    (above) => above >= 0 && above < row && itemAt(lines, above).length <= MAX_HEADER_TOKENS,
  );
  for (const header of new Set(headers)) {
    for (const [column, token] of itemAt(lines, header).entries()) {
      if (isInteger(token) && Number(token) >= size) {
        yield () => edit(withToken(lines, header, column, String(BigInt(token) - BigInt(size))));
      }
    }
  }
  yield () => edit(lines);
}

function* deletions(lines: Lines, chunks: Chunks): Generator<ShrinkStep<Lines>> {
  for (const { start, size } of chunks(lines.length - 1, lines.length - 1)) {
    yield* withCountGuesses(lines, start + 1, size, (all) => all.toSpliced(start + 1, size));
  }
  // Deletes one case of a multi-case input: several lines, for a count that falls by one.
  for (let start = 1; chunks === allChunks && start < lines.length; start++) {
    for (let size = 2; size <= Math.min(MAX_CASE_LINES, lines.length - start); size++) {
      yield* withCountGuesses(lines, start, 1, (all) => all.toSpliced(start, size));
    }
  }
  for (const [row, tokens] of lines.entries()) {
    // A line that is one word loses characters. Any other line loses tokens.
    const isText = tokens.length === 1 && !isInteger(itemAt(tokens, 0));
    const lengthOf = (line: readonly string[]): number =>
      isText && line.length === 1 ? itemAt(line, 0).length : line.length;
    for (const { start, size } of chunks(lengthOf(tokens), lengthOf(tokens) - 1)) {
      const cut = (line: readonly string[]): string[] =>
        isText ? [itemAt(line, 0).slice(0, start) + itemAt(line, 0).slice(start + size)] : line.toSpliced(start, size);
      yield* withCountGuesses(lines, row, size, (all) => all.with(row, cut(tokens)));
      // Later lines of the same length may share the count.
      if (lengthOf(lines[row + 1] ?? []) === lengthOf(tokens)) {
        yield* withCountGuesses(lines, row, size, (all) =>
          all.map((line, other) => (other >= row && lengthOf(line) === lengthOf(tokens) ? cut(line) : line)),
        );
      }
    }
  }
}

/** Deletes from the lists whose counts show. Each list gets its largest deletions before any gets smaller ones. */
function* listDeletions(lines: Lines, chunks: Chunks): Generator<ShrinkStep<Lines>> {
  let turns = findCountedLists(lines).map((list) => ({
    list,
    rest: chunks(list.length, list.length - 1)[Symbol.iterator](),
  }));
  while (turns.length > 0) {
    const going: typeof turns = [];
    for (const turn of turns) {
      const next = turn.rest.next();
      if (!next.done) {
        going.push(turn);
        for (const renumbers of [false, true]) {
          yield () => turn.list.edit((items) => items.toSpliced(next.value.start, next.value.size), renumbers);
        }
      }
    }
    turns = going;
  }
}

/** Lowers each number: together with all that equal it, then alone. */
function* lowerings(lines: Lines): Generator<ShrinkStep<Lines>> {
  for (const [row, tokens] of lines.entries()) {
    for (const [column, token] of tokens.entries()) {
      for (const lower of isInteger(token) ? nearerZero(BigInt(token)) : []) {
        yield () => lines.map((line) => line.map((other) => (other === token ? String(lower) : other)));
        yield () => withToken(lines, row, column, String(lower));
      }
    }
  }
}

export const shrinkByTokens = (failing: FailingInput, options: MinimizerOptions): Shrinking<Lines> => {
  const minimizer = new Minimizer<Lines>(AS_LINES, splitLines(failing.input), failing, options);
  const cutLists = (): Promise<boolean> => minimizer.runPass((state) => listDeletions(state, endChunks));
  const thinLists = (): Promise<boolean> => minimizer.runPass((state) => listDeletions(state, allChunks));
  const deleteFromEnds = (): Promise<boolean> => minimizer.runPass((state) => deletions(state, endChunks));
  const deleteAnywhere = (): Promise<boolean> => minimizer.runPass((state) => deletions(state, allChunks));
  const lowerNumbers = (): Promise<boolean> => minimizer.runPass(lowerings);
  const stages =
    options.effort === 'ends'
      ? [cutLists, deleteFromEnds]
      : [cutLists, thinLists, lowerNumbers, deleteFromEnds, deleteAnywhere];
  return { minimizer, done: minimizer.runStages(stages) };
};
