// One field defines names, and the other string fields use them: as they are, or several joined.
import { itemAt } from '../../../support/required.js';
import type { Field } from '../../field.js';
import type { Notation, Rounds, Sampler } from '../../notation.js';
import type { TokenField } from '../../parts/token-field.js';
import type { Random } from '../../random.js';
import type { ParseState } from '../../syntax/parse-state.js';
import type { Values } from '../../values.js';
import { drawLength } from './length.js';

interface Reference {
  /** Within the repeat that defines the names, only those of earlier or of later rounds are used, so there is no cycle. */
  readonly direction: -1 | 1;
  readonly joins: boolean;
}

const REFERENCE_PATTERNS = new Map<string, Reference>([
  ['earlier-names', { direction: -1, joins: false }],
  ['later-names', { direction: 1, joins: false }],
  ['joined-names', { direction: -1, joins: true }],
]);

interface Peer {
  readonly token: TokenField;
  readonly type: string;
  /** Empty for a pattern, which allows only some strings of its letters. */
  readonly alphabet: readonly string[];
  readonly letters: readonly string[];
  readonly canDefine: boolean;
}

interface FieldWithPeers extends Field {
  /** All the string fields of the notation. */
  readonly peers?: Peer[];
  readonly canDefine?: boolean;
}

const peersByParse = new WeakMap<ParseState, Peer[]>();

export const withPeers = (state: ParseState, field: Field, canDefine: boolean): FieldWithPeers => {
  const peers = peersByParse.get(state) ?? [];
  peersByParse.set(state, peers);
  return { ...field, peers, canDefine };
};

const canJoin = (user: Peer, definer: Peer): boolean =>
  definer.letters.every((letter) => letter !== ' ' && user.alphabet.includes(letter));

const canUse = (user: Peer, definer: Peer): boolean =>
  user !== definer && (user.type === definer.type || canJoin(user, definer));

/** Distinct strings are most likely the definitions. */
const definersAmong = (peers: readonly Peer[]): Peer[] => {
  const definers = peers.filter((one) => one.canDefine && peers.some((user) => canUse(user, one)));
  const distinct = definers.filter(({ token }) => token.order?.distinct);
  return distinct.length > 0 ? distinct : definers;
};

export const referencePatternsFor = ({ body }: Notation): string[] => {
  const peers = body.fields.map(({ peers }: FieldWithPeers) => peers).find(Boolean) ?? [];
  const longest = ({ token }: Peer): number => Number(token.layout.field.range.max);
  const definers = definersAmong(peers);
  const hasLonger = definers.some((one) => peers.some((user) => canJoin(user, one) && longest(user) > longest(one)));
  return [...REFERENCE_PATTERNS].flatMap(([name, { joins }]) =>
    (joins ? hasLonger : definers.length > 0) ? name : [],
  );
};

const MAX_PICKS = 12;

/** The names of one attempt at an input. */
class Names {
  readonly definer: Peer;
  readonly pattern: Reference;
  readonly #random: Random;
  /** How many rounds away a name may be defined. Near ones make long chains. */
  readonly #reach: number;
  readonly #spaceShare: number;
  /** One for each round of the repeat that defines them. */
  #defined: string[] = [];
  #rounds: Rounds | undefined;
  #calls = 0;
  /** Used before any was defined. */
  readonly #awaited: string[] = [];
  readonly #pairs = new Set<string>();
  #previous: { name: string; rounds: Rounds; round: number } | undefined;

  constructor(peers: readonly Peer[], pattern: Reference, random: Random) {
    this.pattern = pattern;
    this.definer = random.pick(definersAmong(peers));
    this.#random = random;
    this.#reach = random.pick([2, Number.POSITIVE_INFINITY]);
    this.#spaceShare = random.pick([0, 0.3, 0.6, 1]);
  }

