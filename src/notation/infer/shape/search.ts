// A best-first search for the shapes that describe some inputs in the fewest bits.
import type { Lines } from '../lines.js';
import { bitsFrom } from './layout-bits.js';
import { MAX_WORD_LENGTH, Matcher } from './match.js';
import { type Costed, cheapest, EMPTY_SCOPE, hasClosingWord, type Prefix, type Shape, startOf } from './shape.js';
import { nextPrefixes } from './steps.js';

const MAX_STATEMENTS = 24;
const MAX_EXPANDED = 250;
/** How long the search goes on for other shapes, once it has found a better one than before. */
const MAX_EXPANDED_AFTER = 30;
/** The same in lines matched, if that shape gives every length, or a word after it. */
const MAX_STEPS_AFTER = 500_000;
/** How many prefixes that lead to the same lines are kept. They may differ in later rounds of a block. */
const MAX_ALIKE = 3;
/** In inputs of so few lines, many more prefixes fit by chance, and each is quick to try. */
const FEW_LINES = 100;
const MAX_ALIKE_IN_FEW_LINES = 8;
/** Shapes that cost this much more than the best are dropped. */
const MARGIN = 8;
const MAX_SHAPES = 8;

/** The lines that problems end their lists with: zeros, -1 or a word. */
const CLOSING_LINE = /^(?:(?:0|-1)(?: (?:0|-1))*|[!#-&(-/:-~]+)$/;
const MAX_CLOSING_WIDTH = 6;
const MAX_CLOSINGS = 2;
const SCANNED_LINES = 2000;

/** Those of the last line, and then of the first lines. */
const closingLinesOf = (lines: Lines): Set<string> => {
  const numbers = [lines.count - 1, ...new Array(Math.min(lines.count, SCANNED_LINES)).keys()];
  const isShort = (line: number): boolean =>
    lines.width(line) <= MAX_CLOSING_WIDTH && lines.size(line) <= MAX_WORD_LENGTH;
  const texts = numbers.filter(isShort).map((line) => lines.line(line));
  return new Set(texts.filter((text) => CLOSING_LINE.test(text)));
};

const findClosings = (inputs: readonly Lines[]): string[] => {
  const [first = new Set<string>(), ...others] = inputs.map(closingLinesOf);
  // In a single input, any word could be one.
  const isLikely = (text: string): boolean => others.length > 0 || /^(0|-1|#|\*|end$)/i.test(text);
  return [...first].filter((text) => isLikely(text) && others.every((other) => other.has(text))).slice(0, MAX_CLOSINGS);
};

const bitsSoFar = ({ cost, cursors }: Prefix): number => cursors.reduce((sum, { bits }) => sum + bits, cost);

const estimate = (prefix: Prefix): Costed<Prefix> => ({
  piece: prefix,
  cost: prefix.cursors.reduce((sum, { lines, line }) => sum + bitsFrom(lines, line), bitsSoFar(prefix)),
});

/** The shapes that fit every one of `inputs`, the simplest first. `maxSteps` is in lines matched. */
export const searchShapes = (inputs: readonly Lines[], maxSteps: number): Costed<Shape>[] => {
  const context = { matcher: new Matcher(), closings: findClosings(inputs) };
  const start = { shape: [], parent: undefined, cursors: inputs.map(startOf), scope: EMPTY_SCOPE, cost: 0 };
  const found: Costed<Shape>[] = [];
  const visits = new Map<string, number>();
  const lineCount = inputs.reduce((sum, { count }) => sum + count, 0);
  const maxAlike = lineCount <= FEW_LINES ? MAX_ALIKE_IN_FEW_LINES : MAX_ALIKE;
  let queue = [estimate(start)];
  let limit = Number.POSITIVE_INFINITY;
  let lastExpanded = MAX_EXPANDED;
  let lastStep = maxSteps;
  for (let expanded = 0; expanded < lastExpanded && context.matcher.steps < lastStep; ) {
    const prefix = queue.shift()?.piece;
    if (prefix === undefined) {
      break;
    }
    const place = [prefix.scope.nextSlot, ...prefix.cursors.map(({ line }) => line)].join();
    visits.set(place, (visits.get(place) ?? 0) + 1);
    if ((visits.get(place) ?? 0) > maxAlike || prefix.shape.length >= MAX_STATEMENTS) {
      continue;
    }
    expanded++;
    const next = nextPrefixes(prefix, context);
    for (const complete of next.filter(({ cursors }) => cursors.every(({ lines, line }) => line >= lines.count))) {
      found.push({ piece: complete.shape, cost: bitsSoFar(complete) });
      if (bitsSoFar(complete) + MARGIN < limit) {
        limit = bitsSoFar(complete) + MARGIN;
        lastExpanded = Math.min(MAX_EXPANDED, expanded + MAX_EXPANDED_AFTER);
        const isOpen = complete.cursors.some(({ bits }) => bits > 0) && !hasClosingWord(complete.shape);
        lastStep = isOpen ? maxSteps : Math.min(maxSteps, context.matcher.steps + MAX_STEPS_AFTER);
      }
    }
    queue = cheapest(
      [...queue, ...next.map(estimate)].filter(({ piece }) => bitsSoFar(piece) < limit),
      4 * MAX_EXPANDED,
    );
  }
  return cheapest(found, MAX_SHAPES).filter(({ cost }) => cost < limit);
};
