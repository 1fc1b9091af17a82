// Two characters that are in the same sets of a pattern are alike to it. Most texts of an input are thus like an earlier
// one, and finding that is far quicker than matching them.
import { type Letters, lettersOf, type Pattern } from './syntax.js';

const ASCII_CODES = 0x80;
const MAX_LENGTH = 200;
const MAX_NODES = 100_000;

/** A node of a trie, over classes of characters. */
interface Node {
  readonly next: (Node | undefined)[];
  isMatch: boolean;
}

/** For each ASCII code, a small number that it shares with the codes that are in the same sets. */
const classesOf = (sets: readonly Letters[]): number[] => {
  const keys = Array.from({ length: ASCII_CODES }, (_, code) =>
    sets.map(({ has }) => has(String.fromCharCode(code))).join(),
  );
  const distinct = [...new Set(keys)];
  return keys.map((key) => distinct.indexOf(key));
};

export class KnownMatches {
  readonly #classes: readonly number[];
  readonly #root: Node = { next: [], isMatch: false };
  #nodeCount = 0;

  constructor(pattern: Pattern) {
    this.#classes = classesOf(lettersOf(pattern));
  }

  has(text: string): boolean {
    return this.#find(text, false)?.isMatch === true;
  }

  /** `text` matches the pattern. */
  add(text: string): void {
    const node = this.#find(text, text.length <= MAX_LENGTH && this.#nodeCount < MAX_NODES);
    if (node !== undefined) {
      node.isMatch = true;
    }
  }

  #find(text: string, mayGrow: boolean): Node | undefined {
    let node: Node | undefined = this.#root;
    for (let index = 0; index < text.length && node !== undefined; index++) {
      const letterClass = this.#classes[text.charCodeAt(index)];
      if (letterClass === undefined) {
        return undefined;
      }
      if (mayGrow && node.next[letterClass] === undefined) {
        node.next[letterClass] = { next: [], isMatch: false };
        this.#nodeCount++;
      }
      node = node.next[letterClass];
    }
    return node;
  }
}
