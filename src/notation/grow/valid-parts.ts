// Makes a large valid input under a rule that only the validator knows. Most rules still hold once elements are deleted,
// as "no two segments touch" does, or when valid inputs lie side by side, as "a union of cliques" does.
import { type Field, getInteger } from '../field.js';
import type { Notation } from '../notation.js';
import type { Random } from '../random.js';
import { restoreBounds } from '../reduce/restore.js';
import type { Values } from '../values.js';
import { countItems, Lines } from './parts.js';
import type { Search } from './rounds.js';
import { type Candidate, check } from './valid-rounds.js';

export interface GrowOptions {
  /** The length to reach. */
  readonly size: number;
  /** Small valid inputs. */
  readonly pieces: readonly Values[];
  /** For deleting chunks. Joining takes up to 4 more. */
  readonly maxChecks: number;
}

/** The checks of chunks together read at most about this many times the drawn input, unless that is under `FREE_ITEMS`. */
const MAX_READS = 4;
const FREE_ITEMS = 200_000;
/** A rule that so many chunks in a row break is not met by deleting. */
const MAX_REFUSALS = 5;
const MAX_JOIN_CHECKS = 2;
/** After a refusal, this many times fewer pieces are joined. */
const JOIN_BACKOFF = 8;
const MAX_DIFFERENT_PIECES = 3;

class Growth {
  readonly #notation: Notation;
  readonly #lines: Lines;
  readonly #drawn: Values;
  readonly #random: Random;
  #checksLeft: number;
  #itemsLeft: number;
  /** The largest valid input so far. */
  best: { input: Buffer; scope: Values; items: number } | undefined;

  constructor(notation: Notation, lines: Lines, drawn: Values, random: Random, { size, maxChecks }: GrowOptions) {
    this.#notation = notation;
    this.#lines = lines;
    this.#drawn = drawn;
    this.#random = random;
    this.#checksLeft = maxChecks;
    this.#itemsLeft = Math.max(FREE_ITEMS, MAX_READS * Math.max(size, countItems(drawn)));
  }

  *#check(scope: Values | undefined): Search<Candidate, boolean> {
    const values = scope && restoreBounds(this.#notation, this.#lines.toInput(this.#drawn, scope));
    const items = values === undefined ? 0 : countItems(values);
    this.#checksLeft--;
    this.#itemsLeft -= items;
    const input = yield* check(this.#notation, values);
    if (input !== undefined && scope !== undefined && items > (this.best?.items ?? 0)) {
      this.best = { input, scope, items };
    }
    return input !== undefined;
  }

  /** Goes through the elements in chunks. One that is refused is deleted, and the next is shorter. */
  *keepValidChunks(scope: Values, count: Field): Search<Candidate, void> {
    const lengthOf = (values: Values): number => Number(getInteger(values, count));
    const fewest = Number(count.low.evaluate(scope));
    let rest: Values | undefined = scope;
    let kept = 0;
    let chunk = Math.ceil(Math.sqrt(lengthOf(scope)));
    let refusals = 0;
    while (rest && kept < lengthOf(rest) && refusals < MAX_REFUSALS && this.#checksLeft > 0 && this.#itemsLeft > 0) {
      const end: number = Math.min(lengthOf(rest), Math.max(fewest, kept + chunk));
      if (yield* this.#check(this.#lines.without(rest, count, { start: end, size: lengthOf(rest) - end }))) {
        kept = end;
        chunk *= refusals === 0 ? 3 : 1;
        refusals = 0;
      } else {
        rest = this.#lines.without(rest, count, { start: kept, size: end - kept });
        chunk = Math.ceil(chunk / 3);
        refusals++;
      }
    }
  }

  /** Joins as many pieces as fit, or else fewer. Returns whether the first, full join was valid. */
  *join(scopes: readonly Values[], size: number): Search<Candidate, boolean> {
    let pieces = this.#lines.fill(size, () => this.#random.pick(scopes));
    for (let checks = 0; checks < MAX_JOIN_CHECKS && pieces.length > 1; checks++) {
      if (yield* this.#check(this.#lines.join(pieces))) {
        return checks === 0;
      }
      pieces = pieces.slice(0, Math.floor(pieces.length / JOIN_BACKOFF));
    }
    return false;
  }
}

/** The largest valid input that is found, of parts of `drawn` or of pieces. */
export function* growFromParts(
  notation: Notation,
  drawn: Values,
  random: Random,
  options: GrowOptions,
): Search<Candidate, Buffer | undefined> {
  const [whole, lastCase] = [new Lines(notation, false), new Lines(notation, true)];
  const caseScope = lastCase.toScope(drawn);
  const lines = caseScope && lastCase.sizeOf(caseScope) >= whole.sizeOf(drawn) ? lastCase : whole;
  const scope = lines.toScope(drawn);
  const scopes = options.pieces.map(lines.toScope).filter((piece) => piece !== undefined);
  if (scope === undefined || lines.counts.length === 0 || scopes.length === 0) {
    return undefined;
  }
  const growth = new Growth(notation, lines, drawn, random, options);
  // Most small valid inputs are next to empty, so each piece is the larger of two.
  const pickPiece = (): Values => {
    const [a, b] = [random.pick(scopes), random.pick(scopes)];
    return countItems(a) >= countItems(b) ? a : b;
  };
  const joinPieces = (): Search<Candidate, boolean> =>
    growth.join(Array.from({ length: random.int(1, MAX_DIFFERENT_PIECES) }, pickPiece), options.size);

  // Pieces give a structure that deleting seldom leaves, and deleting keeps the family's own data.
  const joinsFirst = random.chance(0.5);
  if (!(joinsFirst && (yield* joinPieces()))) {
    yield* growth.keepValidChunks(scope, random.pick(lines.counts));
    const kept = growth.best?.scope;
    const isFull = kept !== undefined && (yield* growth.join([kept], options.size));
    if (!isFull && !joinsFirst) {
      yield* joinPieces();
    }
  }
  return growth.best?.input;
}
