// Chooses the kind of line for each round of a generated input.
import { itemAt } from '../../support/required.js';
import { flatten } from '../layout.js';
import type { Notation, Rounds, Sampler } from '../notation.js';
import type { Random } from '../random.js';

/** Returns a function to call on each round in turn, which gives the index of its kind. */
type Mix = (random: Random, kinds: number, rounds: number) => (round: number) => number;

/** How many kinds get a family in which they fill nearly all rounds. */
const MAX_DOMINANT_KINDS = 4;
/** A round that has met this many dead ends tries each other kind in turn, since its own may be impossible. */
const TRIES_WITH_MIX = 3;

const even: Mix = (random, kinds) => () => random.int(0, kinds - 1);

const inTurn: Mix = (_random, kinds) => (round) => round % kinds;

const inOrder: Mix = (_random, kinds, rounds) => (round) => Math.floor((round * kinds) / rounds);

const reversed: Mix = (_random, kinds, rounds) => (round) => kinds - 1 - Math.floor((round * kinds) / rounds);

/** Runs of one kind, each about as long as the square root of the number of rounds. */
const inRuns: Mix = (random, kinds, rounds) => {
  let kind = random.int(0, kinds - 1);
  return () => {
    if (random.chance(1 / Math.sqrt(rounds))) {
      kind = (kind + random.int(1, kinds - 1)) % kinds;
    }
    return kind;
  };
};

/** The other kinds come once each at the end, so that what the many rounds did is also asked about. */
const mostly =
  (dominant: number): Mix =>
  (_random, kinds, rounds) =>
  (round) =>
    (dominant + Math.max(0, round - Math.max(0, rounds - kinds))) % kinds;

const MIXES = new Map([
  ['kinds-in-order', inOrder],
  ['kinds-reversed', reversed],
  ['kinds-in-turn', inTurn],
  ['kinds-in-runs', inRuns],
  ...Array.from({ length: MAX_DOMINANT_KINDS }, (_, kind) => [`mostly-kind-${kind + 1}`, mostly(kind)] as const),
]);

/** The names of the families that vary the mix. Every other family has an even one. */
export const kindMixesFor = ({ body }: Notation): string[] => {
  const kinds = Math.max(0, ...flatten(body.layout).map(({ onlyIn }) => Number(onlyIn?.field.range.max ?? -1) + 1));
  return kinds === 0 ? [] : [...MIXES.keys()].slice(0, MIXES.size - MAX_DOMINANT_KINDS + kinds);
};

interface Progress {
  kindOf(round: number): number;
  /** The round that was last drawn, and how often, and as which kind. */
  round: number;
  tries: number;
  kind: number;
}

/** Returns a function to call in each round, which picks one of `words`. */
export const createKindChooser = (words: readonly string[]): ((sampler: Sampler) => string) => {
  const progressByRepeat = new WeakMap<Rounds, Progress>();
  return (sampler) => {
    const { random, rounds } = sampler;
    let progress = progressByRepeat.get(rounds);
    if (progress === undefined) {
      const mix = sampler.pattern(MIXES) ?? even;
      progress = { kindOf: mix(random, words.length, rounds.count), round: 0, tries: 0, kind: 0 };
      progressByRepeat.set(rounds, progress);
    }
    progress.tries = progress.round === rounds.round ? progress.tries + 1 : 1;
    progress.round = rounds.round;
    progress.kind =
      progress.tries <= TRIES_WITH_MIX ? progress.kindOf(rounds.round) : (progress.kind + 1) % words.length;
    return itemAt(words, progress.kind);
  };
};
