// Goes through the drawn queries once, keeps the state that the rules describe, and replaces each query that breaks them.
import { itemAt } from '../../support/required.js';
import { add, least } from '../exact.js';
import { between } from '../generate/distributions.js';
import { DisjointSets } from '../kinds/graph/check.js';
import { keyOf } from '../parts/round-order.js';
import type { Random } from '../random.js';
import type { Value } from '../values.js';
import type { Adds, Needs, StateRules } from './learn-rules.js';
import type { Chooser, Queries } from './queries.js';
import { operandsOf, type Round } from './rounds.js';

/** How often operands may be drawn again, for each round and besides. A whole tree takes about ln(n) / 2 for each edge. */
const REDRAWS_PER_ROUND = 12;
const SPARE_REDRAWS = 100;

interface Item {
  readonly operands: readonly Value[];
  /** Set if no other item may have the same. */
  readonly key: string | undefined;
}

interface Collection {
  readonly items: Item[];
  readonly keys: Set<string | undefined>;
}

class Follower {
  readonly #queries: Queries;
  readonly #rules: StateRules;
  readonly #random: Random;
  readonly #isStrict: boolean;
  readonly #collections = new Map<string, Collection>();
  readonly #vertices = new Map<Value, number>();
  readonly #components: DisjointSets;
  /** The collection that a query last needed. */
  #active: Collection | undefined;
  #redrawsLeft = SPARE_REDRAWS;

  constructor(queries: Queries, rules: StateRules, random: Random, isStrict: boolean) {
    this.#queries = queries;
    this.#rules = rules;
    this.#random = random;
    this.#isStrict = isStrict;
    this.#components = new DisjointSets(isStrict ? 2 * queries.drawn.length : 0);
  }

  readonly #anyValue: Chooser = (low, high) => between(this.#random, low, high);

  #collection(name: string): Collection {
    const collection = this.#collections.get(name) ?? { items: [], keys: new Set() };
    this.#collections.set(name, collection);
    return collection;
  }

  #vertex(name: Value): number {
    const vertex = this.#vertices.get(name) ?? this.#vertices.size;
    this.#vertices.set(name, vertex);
    return vertex;
  }

  /** Takes the first two operands as an edge, and adds that unless it closes a cycle. */
  #link([from, to]: readonly Value[]): boolean {
    return from !== to && this.#components.union(this.#vertex(from as Value), this.#vertex(to as Value));
  }

  #tryToAdd(round: Round, { collection, uniqueWidth }: Adds): boolean {
    const { items, keys } = this.#collection(collection);
    const operands = operandsOf(round);
    if (this.#isStrict && uniqueWidth === 2 && !this.#link(operands)) {
      return false;
    }
    // Sorted, as an edge is the same in both directions.
    const key = uniqueWidth === undefined ? undefined : operands.slice(0, uniqueWidth).map(keyOf).sort().join('\n');
    if (key !== undefined && keys.has(key)) {
      return false;
    }
    keys.add(key);
    items.push({ operands, key });
    return true;
  }

  /** A query that is always valid may still look an item up, so half of those name one. */
  #withKnownItem(wanted: Round, position: number, { collection, uniqueWidth }: Adds): Round | undefined {
    const items = this.#active?.items ?? [];
    const isFree = uniqueWidth === undefined && !this.#isStrict && this.#collection(collection) !== this.#active;
    return isFree && items.length > 0 && this.#random.chance(0.5)
      ? this.#queries.make(wanted, position, this.#random.pick(items).operands, this.#anyValue)
      : undefined;
  }

  #add(wanted: Round, position: number, rule: Adds): Round | undefined {
    const make = (given: readonly Value[]): Round | undefined =>
      this.#queries.make(wanted, position, given, this.#anyValue);
    let round = this.#withKnownItem(wanted, position, rule) ?? make(operandsOf(wanted));
    while (round === undefined || !this.#tryToAdd(round, rule)) {
      if (wanted.operands.length === 0 || this.#redrawsLeft <= 0) {
        return undefined;
      }
      this.#redrawsLeft--;
      round = make([]);
    }
    return round;
  }

  #use(wanted: Round, position: number, { collection, naming, removes }: Needs): Round | undefined {
    const used = this.#collection(collection);
    const { items, keys } = used;
    if (items.length === 0) {
      return undefined;
    }
    const index = this.#random.int(0, items.length - 1);
    const { operands, key } = itemAt(items, index);
    const own = operandsOf(wanted);
    const choose: Chooser = (low, high, operand) =>
      naming === 'index' && operand === 0 ? least(high, add(low, index)) : this.#anyValue(low, high, operand);
    const name = naming === 'index' ? [] : operands.slice(0, naming);
    const round =
      (naming !== 'index' && this.#queries.make(wanted, position, [...name, ...own.slice(naming)], choose)) ||
      this.#queries.make(wanted, position, name, choose);
    if (round !== undefined && removes) {
      items[index] = itemAt(items, items.length - 1);
      // Such a number may also be how many items go.
      items.length -= this.#isStrict && naming === 'index' ? index + 1 : 1;
      // Only a removal by name shows which item went.
      if (!this.#isStrict && (items.length === 0 || (naming !== 0 && naming !== 'index'))) {
        keys.delete(key);
      }
    }
    this.#active = naming === 0 || naming === 'index' ? this.#active : used;
    return round;
  }

  #tryRound(wanted: Round, position: number): Round | undefined {
    const adds = this.#rules.adds.get(wanted.kind);
    const needs = this.#rules.needs.get(wanted.kind);
    return (adds && this.#add(wanted, position, adds)) ?? (needs && this.#use(wanted, position, needs));
  }

  #substitute(position: number): Round | undefined {
    for (const rounds of this.#random.shuffle([...this.#queries.byKind.values()])) {
      const round = this.#tryRound(this.#random.pick(rounds), position);
      if (round !== undefined) {
        return round;
      }
    }
    return undefined;
  }

  follow(): Round[] {
    const { drawn, byKind } = this.#queries;
    const { lastKind } = this.#rules;
    const last = lastKind === undefined ? undefined : byKind.get(lastKind)?.at(-1);
    const rounds: Round[] = [];
    for (const [position, wanted] of drawn.entries()) {
      this.#redrawsLeft += REDRAWS_PER_ROUND;
      const isLast = position === drawn.length - 1;
      const round = this.#tryRound(isLast ? (last ?? wanted) : wanted, position) ?? this.#substitute(position);
      if (round === undefined) {
        break;
      }
      rounds.push(round);
    }
    return rounds;
  }
}

/**
 * Stops early where no query can follow. With `isStrict`, an item that was removed never comes back, items that are pairs
 * form no cycle, and a removal by index takes that many items.
 */
export const followRules = (queries: Queries, rules: StateRules, random: Random, isStrict: boolean): Round[] =>
  new Follower(queries, rules, random, isStrict).follow();
