import { shorten } from '../support/text.js';
import type { Field } from './field.js';

/** Where a walk over an input stands, for messages. */
export class Place {
  /** The position in each repeat and array that is open, from 1. */
  readonly #path: number[] = [];

  each(count: number, visit: (index: number) => void): void {
    const level = this.#path.length;
    for (let index = 0; index < count; index++) {
      this.#path[level] = index + 1;
      visit(index);
    }
    this.#path.length = level;
  }

  /** As in `s[2]`. */
  label(field: Field): string {
    return shorten(field.name, 30) + this.#path.map((position) => `[${position}]`).join('');
  }
}
