// Finds out what each kind of query does to the state that a validator keeps, from a few inputs of one to three queries.
// The state is taken to be collections of items, which covers stacks, queues, sets and sets of edges.
import { itemAt } from '../../support/required.js';
import { add, least } from '../exact.js';
import type { Value } from '../values.js';
import type { Queries } from './queries.js';
import { operandsOf, type Round, type Search } from './rounds.js';

/** How a query names an item: by so many of the operands that added it, or by its place among the items. */
export type Naming = number | 'index';

/** A query that may come first. It adds an item to its collection, which may be one that no other query uses. */
export interface Adds {
  readonly collection: string;
  /** No two items may agree in so many operands. */
  readonly uniqueWidth: number | undefined;
}

/** A query that needs an item of its collection. */
export interface Needs {
  readonly collection: string;
  readonly naming: Naming;
  readonly removes: boolean;
}

export interface StateRules {
  readonly adds: ReadonlyMap<string, Adds>;
  readonly needs: ReadonlyMap<string, Needs>;
  /** The kind that an input may have to end with, as where it must ask something. */
  readonly lastKind: string | undefined;
  /** One round of each kind. */
  readonly examples: readonly Round[];
  readonly hasEveryKind: boolean;
}

type Probe<Result> = Search<readonly Round[], Result>;

/** With more kinds than this, there are too many pairs to try. */
const MAX_KINDS = 12;

/** Probes use a few sets of operands, counted from the lowest. Those past OTHER only fill an input up. */
const LOWEST = 0;
const FIRST = 1;
const OTHER = 2;

class Learner {
  readonly #queries: Queries;
  readonly #kinds: readonly Round[];
  /** A valid input of the fewest queries. */
  #shortest: readonly Round[] = [];
  /** Whether a probe is valid only with `#shortest` after it. */
  #needsEnding = false;

  constructor(queries: Queries) {
    this.#queries = queries;
    this.#kinds = queries.examples;
  }

  #make(kind: Round, variant: number, given: readonly Value[] = []): Round | undefined {
    const first = variant * kind.operands.length;
    // As the second round, since one that refers to an earlier round cannot be the first.
    return this.#queries.make(kind, 1, given, (low, high, operand) => least(high, add(low, first + operand)));
  }

  /** Adds the ending, and further rounds where the repeat must have more. */
  *#accepts(rounds: readonly (Round | undefined)[], hasEnding = this.#needsEnding): Probe<boolean> {
    const shortest = this.#shortest;
    const all = [...rounds];
    const length = this.#queries.lengthFrom(rounds.length + (hasEnding ? shortest.length : 0));
    for (let index = 0; all.length < length; index++) {
      const turn = Math.floor(index / shortest.length);
      all.push(this.#make(itemAt(shortest, index % shortest.length), turn === 0 ? LOWEST : OTHER + turn));
    }
    return all.every((round) => round !== undefined) && (yield all);
  }

  *#findShortest(): Probe<boolean> {
    const kinds = this.#kinds;
    const pairs = kinds.flatMap((first) => kinds.filter((second) => second !== first).map((second) => [first, second]));
    for (const rounds of [...kinds.map((kind) => [kind]), ...pairs]) {
      this.#shortest = rounds;
      if (yield* this.#accepts([], true)) {
        return true;
      }
    }
    return false;
  }

  /** The kinds that may come first. */
  *#findAdders(): Probe<Round[]> {
    const adders: Round[] = [];
    for (const kind of this.#kinds) {
      const round = this.#make(kind, FIRST);
      if (yield* this.#accepts([round])) {
        adders.push(kind);
      } else if (!this.#needsEnding && (yield* this.#accepts([round], true))) {
        this.#needsEnding = true;
        adders.push(kind);
      }
    }
    return adders;
  }

  /** A round of `kind` that names the only item, which `added` put there. */
  #naming(kind: Round, added: Round | undefined, naming: Naming): Round | undefined {
    return naming === 'index' ? this.#make(kind, LOWEST) : added && this.#make(kind, OTHER, operandsOf(added, naming));
  }

  /** The first of `namings` with which `kind` may follow `adder`, or with `isValid` false may not. */
  *#findNaming<Some extends Naming>(
    adder: Round,
    kind: Round,
    namings: Some[],
    isValid = true,
  ): Probe<Some | undefined> {
    const added = this.#make(adder, FIRST);
    for (const naming of namings) {
      if ((yield* this.#accepts([added, this.#naming(kind, added, naming)])) === isValid) {
        return naming;
      }
    }
    return undefined;
  }

  *#findNeeds(kind: Round, adders: readonly Round[]): Probe<(Needs & { providers: Round[] }) | undefined> {
    const providers: Round[] = [];
    let naming: Naming | undefined;
    for (const adder of adders) {
      const widths = kind.operands.slice(0, adder.operands.length).map((_, operand) => operand + 1);
      const untried: Naming[] = kind.operands.length === 0 ? [0] : [0, 'index', ...widths];
      const found: Naming | undefined = yield* this.#findNaming(adder, kind, naming === undefined ? untried : [naming]);
      if (found !== undefined) {
        naming = found;
        providers.push(adder);
      }
    }
    if (naming === undefined) {
      return undefined;
    }
    const added = this.#make(itemAt(providers, 0), FIRST);
    const round = this.#naming(kind, added, naming);
    const removes = !(yield* this.#accepts([added, round, round]));
    return { collection: providers.map((adder) => adder.kind).join('\n\n'), naming, removes, providers };
  }

  *#findUniqueWidth(adder: Round): Probe<number | undefined> {
    const { length } = adder.operands;
    const isUnique = (yield* this.#findNaming(adder, adder, [length], false)) !== undefined;
    return isUnique
      ? ((yield* this.#findNaming(adder, adder, [...adder.operands.keys()], false)) ?? length)
      : undefined;
  }

  *learn(): Probe<StateRules | undefined> {
    if (this.#kinds.length > MAX_KINDS || !(yield* this.#findShortest())) {
      return undefined;
    }
    const adders = yield* this.#findAdders();
    const needs = new Map<string, Needs & { providers: Round[] }>();
    for (const kind of this.#kinds.filter((one) => !adders.includes(one))) {
      const found = yield* this.#findNeeds(kind, adders);
      if (found !== undefined) {
        needs.set(kind.kind, found);
      }
    }
    const adds = new Map<string, Adds>();
    for (const adder of adders) {
      const collection = [...needs.values()].find(({ providers }) => providers.includes(adder))?.collection;
      adds.set(adder.kind, { collection: collection ?? adder.kind, uniqueWidth: yield* this.#findUniqueWidth(adder) });
    }
    const lastKind = this.#needsEnding ? this.#shortest.at(-1)?.kind : undefined;
    const examples = this.#kinds;
    return { adds, needs, lastKind, examples, hasEveryKind: adds.size + needs.size === examples.length };
  }
}

/** Undefined if no input of one or two queries is valid. A kind that fits no rule is left out. */
export const learnRules = (queries: Queries): Probe<StateRules | undefined> => new Learner(queries).learn();

/** Whether the rules forbid anything. */
export const hasState = ({ adds, needs, lastKind, hasEveryKind }: StateRules): boolean =>
  !hasEveryKind ||
  needs.size > 0 ||
  lastKind !== undefined ||
  [...adds.values()].some(({ uniqueWidth }) => uniqueWidth !== undefined);