  #drawName(sampler: Sampler, values: Values, taken: ReadonlySet<string>): string {
    const { draw, order } = this.definer.token;
    const name = draw(sampler, values) as string;
    return order?.distinct && taken.has(name) ? (order.drawOther(this.#random, values, name) as string) : name;
  }

  /** All are drawn in the first round, so that a round can use a later one's. */
  define(sampler: Sampler, values: Values): string {
    const { rounds } = sampler;
    if (rounds !== this.#rounds) {
      const taken = new Set(this.#awaited.splice(0));
      const names = [...taken].slice(0, rounds.count);
      while (names.length < rounds.count) {
        names.push(this.#drawName(sampler, values, taken));
        taken.add(itemAt(names, names.length - 1));
      }
      [this.#defined, this.#rounds, this.#calls] = [names, rounds, 0];
    }
    // Sorted values are all asked for at once.
    return itemAt(this.#defined, this.definer.token.order?.sorted ? this.#calls++ % rounds.count : rounds.round);
  }

  pick(sampler: Sampler, values: Values): string | undefined {
    const { direction } = this.pattern;
    const random = this.#random;
    if (this.#rounds === undefined) {
      // Few names are used, since few may be defined.
      if (random.chance(1 / (1 + this.#awaited.length) ** 2)) {
        this.#awaited.push(this.definer.token.draw(sampler, values) as string);
      }
      return random.pick(this.#awaited);
    }
    const { round, count } = this.#rounds;
    if (round >= count) {
      return random.pick(this.#defined);
    }
    const room = Math.min(this.#reach, direction < 0 ? round : count - 1 - round);
    return room === 0 ? undefined : this.#defined[round + direction * random.int(1, room)];
  }

  /** Two names in one round are often the ends of an edge, so they differ and make a new pair, if one is soon found. */
  pickForPair(sampler: Sampler, values: Values): string | undefined {
    const { rounds } = sampler;
    const previous = this.#previous;
    let name = this.pick(sampler, values);
    if (previous?.rounds === rounds && previous.round === rounds.round) {
      const pair = (): string => [previous.name, name].sort().join('\n');
      for (let picks = 1; picks < MAX_PICKS && (name === previous.name || this.#pairs.has(pair())); picks++) {
        const other = this.pick(sampler, values);
        name = other === previous.name ? name : other;
      }
      this.#pairs.add(pair());
    }
    this.#previous = name === undefined ? undefined : { name, rounds, round: rounds.round };
    return name;
  }

  /** Adds names until the text has `length`, unless the next one does not fit. */
  join(pickName: () => string | undefined, length: number, maxLength: number, hasSpaces: boolean): string {
    let text = pickName() ?? '';
    while (text.length < length) {
      const name = pickName();
      const gap = hasSpaces && text !== '' && this.#random.chance(this.#spaceShare) ? ' ' : '';
      if (!name || text.length + gap.length + name.length > maxLength) {
        break;
      }
      text += gap + name;
    }
    return text;
  }
}

const namesByAttempt = new WeakMap<Sampler | Random, Names>();

/** A refused round is drawn again by another sampler, which has no patterns but the same source of chance. */
const namesFor = (sampler: Sampler, peers: readonly Peer[]): Names | undefined => {
  const pattern = sampler.pattern(REFERENCE_PATTERNS);
  if (pattern === undefined) {
    return namesByAttempt.get(sampler.random);
  }
  const names = namesByAttempt.get(sampler) ?? new Names(peers, pattern, sampler.random);
  namesByAttempt.set(sampler, names).set(sampler.random, names);
  return names;
};

/** A string for which no name fits is drawn as usual. */
export const withReferences = (token: TokenField, type: string, isPattern: boolean): TokenField => {
  const { layout } = token;
  const field: FieldWithPeers = layout.field;
  const { peers = [], canDefine = false } = field;
  const letters = layout.kind === 'string' ? layout.alphabet : [];
  const peer = { token, type, canDefine, letters, alphabet: isPattern ? [] : letters };
  peers.push(peer);
  return {
    ...token,
    draw(sampler, values) {
      const names = namesFor(sampler, peers);
      if (names === undefined) {
        return token.draw(sampler, values);
      }
      if (peer === names.definer) {
        // A refused round needs another name.
        return sampler.pattern(REFERENCE_PATTERNS) ? names.define(sampler, values) : token.draw(sampler, values);
      }
      const pickName = (): string | undefined => names.pick(sampler, values);
      const [min, max] = [Number(field.low.evaluate(values)), Number(field.high.evaluate(values))];
      const text =
        names.pattern.joins && canJoin(peer, names.definer)
          ? names.join(pickName, drawLength(sampler, field, values), max, letters.includes(' '))
          : canUse(peer, names.definer) && names.pickForPair(sampler, values);
      if (!text || text.length < min || text.length > max) {
        return token.draw(sampler, values);
      }
      sampler.reserve(text.length);
      return text;
    },
  };
};
