import { InputError, unlessInvalid } from '../errors.js';
import { add, bitLength, clamp, greatest, type Int, least, type Range, subtract } from '../exact.js';
import { MAX_GENERATED } from '../limits.js';
import type { Chooser, Field } from '../notation.js';
import type { Random } from '../random.js';
import type { Values } from '../values.js';
import type { Roles } from './roles.js';
import { between, POWERS_OF_TWO, type Shape, type Source } from './shapes.js';

/** The numbers keep this many eighths of their bits, counted from the value nearest zero or from the upper bound. */
export interface Scale {
  eighths: number;
  from: 'zero' | 'top';
}

export interface Plan {
  roles: Roles;
  shape: Shape;
  size: number;
  targets: Values;
  scale: Scale;
  /** Counts that may fall anywhere up to their target, so that two lengths are not always equal. */
  loose: ReadonlySet<Field>;
  /** How many dead ends the whole input has met so far. */
  deadEnds: number;
}

const ROUND_TRIES = 12;

// Made once: dead ends are common, and a stack trace costs more than a draw.
const DEAD_END = new InputError('no number fits the bounds');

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
  #round = { index: 0, count: 1 };
  #spent = 0;
  #deadEnds: number;

  constructor(random: Random, plan: Plan) {
    this.#random = random;
    this.#plan = plan;
    this.#deadEnds = plan.deadEnds;
  }

  integer(field: Field, low: Int, high: Int): Int {
    this.#spend(1, low, high);
    const { roles, targets, loose } = this.#plan;
    if (roles.free.has(field)) {
      this.free.set(field, { min: low, max: high });
    } else if (roles.counts.has(field) && roles.singles.has(field)) {
      const target = clamp(targets[field.name] as Int, low, high);
      return loose.has(field) ? between(this.#random, low, target) : target;
    }
    const { min, max } = this.#rangeFor(field, low, high);
    const value = this.#sourceOf(field)(min, max, this.#round.index, this.#round.count);
    if (this.#deadEnds === 0 || !roles.bounding.has(field)) {
      return value;
    }
    // One step in from a bound mends `l:1..n r:l+1..n`. Where it does not, the shape gives way to chance.
    const inward = clamp(add(value, value === max ? -1 : 1), min, max);
    return this.#deadEnds === 1 ? inward : between(this.#random, min, max);
  }

  integers(field: Field, length: number, low: Int, high: Int): Int[] {
    this.#spend(length, low, high);
    const { min, max } = this.#rangeFor(field, low, high);
    const source = this.#sourceOf(field);
    const items: Int[] = [];
    for (let index = 0; index < length; index++) {
      items.push(source(min, max, index, length));
    }
    return items;
  }

  repeat(count: number, drawRound: () => void): void {
    this.#spend(count, 0, 0);
    const [outerRound, outerDeadEnds] = [this.#round, this.#deadEnds];
    const attempt = (): boolean => {
      drawRound();
      return true;
    };
    for (let index = 0; index < count; index++) {
      this.#deadEnds = 0;
      this.#round = { index, count };
      while (unlessInvalid(attempt) === undefined) {
        if (++this.#deadEnds === ROUND_TRIES) {
          throw DEAD_END;
        }
      }
    }
    [this.#round, this.#deadEnds] = [outerRound, outerDeadEnds];
  }

  #spend(count: number, low: Int, high: Int): void {
    if (low > high || this.#spent + count > MAX_GENERATED) {
      throw DEAD_END;
    }
    this.#spent += count;
  }

  #sourceOf(field: Field): Source {
    let source = this.#sources.get(field);
    if (source === undefined) {
      source = this.#plan.shape(this.#random);
      this.#sources.set(field, source);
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
