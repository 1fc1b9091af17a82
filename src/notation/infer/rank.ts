// Among shapes that are about as simple, the best is the one whose fields have the narrowest ranges, or hold a tree.
import { MIN_INPUTS_FOR_BOUNDS } from './fields/limits.js';
import { countOf, levelOf, modelOf } from './fields/model.js';
import type { GraphObserver } from './fields/pairs.js';
import { Table } from './fields/table.js';
import type { Lines } from './lines.js';
import { type Costed, cheapest, lengthsOf, type Shape, statementsOf } from './shape/shape.js';
import { studySample } from './study.js';

/** Values follow patterns that no shape knows, so it takes many of their bits to outweigh one of a shape. */
const MIN_BITS_PER_COST = 4;
const SHARE_PER_COST = 0.01;
const MAX_VALUE_COST = 6;
/** Anything but an integer counts as this number. */
const WORD_SIZE = 2 ** 32;
/** `n-1` lines and then `q` are always as many as `n` and then `q-1`. A tree tells which they are. */
const TREE_BONUS = 6;
const MAX_TREE_BYTES = 20_000;
/** In a sample, three cases of three numbers each are far more common than a square. */
const SQUARE_COST = 5;
const MAX_CHANCE_SQUARE = 4;

/** A string of digits such as 0110 is no integer, but must not cost more than its neighbours that are. */
const sizeOf = (lines: Lines, token: number): number => {
  const value = lines.integer(token);
  if (Number.isFinite(value)) {
    return value;
  }
  const word = lines.word(token);
  return /^\d{1,9}$/.test(word) ? Number(word) : WORD_SIZE;
};

/** The bits of a field's values, if each were drawn evenly from the field's range in all the inputs. */
const bitsOfValues = (shape: Shape, inputs: readonly Lines[]): number => {
  const model = modelOf(shape);
  const tables = inputs.map((lines) => new Table(model, lines));
  let bits = 0;
  for (const item of model.fields.keys()) {
    let [count, min, max] = [0, 0, 0];
    for (const table of tables) {
      for (const token of table.tokensOf(item)) {
        const size = sizeOf(table.lines, token);
        [count, min, max] = [count + 1, Math.min(min, size), Math.max(max, size)];
      }
    }
    // The range itself has to be given too.
    bits += (count + 1) * Math.log2(max - min + 1);
  }
  for (const kinds of statementsOf(shape).filter((statement) => statement.type === 'kinds')) {
    const counts = tables.flatMap((table) =>
      [...kinds.rows.values()].map((row) => table.rowCount(levelOf(model, row))),
    );
    bits += counts.reduce((sum, count) => sum + count, 0) * Math.log2(kinds.rows.size);
    // The words have to be given, as they would be in a field, or any few words would be cheaper as kinds.
    const words = [...kinds.rows.keys()].filter((word) => Number.isNaN(Number(word))).length;
    bits += words === 0 ? 0 : (words + 1) * Math.log2(WORD_SIZE);
  }
  return bits;
};

/** A tree, or in samples also a connected graph after `n m`, since `m` is often `n-1` or `n` in all of them. */
const hasConnectedGraph = (shape: Shape, inputs: readonly Lines[]): boolean => {
  const small = inputs.filter(({ bytes }) => bytes.length <= MAX_TREE_BYTES);
  const areSamples = inputs.length < MIN_INPUTS_FOR_BOUNDS;
  if (!areSamples && ![...modelOf(shape).levels.values()].some((level) => countOf(level).form === 'n-1')) {
    return false;
  }
  const findings = studySample(shape, small);
  const lengths = lengthsOf(shape);
  const hasOwnCount = ({ pair: [{ level }], vertices }: GraphObserver): boolean => {
    const { of, form } = countOf(level);
    const uses = lengths.filter(({ variables }) => variables.some((variable) => variable.of === of));
    return form === 'n' && of?.slot === vertices.item.slot + 1 && uses.length === 1;
  };
  return [...findings.graphs.values()]
    .flat()
    .filter((graph) => graph.hasTreeSize || (areSamples && hasOwnCount(graph)))
    .some((graph) => graph.holds && graph.property('connected').bits > 0);
};

/** Whether a repeat's count is also a length inside it, though it is the same small number all through the inputs. */
const hasChanceSquare = (shape: Shape, inputs: readonly Lines[]): boolean => {
  const model = modelOf(shape);
  return [...model.levels.values()].some((level) => {
    const { of } = countOf(level);
    const inner = level.owner?.type === 'repeat' ? lengthsOf(level.owner.body) : [];
    if (of === undefined || !inner.some(({ variables }) => variables.some((variable) => variable.of === of))) {
      return false;
    }
    const counts = new Set(
      inputs.flatMap((lines) => [...new Table(model, lines).tokensOf(of)].map((token) => lines.integer(token))),
    );
    return counts.size === 1 && Math.max(...counts) <= MAX_CHANCE_SQUARE;
  });
};

const priorCost = (shape: Shape, inputs: readonly Lines[]): number =>
  (hasChanceSquare(shape, inputs) ? SQUARE_COST : 0) - (hasConnectedGraph(shape, inputs) ? TREE_BONUS : 0);

/** The shapes, the best first. Each fits all of `inputs`, and they come with the simplest first. */
export const rankShapes = (shapes: readonly Costed<Shape>[], inputs: readonly Lines[]): Costed<Shape>[] => {
  const bits = shapes.map(({ piece }) => (shapes.length > 1 ? bitsOfValues(piece, inputs) : 0));
  const [ofSimplest = 0] = bits;
  const costed = shapes.map(({ piece, cost }, index) => {
    const extra = (bits[index] ?? 0) - ofSimplest;
    const weighed = Math.abs(extra) / Math.max(MIN_BITS_PER_COST, SHARE_PER_COST * ofSimplest);
    const prior = shapes.length > 1 ? priorCost(piece, inputs) : 0;
    return { piece, cost: cost + Math.sign(extra) * Math.min(MAX_VALUE_COST, weighed) + prior };
  });
  return cheapest(costed, shapes.length);
};
