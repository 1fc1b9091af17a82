// Among shapes that are about as simple, the best is the one whose fields have the narrowest ranges, or hold a tree.
import { countOf, levelOf, modelOf } from './fields/model.js';
import { Table } from './fields/table.js';
import type { Lines } from './lines.js';
import { type Costed, cheapest, type Shape, statementsOf } from './shape/shape.js';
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

/** The bits of a field's values, if each were drawn evenly from the field's range in all the inputs. */
const bitsOfValues = (shape: Shape, inputs: readonly Lines[]): number => {
  const model = modelOf(shape);
  const tables = inputs.map((lines) => new Table(model, lines));
  let bits = 0;
  for (const item of model.fields.keys()) {
    let [count, min, max] = [0, 0, 0];
    for (const table of tables) {
      for (const token of table.tokensOf(item)) {
        const value = table.lines.integer(token);
        const size = Number.isFinite(value) ? value : WORD_SIZE;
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
  }
  return bits;
};

const hasTree = (shape: Shape, inputs: readonly Lines[]): boolean => {
  const small = inputs.filter(({ bytes }) => bytes.length <= MAX_TREE_BYTES);
  const mayHaveTree = [...modelOf(shape).levels.values()].some((level) => countOf(level).form === 'n-1');
  const graphs = mayHaveTree ? [...studySample(shape, small).graphs.values()].flat() : [];
  return graphs.some((graph) => graph.holds && graph.hasTreeSize && graph.property('connected').bits > 0);
};

/** The shapes, the best first. Each fits all of `inputs`, and they come with the simplest first. */
export const rankShapes = (shapes: readonly Costed<Shape>[], inputs: readonly Lines[]): Costed<Shape>[] => {
  const bits = shapes.map(({ piece }) => (shapes.length > 1 ? bitsOfValues(piece, inputs) : 0));
  const [ofSimplest = 0] = bits;
  const costed = shapes.map(({ piece, cost }, index) => {
    const extra = (bits[index] ?? 0) - ofSimplest;
    const weighed = Math.abs(extra) / Math.max(MIN_BITS_PER_COST, SHARE_PER_COST * ofSimplest);
    const bonus = shapes.length > 1 && hasTree(piece, inputs) ? TREE_BONUS : 0;
    return { piece, cost: cost + Math.sign(extra) * Math.min(MAX_VALUE_COST, weighed) - bonus };
  });
  return cheapest(costed, shapes.length);
};
