// What the shrinking steps know of a notation: its counts, data and parameters, and how simple an input is.
import { itemAt, required } from '../../support/required.js';
import { add, type Int } from '../exact.js';
import { type Field, fieldsUsedBy, getArray, getValue } from '../field.js';
import { analyzeFields } from '../field-usage.js';
import { flatten, isRepeat, type Layout } from '../layout.js';
import type { Notation } from '../notation.js';
import type { Values } from '../values.js';
import { type Column, columnOf, leavesOf, magnitude, total } from './columns.js';
import { type CountOccurrence, lengthsOf } from './delete-elements.js';
import { restoreBounds } from './restore.js';
import { rewrite } from './walk.js';

/** An edit that is computed only when it is called. The result may be an invalid input, or undefined. */
export type Step = () => Values | undefined;

export type ColumnChange = readonly [column: Column, offsets: readonly bigint[]];

/** An input's sort key: lower is simpler, compared from the left. */
export type Measure = readonly bigint[];

export const isSimpler = (a: Measure, b: Measure): boolean => {
  const index = a.findIndex((part, position) => part !== b[position]);
  return index >= 0 && itemAt(a, index) < itemAt(b, index);
};

const distanceFromSimplest = (columns: readonly Column[]): bigint =>
  total(columns.map(({ offsets }) => total(offsets.map(magnitude))));

/** The distance is that from the sorted permutation. */
const measurePermutation = (layout: Layout, scope: Values): { elements: number; distance: Int } | undefined => {
  if (layout.kind !== 'permutation') {
    return undefined;
  }
  const items = getArray(scope, layout.field) as number[];
  const first = Number(layout.field.range.min);
  return {
    elements: items.length,
    distance: items.reduce((sum, item, index) => sum + Math.abs(item - first - index), 0),
  };
};

export class Reducer {
  readonly notation: Notation;
  /** Every layout, at any depth. */
  readonly layouts: readonly Layout[];
  /** The fields that lengths depend on. Only a deletion changes them. */
  readonly counts: ReadonlySet<Field>;
  readonly #parameters: readonly Layout[];
  readonly #data: readonly Layout[];

  constructor(notation: Notation) {
    this.notation = notation;
    this.layouts = flatten(notation.body.layout);
    const fields = new Set(notation.body.fields);
    // A round's number may be a length too, but is no field of the input.
    this.counts = new Set(fieldsUsedBy(this.layouts.flatMap(lengthsOf)).filter((field) => fields.has(field)));
    const { usedInBounds } = analyzeFields(notation);
    const isCount = (layout: Layout): boolean => !isRepeat(layout) && this.counts.has(layout.field);
    const blocks = [notation.body.layout, ...this.layouts.filter(isRepeat).map(({ body }) => body)];
    const besideCounts = blocks.filter((block) => block.some(isCount)).flat();
    const isParameter = (layout: Layout): boolean =>
      layout.kind === 'integer' &&
      layout.length === undefined &&
      layout.onlyIn === undefined &&
      besideCounts.includes(layout) &&
      !usedInBounds.has(layout.field);
    const kindFields = new Set(this.layouts.map(({ onlyIn }) => onlyIn?.field));
    const selfSimplifying = new Set(flatten(this.layouts.filter(({ shrink }) => shrink?.simplify !== undefined)));
    const lowerable = this.layouts.filter(
      (layout) =>
        !isRepeat(layout) && !isCount(layout) && !kindFields.has(layout.field) && !selfSimplifying.has(layout),
    );
    this.#parameters = lowerable.filter(isParameter);
    this.#data = lowerable.filter((layout) => !isParameter(layout));
  }

  /** The fields that are neither counts nor parameters. */
  data(values: Values): Column[] {
    return this.#data.flatMap((layout) => columnOf(layout, values) ?? []);
  }

  /** Single numbers in the same block as a count that no bound depends on, such as a target sum or a threshold. */
  parameters(values: Values): Column[] {
    return this.#parameters.flatMap((layout) => columnOf(layout, values) ?? []);
  }

  findCounts(values: Values): CountOccurrence[] {
    const found: CountOccurrence[] = [];
    rewrite(this.notation, values, (layout, scope, rounds) => {
      if (layout.kind === 'integer' && layout.length === undefined && this.counts.has(layout.field)) {
        const { field } = layout;
        const count = Number(scope[field.name]);
        found.push({ field, rounds, count, maxDeleted: Math.min(count, count - Number(field.low.evaluate(scope))) });
      }
    });
    return found;
  }

  /** A copy of `values` with new offsets in some columns. */
  withOffsets(values: Values, changes: readonly ColumnChange[]): Values | undefined {
    const changed = { ...values };
    for (const [{ name, build }, offsets] of changes) {
      changed[name] = build(offsets, required(changed[name], name));
    }
    return restoreBounds(this.notation, changed);
  }

  /** The number of elements, then the sum of the counts, then the size of the data, then that of the parameters. */
  measure(values: Values): Measure {
    const data = this.data(values);
    const counts = [...this.counts]
      .flatMap((field) => leavesOf(getValue(values, field)))
      .filter((leaf) => typeof leaf !== 'string');
    const structures = this.#measureStructures(values);
    const dataElements = data.reduce((sum, { offsets }) => sum + offsets.length, 0);
    return [
      BigInt(counts.length + dataElements + structures.elements),
      total(counts.map((count) => magnitude(BigInt(count as Int)))),
      distanceFromSimplest(data) + BigInt(structures.distance),
      distanceFromSimplest(this.parameters(values)),
    ];
  }

  /** The part of the measure that no column has. */
  #measureStructures(values: Values): { elements: number; distance: Int } {
    const sum = { elements: 0, distance: 0 as Int };
    if (this.layouts.some((layout) => layout.kind === 'permutation' || layout.shrink?.measure !== undefined)) {
      rewrite(this.notation, values, (layout, scope) => {
        const { elements = 0, distance = 0 } =
          layout.shrink?.measure?.(scope) ?? measurePermutation(layout, scope) ?? {};
        sum.elements += elements;
        sum.distance = add(sum.distance, distance);
      });
    }
    return sum;
  }
}
