// The shape of a sample of the inputs, or else where the best candidate breaks.
import { shorten } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { MIN_INPUTS_FOR_BOUNDS } from './fields/limits.js';
import type { Lines } from './lines.js';
import { rankShapes } from './rank.js';
import { Matcher } from './shape/match.js';
import { searchShapes } from './shape/search.js';
import {
  type Costed,
  cheapest,
  hasClosingWord,
  hasOpenLines,
  itemsOf,
  lengthsOf,
  type Shape,
  statementsOf,
} from './shape/shape.js';

export interface ShapeChoice {
  readonly shape: Shape | undefined;
  /** Whether another shape fits about as well. */
  readonly isDoubtful: boolean;
  /** Where an input departs from a stricter shape that the others have. */
  readonly misfit: string | undefined;
}

/** The values of larger inputs are not compared, unless there are no smaller ones. */
const MAX_RANKED_BYTES = 100_000;
const MIN_RANKED = 3;
/** A shape is in doubt if the next one costs less than this more. Many inputs leave only shapes that are nearly the same. */
const CLEAR_LEAD = { few: 3, many: 0.25 };
const MAX_SHOWN = 40;
/** In lines matched. It is not a time, so that the result is the same on every machine. */
const MAX_STEPS = { whole: 12_000_000, subset: 2_000_000 };
/** A search matches each line thousands of times, so it starts with the inputs that have this many together. */
const MAX_SHORT_LINES = 5000;

const isUncounted = (statement: Shape[number]): boolean => statement.type === 'repeat' && statement.count === undefined;

const hasOpenLengths = (shape: Shape): boolean => hasOpenLines(shape) || statementsOf(shape).some(isUncounted);

/** Whether inputs of another shape are unlikely to fit it. */
const isFirm = (shape: Shape): boolean => !hasOpenLengths(shape) || hasClosingWord(shape);

const countTiedLengths = (shape: Shape): number =>
  lengthsOf(shape).filter(({ variables }) => variables.length > 0).length;

/** Any lines of numbers, or any lines at all, fit every input, so they describe only one that has nothing else. */
const saysNothing = (shape: Shape, inputs: readonly Lines[]): boolean => {
  const loose = statementsOf(shape).filter((statement) => isUncounted(statement) && hasOpenLines([statement]));
  const isText = itemsOf(loose).some(({ type }) => type === 'text');
  const startsWithNumber = (lines: Lines): boolean => /^[\d -]+$/.test(lines.text(0).slice(0, MAX_SHOWN));
  const isAlone = shape.length === 1 && statementsOf(shape).length === 2;
  return loose.length > 0 && (isText ? inputs.filter(startsWithNumber).length > inputs.length / 4 : !isAlone);
};

export const describeMisfit = (shape: Shape, lines: Lines): string => {
  const { line } = new Matcher().whole(shape, lines).cursor;
  if (lines.count === 0) {
    return `${lines.name} is empty`;
  }
  return line >= lines.count
    ? `${lines.name} ends too soon, after ${counted(lines.count, 'line')}`
    : `${lines.name} differs from the others at line ${line + 1}, "${shorten(lines.text(line), MAX_SHOWN)}"`;
};

/** The shapes that also fit `others`, with the bits that those take. */
const alsoFitting = (shapes: readonly Costed<Shape>[], others: readonly Lines[]): Costed<Shape>[] =>
  shapes.flatMap(({ piece, cost }) => {
    const matches = others.map((lines) => new Matcher().whole(piece, lines));
    const bits = matches.reduce((sum, { cursor }) => sum + cursor.bits, cost);
    return matches.every(({ fits }) => fits) ? { piece, cost: bits } : [];
  });

const shortOf = (inputs: readonly Lines[]): Lines[] => {
  let lineCount = 0;
  return inputs.filter(({ count }, index) => {
    lineCount += count;
    return index === 0 || lineCount <= MAX_SHORT_LINES;
  });
};

const usefulShapes = (inputs: readonly Lines[], maxSteps: number): Costed<Shape>[] =>
  searchShapes(inputs, maxSteps).filter(({ piece }) => !saysNothing(piece, inputs));

/** The long inputs join the search one at a time, and only while the short ones leave it open. */
const shapesOfAll = (inputs: readonly Lines[]): Costed<Shape>[] => {
  const searched = shortOf(inputs);
  for (;;) {
    const others = inputs.filter((lines) => !searched.includes(lines));
    const found = usefulShapes(searched, MAX_STEPS.whole);
    const shapes = cheapest(alsoFitting(found, others), found.length);
    const [simplest, best] = [found[0]?.piece, shapes[0]?.piece];
    const misfit = simplest && others.find((lines) => !new Matcher().whole(simplest, lines).fits);
    const next = misfit ?? (searched.length < MIN_RANKED ? others[0] : undefined);
    if (next === undefined || (best !== undefined && isFirm(best))) {
      return shapes;
    }
    searched.push(next);
  }
};

/** The parts of the sample that may lack the odd inputs. */
const subsetsOf = (inputs: readonly Lines[]): Lines[][] =>
  [0, 1, 2].map((rest) => inputs.filter((_, index) => index % 3 === rest)).filter(({ length }) => length > 0);

const bestOfSubsets = (inputs: readonly Lines[]): { shape: Shape; fitting: Lines[] } | undefined =>
  subsetsOf(inputs)
    .flatMap((subset) => usefulShapes(shortOf(subset), MAX_STEPS.subset))
    .map(({ piece: shape, cost }) => {
      const fitting = inputs.filter((lines) => new Matcher().whole(shape, lines).fits);
      return { shape, fitting, cost, score: fitting.length * (hasOpenLengths(shape) ? 0.7 : 1) };
    })
    .sort((a, b) => b.score - a.score || a.cost - b.cost)[0];

/** `inputs` are in order of size. */
export const chooseShape = (inputs: readonly Lines[]): ShapeChoice => {
  const small = inputs.filter(({ bytes }, index) => bytes.length <= MAX_RANKED_BYTES * (index < MIN_RANKED ? 10 : 1));
  const [first, second] = rankShapes(shapesOfAll(inputs), small);
  const lead = inputs.length < MIN_INPUTS_FOR_BOUNDS ? CLEAR_LEAD.few : CLEAR_LEAD.many;
  const isDoubtful = first !== undefined && second !== undefined && second.cost - first.cost < lead;
  const isFew = inputs.length < 4 && inputs.every(({ count }) => count > 0);
  const isSettled = first !== undefined && (isFirm(first.piece) || isFew);
  const other = isSettled ? undefined : bestOfSubsets(inputs);
  if (other === undefined || (first !== undefined && hasOpenLengths(other.shape))) {
    return { shape: first?.piece, isDoubtful, misfit: undefined };
  }
  const odd = inputs.filter((lines) => !other.fitting.includes(lines));
  if (odd[0] === undefined) {
    return { shape: other.shape, isDoubtful, misfit: undefined };
  }
  const isRare = first === undefined || odd.length <= Math.max(1, inputs.length / 10);
  // A count that holds in nearly every input is no accident. The input that breaks it is more likely to be faulty.
  const losesCount = isRare && first !== undefined && countTiedLengths(first.piece) < countTiedLengths(other.shape);
  return {
    shape: losesCount ? undefined : first?.piece,
    isDoubtful,
    misfit: isRare ? describeMisfit(other.shape, odd[0]) : undefined,
  };
};
