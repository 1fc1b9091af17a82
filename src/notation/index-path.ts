import { shorten } from '../support/text.js';
import type { Field } from './field.js';

/** Tracks the current indexes while an input is read or written, so that a message can name a value. */
export class IndexPath {
  /** The position in each repeat and array that is open, from 1. */
  readonly #path: number[] = [];

  /** The position in the innermost repeat or array, from 1. */
  get position(): number {
    return this.#path.at(-1) ?? 1;
  }

  forEachIndex(count: number, visit: (index: number) => void): void {
    const level = this.#path.length;
    for (let index = 0; index < count; index++) {
      this.#path[level] = index + 1;
      visit(index);
    }
    this.#path.length = level;
  }

  /** The same where the count is not known. `hasItem` runs outside the sequence, and is given how many came before. */
  forEachWhile(hasItem: (index: number) => boolean, visit: (index: number) => void): void {
    for (let index = 0; hasItem(index); index++) {
      this.#path.push(index + 1);
      visit(index);
      this.#path.pop();
    }
  }

  /** The field's name with the current indexes, as in `s[2]`. */
  label(field: Field): string {
    return shorten(field.name, 30) + this.#path.map((position) => `[${position}]`).join('');
  }
}
