// Builds a long valid sequence of rounds out of an invalid one, under any rule by which the start of one is valid too.
// The first rounds are added one by one, which shows what kinds get refused. Then the sequence doubles in each step, so
// that all the checks together read a few times its final length.
import { itemAt } from '../../support/required.js';
import type { Random } from '../random.js';
import type { Queries } from './queries.js';
import { cycle, operandsOf, type Round, type Search, withNewSubjects, withOperands } from './rounds.js';

/** Gives about `size` rounds to append. */
type Extension = (size: number) => Round[];

const MAX_SINGLE_ROUNDS = 200;
/** How many earlier rounds lend their operands to a refused one. */
const LENDERS = 3;
/** How many rounds of each kind are tried in place of a refused one. */
const SUBSTITUTES = 2;
/** How many kinds are tried, where each is tried in turn. */
const MAX_KINDS = 8;
/** The checks that doubling may take: a few for each step. */
const MAX_DOUBLING_CHECKS = 60;
/** After a step in which nothing fits, the next is this many times shorter. */
const BACKOFF = 8;
/** The last so many rounds may leave the state as they found it, and can then come again and again. */
const PERIODS = [16, 14, 12, 10, 8, 6, 4, 2];

export class Grower {
  readonly #drawn: readonly Round[];
  readonly #byKind: ReadonlyMap<string, readonly Round[]>;
  readonly #random: Random;
  readonly #refusals = new Map<string, number>();
  #valid: Round[] = [];
  #checks = 0;

  constructor({ drawn, byKind }: Queries, random: Random) {
    this.#drawn = drawn;
    this.#byKind = byKind;
    this.#random = random;
  }

  /** The result has as many rounds as were drawn, unless they cannot be found. */
  *grow(singleChecks: number): Search<Round[], Round[]> {
    const singleRounds = Math.min(this.#drawn.length, MAX_SINGLE_ROUNDS);
    while (this.#valid.length < singleRounds && (this.#checks < singleChecks || this.#valid.length === 0)) {
      if (!(yield* this.#addOne())) {
        break;
      }
    }
    yield* this.#double();
    return this.#valid;
  }

  *#append(rounds: readonly Round[]): Search<Round[], boolean> {
    const longer = this.#valid.concat(rounds);
    this.#checks++;
    const isValid = yield longer;
    if (isValid) {
      this.#valid = longer;
    }
    return isValid;
  }

  /** `wanted` with the operands of earlier rounds, as a removal needs, and then rounds of each kind. */
  *#alternativesTo(wanted: Round): Generator<Round> {
    const lenders = wanted.operands.length === 0 ? [] : this.#valid.filter(({ operands }) => operands.length > 0);
    const ofOtherKinds = lenders.filter(({ kind }) => kind !== wanted.kind);
    const recent = ofOtherKinds.slice(-1);
    for (const lender of [...this.#random.shuffle(ofOtherKinds).slice(0, LENDERS - 1), ...recent]) {
      yield withOperands(wanted, operandsOf(lender));
    }
    for (let tries = 0; tries < SUBSTITUTES; tries++) {
      for (const rounds of this.#random.shuffle([...this.#byKind.values()]).slice(0, MAX_KINDS)) {
        if (itemAt(rounds, 0).kind !== wanted.kind || wanted.operands.length > 0) {
          yield this.#random.pick(rounds);
        }
      }
    }
  }

  *#addOne(): Search<Round[], boolean> {
    const wanted = itemAt(this.#drawn, this.#valid.length);
    if (yield* this.#append([wanted])) {
      return true;
    }
    this.#refusals.set(wanted.kind, this.#refusalsOf(wanted) + 1);
    for (const round of this.#alternativesTo(wanted)) {
      if (yield* this.#append([round])) {
        return true;
      }
    }
    return false;
  }

  #refusalsOf({ kind }: Round): number {
    return this.#refusals.get(kind) ?? 0;
  }

  /** How many operands name what a round acts on: as many as the shortest kind that was refused has. */
  #subjectWidth(): number {
    const widths = [...this.#byKind.values()]
      .map((rounds) => itemAt(rounds, 0))
      .filter((round) => this.#refusalsOf(round) > 0 && round.operands.length > 0)
      .map(({ operands }) => operands.length);
    return widths.length === 0 ? 1 : Math.min(...widths);
  }

  /** Those that keep most of what was drawn come first. */
  #extensions(): Extension[] {
    const next: Extension = (size) => this.#drawn.slice(this.#valid.length, this.#valid.length + size);
    const copy: Extension = (size) => this.#valid.slice(0, size);
    const ofOneKind = [...this.#byKind.values()]
      .sort((a, b) => this.#refusalsOf(itemAt(a, 0)) - this.#refusalsOf(itemAt(b, 0)))
      .slice(0, MAX_KINDS)
      .map(
        (rounds): Extension =>
          (size) =>
            Array.from({ length: size }, () => this.#random.pick(rounds)),
      );
    return [
      next,
      (size) => next(size).sort((a, b) => this.#refusalsOf(a) - this.#refusalsOf(b)),
      (size) => withNewSubjects(copy(size), this.#subjectWidth(), this.#valid, this.#drawn),
      copy,
      ...PERIODS.map(
        (period): Extension =>
          (size) =>
            cycle(this.#valid.slice(-period), size),
      ),
      ...ofOneKind,
    ];
  }

  /** A long extension that is refused is not tried again before the others, since each check reads the whole input. */
  *#extend(extensions: Extension[], size: number): Search<Round[], boolean> {
    for (const extension of [...extensions]) {
      const rounds = extension(size);
      if (2 * rounds.length >= size && (yield* this.#append(rounds))) {
        return true;
      }
      if (size > MAX_SINGLE_ROUNDS) {
        extensions.push(...extensions.splice(extensions.indexOf(extension), 1));
      }
    }
    return false;
  }

  *#double(): Search<Round[], void> {
    const extensions = this.#extensions();
    const lastCheck = this.#checks + MAX_DOUBLING_CHECKS;
    let size = this.#valid.length;
    while (size >= 1 && this.#valid.length < this.#drawn.length && this.#checks < lastCheck) {
      size = Math.min(size, this.#drawn.length - this.#valid.length);
      const hasGrown: boolean = yield* this.#extend(extensions, size);
      size = hasGrown ? 2 * size : Math.floor(size / BACKOFF);
    }
  }
}
