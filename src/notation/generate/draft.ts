import { DEAD_END, unlessInvalid } from '../errors.js';
import { add, bitLength, clamp, divide, greatest, type Int, least, type Range, subtract } from '../exact.js';
import type { Field } from '../field.js';
import type { Edges, GraphRules } from '../graph-rules.js';
import { MAX_GENERATED } from '../limits.js';
import type { Chooser, Order } from '../notation.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import { arrange, Column } from './arrange.js';
import { chooseCount } from './counts.js';
import { drawEdges } from './edges.js';
import type { Plan, Scale } from './plan.js';
import { between, POWERS_OF_TWO, type Source } from './shapes.js';
import { steer } from './steering.js';

interface Round {
  index: number;
  readonly count: number;
  /** Its count times those of the repeats around it. */
  readonly total: number;
  readonly columns: Map<Field, Column>;
}

const ROUND_TRIES = 12;
/** A failed round that drew more than this uses up several tries, so that nested and large ones give up soon. */
const CHEAP_ROUND = 40;

const narrow = (low: Int, high: Int, { eighths, from }: Scale): Range => {
  const anchor = from === 'top' ? high : clamp(0, low, high);
  const bits = bitLength(greatest(subtract(anchor, low), subtract(high, anchor)));
  const radius = subtract(POWERS_OF_TWO[(bits * eighths) >> 3]!, 1);
  return { min: greatest(low, subtract(anchor, radius)), max: least(high, add(anchor, radius)) };
};

/** The choices for one try at an input. */
export class Draft implements Chooser {
  /** The bounds that each free field had. */
  readonly free = new Map<Field, Range>();
  readonly #random: Random;
  readonly #plan: Plan;
  readonly #sources = new Map<Field, Source>();
  readonly #letterSources = new Map<Field, Source>();
  readonly #values: Values;
  #round: Round = { index: 0, count: 1, total: 1, columns: new Map() };
  #spent = 0;
  #failures = 0;
  #deadEnds: number;

  /** `values` is the object that the notation fills as it draws. */
  constructor(random: Random, plan: Plan, values: Values) {
    this.#random = random;
    this.#plan = plan;
    this.#values = values;
    this.#deadEnds = plan.deadEnds;
  }

  integer(field: Field, low: Int, high: Int): Int {
    this.#spend(1, low, high);
    const { roles } = this.#plan;
    const values = this.#values;
    const range = { min: low, max: greatest(low, this.#capOf(field, high)) };
    const capOf = this.#capOf;
    if (roles.free.has(field)) {
      this.free.set(field, range);
    }
    const isVaried = this.#round.index < this.#round.count - 1 || (!roles.singles.has(field) && this.#deadEnds > 0);
    const wanted =
      roles.counts.has(field) && roles.headers.has(field)
        ? chooseCount(this.#random, this.#plan, { field, range, values, isVaried, capOf })
        : this.#shaped(field, range);
    return roles.needs.has(field) ? steer({ roles, field, range, values, capOf }, wanted) : wanted;
  }

  ordered(field: Field, low: Int, high: Int, order: Order): Int {
    const { columns, index, count } = this.#round;
    if (!columns.has(field)) {
      columns.set(field, new Column(this.integers(field, count, low, high, order), order));
    }
    return columns.get(field)!.take(this.#random, index, low, high);
  }

  integers(field: Field, length: number, low: Int, high: Int, order: Order): Int[] {
    if (order.distinct && length > add(subtract(high, low), 1)) {
      throw DEAD_END;
    }
    this.#spend(length, low, high);
    const items = this.#fill(this.#sourceOf(field), length, this.#rangeFor(field, low, high));
    return arrange(this.#random, items, high, order);
  }

  permutation(field: Field, length: number): number[] {
    const { permutation } = this.#plan.motif;
    if (permutation === undefined) {
      return this.integers(field, length, 1, Math.max(1, length), { distinct: true, sorted: false }) as number[];
    }
    this.#spend(length, 0, 0);
    return permutation(this.#random, length);
  }

  letters(field: Field, length: number, choices: number): number[] {
    this.#spend(length, 0, 0);
    return (
      this.#plan.motif.letters?.(this.#random, length, choices) ??
      (this.#fill(this.#sourceOf(field, this.#letterSources), length, { min: 0, max: choices - 1 }) as number[])
    );
  }

  edges(rules: GraphRules, vertices: number, count: number): Edges {
    this.#spend(2 * count, 0, 0);
    return drawEdges(this.#random, this.#plan.motif, { rules, vertices, count });
  }

  repeat(count: number, drawRound: () => void): void {
    this.#spend(count, 0, 0);
    const [outerRound, outerDeadEnds] = [this.#round, this.#deadEnds];
    const round = { index: 0, count, total: outerRound.total * count, columns: new Map() };
    const attempt = (): boolean => {
      this.#round = round;
      drawRound();
      return true;
    };
    for (; round.index < count; round.index++) {
      for (let tries = 0; ; this.#failures++) {
        const [spent, failures] = [this.#spent, this.#failures];
        this.#deadEnds = tries;
        if (unlessInvalid(attempt)) {
          break;
        }
        tries += this.#spent - spent > CHEAP_ROUND || this.#failures > failures ? 4 : 1;
        if (tries >= ROUND_TRIES) {
          throw DEAD_END;
        }
      }
    }
    [this.#round, this.#deadEnds] = [outerRound, outerDeadEnds];
  }

  /** Each round gets an equal share of a limit on a sum. */
  readonly #capOf = (field: Field, high: Int): Int => {
    const budget = this.#plan.roles.sumLimits.get(field);
    return budget === undefined ? high : least(high, divide(budget, this.#round.total));
  };

  #shaped(field: Field, range: Range): Int {
    const { min, max } = this.#rangeFor(field, range.min, range.max);
    const value = this.#sourceOf(field)(min, max, this.#round.index, this.#round.count);
    if (this.#deadEnds === 0 || !this.#plan.roles.bounding.has(field)) {
      return value;
    }
    // One step in from a bound mends `l:1..n r:l+1..n`. Where it does not, the shape gives way to chance.
    const inward = clamp(add(value, value === max ? -1 : 1), min, max);
    return this.#deadEnds === 1 ? inward : between(this.#random, min, max);
  }

  #fill(source: Source, length: number, { min, max }: Range): Int[] {
    const items: Int[] = [];
    for (let index = 0; index < length; index++) {
      items.push(source(min, max, index, length));
    }
    return items;
  }

  #spend(count: number, low: Int, high: Int): void {
    if (low > high || this.#spent + count > MAX_GENERATED) {
      throw DEAD_END;
    }
    this.#spent += count;
  }

  #sourceOf(field: Field, sources = this.#sources): Source {
    let source = sources.get(field);
    if (source === undefined) {
      source = this.#plan.shape(this.#random);
      sources.set(field, source);
    }
    return source;
  }

  #rangeFor(field: Field, low: Int, high: Int): Range {
    const { roles, size, targets, scale } = this.#plan;
    if (roles.counts.has(field) || roles.floors.has(field)) {
      return { min: low, max: clamp(roles.counts.has(field) ? (targets[field.name] as Int) : size, low, high) };
    }
    if (roles.ceilings.has(field)) {
      return { min: clamp(size, low, high), max: high };
    }
    return scale.eighths === 8 || roles.free.has(field) ? { min: low, max: high } : narrow(low, high, scale);
  }
}
