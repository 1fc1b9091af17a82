// What a notation says beyond its shape. Any claim can be withdrawn, for a weaker notation.
import { EVIDENCE } from '../fields/columns.js';

export class Claims {
  /** The keys of the claims that the notation makes, in its order. */
  readonly made: string[] = [];
  /** The claims that rest on little evidence. */
  readonly guessed: string[] = [];
  /** What holds in every input, but with too little evidence to claim it. */
  readonly possible: string[] = [];
  /** The bounds that no input reaches. */
  readonly unreached: string[] = [];
  readonly #withdrawn: ReadonlySet<string>;
  readonly #most: number;

  /** No more than `most` claims are made. */
  constructor(withdrawn: ReadonlySet<string>, most: number) {
    this.#withdrawn = withdrawn;
    this.#most = most;
  }

  /** Makes a claim, unless it is withdrawn. */
  make(key: string): boolean {
    if (!this.made.includes(key) && !this.#withdrawn.has(key) && this.made.length < this.#most) {
      this.made.push(key);
    }
    return this.made.includes(key);
  }

  /** Makes a claim that nothing has tested yet, if it would have enough evidence. The check of the inputs settles it. */
  propose(key: string, bits: number): boolean {
    return bits >= EVIDENCE.strong && this.make(key);
  }

  /** Makes a claim if the evidence is enough. `statement` says it in words, as in "a is sorted". */
  weigh(key: string, statement: string, bits: number): boolean {
    const isMade = bits >= EVIDENCE.fair && this.make(key);
    if (isMade && bits < EVIDENCE.strong) {
      this.guessed.push(statement);
    } else if (bits >= EVIDENCE.fair / 2 && bits < EVIDENCE.fair) {
      this.possible.push(statement);
    }
    return isMade;
  }
}
