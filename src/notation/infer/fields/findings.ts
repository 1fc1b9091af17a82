// All that the inputs show about the fields of one shape.
import { required } from '../../../support/required.js';
import { type Item, lengthsOf, type Row, rowsOf, statementsOf } from '../shape/shape.js';
import { Columns, type Observer, type ValueType } from './columns.js';
import { type FieldSeries, fieldOf, isArray, type Model, type Series } from './model.js';
import { OrderObserver } from './order.js';
import { GraphObserver, type Pair, PairObserver } from './pairs.js';
import { RangeObserver } from './range.js';
import type { Table } from './table.js';
import { possibleTies, type Tie } from './ties.js';
import { TotalObserver } from './totals.js';
import { RealObserver, WordObserver } from './words.js';

export interface FieldFindings {
  readonly type: ValueType;
  readonly ties: readonly Tie[];
  /** For integers that come in runs. */
  readonly order: OrderObserver | undefined;
  readonly words: WordObserver | undefined;
  readonly real: RealObserver | undefined;
}

/** How many of a level's first fields are tried as sizes. */
const MAX_SIZES = 4;

export class Findings {
  readonly model: Model;
  readonly pairs = new Map<Row, PairObserver>();
  readonly graphs = new Map<Row, GraphObserver[]>();
  readonly totals: TotalObserver[];
  /** The items that some length depends on. */
  readonly counts: ReadonlySet<unknown>;
  inputCount = 0;
  readonly #types: ReadonlyMap<Item, ValueType>;
  readonly #fields = new Map<FieldSeries, FieldFindings>();
  readonly #ranges = new Map<Series, RangeObserver>();
  readonly #observers: Observer[];

  constructor(model: Model, types: ReadonlyMap<Item, ValueType>) {
    this.model = model;
    this.#types = types;
    this.counts = new Set(lengthsOf(model.shape).flatMap(({ variables }) => variables.map(({ of }) => of)));
    const fields = [...model.fields.values()];
    for (const series of new Set([...fields, ...fields.flatMap(({ earlier }) => earlier), ...model.counts.values()])) {
      this.#ranges.set(series, new RangeObserver(series));
    }
    for (const field of fields) {
      this.#fields.set(field, this.#observersOf(field));
    }
    for (const statement of statementsOf(model.shape)) {
      for (const row of statement.type === 'repeat' ? [] : rowsOf(statement)) {
        this.#addPair(row);
      }
    }
    this.totals = this.#possibleTotals();
    this.#observers = [
      ...this.#ranges.values(),
      ...[...this.#fields.values()].flatMap(({ ties, order, words, real }) => [...ties, order ?? words ?? real ?? []]),
      ...this.pairs.values(),
      ...this.graphs.values(),
      ...this.totals,
    ].flat();
  }

  observe(table: Table): void {
    const columns = new Columns(table, this.#types);
    for (const observer of this.#observers) {
      observer.observe(columns);
    }
    this.inputCount++;
  }

  of(field: FieldSeries): FieldFindings {
    return required(this.#fields.get(field), 'a field');
  }

  rangeOf(series: Series): RangeObserver {
    return required(this.#ranges.get(series), 'a range');
  }

  #isInteger(series: Series): boolean {
    return series.type !== 'field' || this.#types.get(series.item) === 'integer';
  }

  #observersOf(field: FieldSeries): FieldFindings {
    const type = required(this.#types.get(field.item), 'a type');
    const isUsable = (other: Series): boolean =>
      other.type === 'field' && !this.#isInteger(other)
        ? this.#types.get(other.item) === 'string' && !isArray(other.level)
        : type === 'integer' || !isArray(other.level);
    return {
      type,
      ties: type === 'real' ? [] : possibleTies(field, field.earlier.filter(isUsable)),
      order: type === 'integer' && field.level.parent !== undefined ? new OrderObserver(field) : undefined,
      words: type === 'string' ? new WordObserver(field) : undefined,
      real: type === 'real' ? new RealObserver(field) : undefined,
    };
  }

  #addPair(row: Row): void {
    const [first, second] = row.items.map((item) => fieldOf(this.model, item));
    if (first === undefined || second === undefined) {
      return;
    }
    const pair: Pair = [first, second];
    if (!pair.every((field) => field.item.type === 'single' && this.#isInteger(field))) {
      return;
    }
    this.pairs.set(row, new PairObserver(pair));
    const { owner, parent } = first.level;
    if (owner?.type === 'repeat' && owner.count !== undefined && owner.body.length === 1) {
      const sizes = first.earlier.flatMap((other) =>
        other.type === 'field' && other.level === parent && this.#isInteger(other) ? other : [],
      );
      const graphs = sizes.flatMap((vertices) => [1, 0].map((from) => new GraphObserver(pair, vertices, from)));
      this.graphs.set(row, graphs);
    }
  }

  #possibleTotals(): TotalObserver[] {
    const { fields, levels, top } = this.model;
    const all = [...fields.values()];
    const strings = all.filter((field) => field.level !== top && this.of(field).type === 'string');
    const outerLevels = new Set([...levels.values()].map(({ parent }) => parent));
    const products = [...new Set([...outerLevels, ...strings.map(({ level }) => level)])].flatMap((level) => {
      const sizes = all.filter((field) => field.level === level && this.#isInteger(field)).slice(0, MAX_SIZES);
      return sizes.flatMap((size, index) => [
        ...(level === top ? [] : [new TotalObserver([size])]),
        ...sizes.slice(index + 1).map((other) => new TotalObserver([size, other])),
      ]);
    });
    return [...products, ...strings.map((field) => new TotalObserver([field]))];
  }
}
