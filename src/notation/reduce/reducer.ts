import { rolesOf } from '../generate/roles.js';
import type { Layout } from '../layout.js';
import type { Field, Notation } from '../notation.js';
import type { Value, Values } from '../values.js';
import { type Column, columnOf, leavesOf, magnitude, total } from './columns.js';
import { type Dimension, extentsOf } from './cut.js';
import { flatten, rewrite, settle } from './walk.js';

/** Lower is simpler, compared from the left: elements, then the data's values, then those of the free fields. */
export type Measure = readonly bigint[];

export const isSimpler = (a: Measure, b: Measure): boolean => {
  const place = a.findIndex((part, index) => part !== b[index]);
  return place >= 0 && a[place]! < b[place]!;
};

const distanceOf = (columns: readonly Column[]): bigint =>
  total(columns.map(({ offsets }) => total(offsets.map(magnitude))));

/** How far each permutation in `value` is from 1, 2, 3... */
const disorderOf = (value: Value): number =>
  (value as Value[]).reduce<number>(
    (sum, item, index) => sum + (Array.isArray(item) ? disorderOf(item) : Math.abs(Number(item) - index - 1)),
    0,
  );

/** What the steps need to know of one notation. */
export class Reducer {
  readonly notation: Notation;
  readonly layouts: readonly Layout[];
  /** The fields that a length is made of. Only a cut changes them. */
  readonly counts: ReadonlySet<Field>;
  readonly #free: readonly Layout[];
  readonly #data: readonly Layout[];

  constructor(notation: Notation) {
    this.notation = notation;
    this.layouts = flatten(notation.body.layout);
    this.counts = new Set(this.layouts.flatMap(extentsOf).flatMap(({ uses }) => uses));
    const { bounding } = rolesOf(notation);
    const values = this.layouts.filter((layout) => 'field' in layout && !this.counts.has(layout.field));
    // A single number beside a count, such as a target or a threshold, at the top or in a case.
    const beside = [notation.body.layout, ...this.layouts.flatMap((layout) => ('body' in layout ? [layout.body] : []))]
      .filter((siblings) => siblings.some((layout) => 'field' in layout && this.counts.has(layout.field)))
      .flat();
    this.#free = values.filter(
      (layout) =>
        layout.kind === 'integer' &&
        layout.length === undefined &&
        beside.includes(layout) &&
        !bounding.has(layout.field),
    );
    this.#data = values.filter((layout) => !this.#free.includes(layout));
  }

  data(values: Values): Column[] {
    return this.#data.flatMap((layout) => columnOf(layout, values) ?? []);
  }

  free(values: Values): Column[] {
    return this.#free.flatMap((layout) => columnOf(layout, values) ?? []);
  }

  dimensions(values: Values): Dimension[] {
    const found: Dimension[] = [];
    rewrite(this.notation, values, (layout, scope, rounds) => {
      if (layout.kind === 'integer' && layout.length === undefined && this.counts.has(layout.field)) {
        const count = Number(scope[layout.field.name]);
        found.push({
          field: layout.field,
          rounds,
          count,
          spare: Math.min(count, count - Number(layout.field.low.evaluate(scope))),
        });
      }
    });
    return found;
  }

  /** `values` with new offsets in some columns. */
  put(values: Values, changes: readonly (readonly [Column, readonly bigint[]])[]): Values | undefined {
    const changed = Object.fromEntries(changes.map(([column, offsets]) => [column.name, column.build(offsets)]));
    return settle(this.notation, { ...values, ...changed });
  }

  measure(values: Values): Measure {
    const data = this.data(values);
    const counts = [...this.counts]
      .flatMap(({ name }) => leavesOf(values[name]!))
      .filter((leaf) => typeof leaf !== 'string');
    const permutations = this.layouts.flatMap((layout) =>
      layout.kind === 'permutation' ? [values[layout.field.name]!] : [],
    );
    const elements = data.reduce(
      (sum, { offsets }) => sum + offsets.length,
      counts.length + leavesOf(permutations).length,
    );
    const announced = total(counts.map((count) => magnitude(BigInt(count as number))));
    return [
      BigInt(elements),
      announced,
      distanceOf(data) + BigInt(disorderOf(permutations)),
      distanceOf(this.free(values)),
    ];
  }
}
