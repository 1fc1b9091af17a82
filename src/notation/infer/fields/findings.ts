// All that the inputs show about the fields of one shape.
import { required } from '../../../support/required.js';
import { MIB } from '../../../support/units.js';
import { type Item, lengthsOf, type Row, rowsOf, statementsOf } from '../shape/shape.js';
import type { Columns, Observer, ValueType } from './columns.js';
import { EndObserver } from './ends.js';
import { type FieldSeries, fieldOf, isArray, type Model, type Series } from './model.js';
import { OrderObserver } from './order.js';
import { GraphObserver, type Pair, PairObserver } from './pairs.js';
import { RangeObserver } from './range.js';
import { SpacingObserver } from './spacing.js';
import { possibleTies, type Tie } from './ties.js';
import { TotalObserver } from './totals.js';
import { RealObserver, WordObserver, WordOrderObserver } from './words.js';

export interface FieldFindings {
  readonly type: ValueType;
  readonly ties: readonly Tie[];
  /** For integers that come in runs. */
  readonly order: OrderObserver | undefined;
  readonly ends: readonly EndObserver[];
  readonly words: WordObserver | undefined;
  readonly wordOrder: WordOrderObserver | undefined;
  readonly real: RealObserver | undefined;
  readonly spacing: SpacingObserver;
}

/** How many of a level's first fields are tried as sizes. */
const MAX_SIZES = 4;
/** How many of a line's first fields are paired with the next. */
const MAX_PAIRS = 3;
/** Structure is slow to find, so it is sought only in the smallest inputs. The reader checks it in the others. */
const MAX_STRUCTURE_BYTES = 4 * MIB;

export class Findings {
  readonly model: Model;
  /** By the first of their two fields. */
  readonly pairs = new Map<Item, PairObserver>();
  readonly graphs = new Map<Row, GraphObserver[]>();
  readonly totals: TotalObserver[];
  /** The items that some length depends on. */
  readonly counts: ReadonlySet<unknown>;
  inputCount = 0;
  /** Whether structure was sought in every input. */
  isComplete = true;
  #bytes = 0;
  readonly #types: ReadonlyMap<Item, ValueType>;
  readonly #fields = new Map<FieldSeries, FieldFindings>();
  readonly #ranges = new Map<Series, RangeObserver>();
  readonly #ofBounds: Observer[];
  readonly #ofStructure: Observer[];

  constructor(model: Model, types: ReadonlyMap<Item, ValueType>) {
    this.model = model;
    this.#types = types;
    this.counts = new Set(lengthsOf(model.shape).flatMap(({ variables }) => variables.map(({ of }) => of)));
    const fields = [...model.fields.values()];
    for (const series of new Set([...fields, ...fields.flatMap(({ earlier }) => earlier), ...model.counts.values()])) {
      const isString = series.type === 'field' && types.get(series.item) === 'string';
      this.#ranges.set(series, new RangeObserver(series, isString || series.level === model.top));
    }
    for (const field of fields) {
      this.#fields.set(field, this.#observersOf(field));
    }
    for (const statement of statementsOf(model.shape)) {
      for (const row of statement.type === 'repeat' ? [] : rowsOf(statement)) {
        this.#addPairs(row);
      }
    }
    this.totals = this.#possibleTotals();
    const all = [...this.#fields.values()];
    this.#ofBounds = [
      ...this.#ranges.values(),
      ...all.flatMap(({ ties, words, real, spacing }) => [...ties, spacing, words ?? real ?? []]),
      ...this.totals,
      ...[...this.graphs.values()].flat().flatMap((graph) => (graph.hasTreeSize ? [] : graph.direction)),
    ].flat();
    this.#ofStructure = [
      ...all.flatMap(({ order, wordOrder, ends }) => [...ends, order ?? wordOrder ?? []]),
      ...this.pairs.values(),
      ...this.graphs.values(),
    ].flat();
  }

  observe(columns: Columns): void {
    this.isComplete = this.#bytes <= MAX_STRUCTURE_BYTES;
    for (const observer of [...this.#ofBounds, ...(this.isComplete ? this.#ofStructure : [])]) {
      observer.observe(columns);
    }
    this.#bytes += columns.table.lines.bytes.length;
    this.inputCount++;
  }

  of(field: FieldSeries): FieldFindings {
    return required(this.#fields.get(field), 'a field');
  }

  /** The word that the shape needs in the field's place: a separator, or the one after an array with no count. */
  requiredWordOf(field: FieldSeries): string | undefined {
    const fields = [...this.model.fields.values()];
    const previous = fields[fields.indexOf(field) - 1]?.item;
    return (previous?.type === 'rest' ? previous.until?.word : undefined) ?? this.of(field).spacing.separator;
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
    const hasRuns = field.level.parent !== undefined;
    const words = type === 'string' ? new WordObserver(field) : undefined;
    const sides = type === 'integer' && field.item.type === 'array' ? (['first', 'last'] as const) : [];
    return {
      type,
      ties: type === 'real' ? [] : possibleTies(field, field.earlier.filter(isUsable)),
      order: type === 'integer' && hasRuns ? new OrderObserver(field) : undefined,
      ends: sides.map((side) => new EndObserver(field, side)),
      words,
      wordOrder: words !== undefined && hasRuns ? new WordOrderObserver(field, words) : undefined,
      real: type === 'real' ? new RealObserver(field) : undefined,
      spacing: new SpacingObserver(field),
    };
  }

  #addPairs(row: Row): void {
    const fields = row.items.map((item) => fieldOf(this.model, item));
    const isSingle = (field: FieldSeries | undefined): field is FieldSeries =>
      field?.item.type === 'single' && this.#isInteger(field);
    for (const [index, field] of fields.slice(0, MAX_PAIRS).entries()) {
      const next = fields[index + 1];
      if (isSingle(field) && isSingle(next)) {
        this.pairs.set(field.item, new PairObserver([field, next]));
      }
    }
    const [first, second] = fields;
    if (!isSingle(first) || !isSingle(second)) {
      return;
    }
    const pair: Pair = [first, second];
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
