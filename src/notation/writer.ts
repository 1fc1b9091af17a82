import { printableLine, shorten } from '../support/text.js';
import { counted } from '../support/units.js';
import { InputError } from './errors.js';
import type { Expression, Field } from './field.js';
import { IndexPath } from './index-path.js';
import { evaluateLength } from './length.js';
import type { Value, Values } from './values.js';

const describe = (value: unknown): string => {
  if (typeof value === 'object' && value !== null) {
    return Array.isArray(value) ? 'an array' : 'an object';
  }
  return printableLine(shorten(typeof value === 'string' ? `"${value}"` : String(value), 30));
};

/** Collects the text of an input, and checks the type and length of what it is given. */
export class Writer extends IndexPath {
  readonly #lines: string[] = [];
  #tokens: (string | number | bigint)[] = [];
  /** The line up to the last place that has no space. */
  #lineStart = '';

  integer(field: Field, value: unknown): void {
    if (typeof value !== 'bigint' && !Number.isInteger(value)) {
      this.rejectValue(field, 'an integer', value);
    }
    this.#tokens.push(Number.isSafeInteger(value) ? (value as number) : BigInt(value as number));
  }

  token(text: string): void {
    this.#tokens.push(text);
  }

  /** The next token follows with no space. */
  omitSpace(): void {
    this.#lineStart += this.#tokens.join(' ');
    this.#tokens = [];
  }

  /** The field's value, which must be an array of the given length. */
  checkedArray(field: Field, length: Expression, values: Values): Value[] {
    const items = values[field.name];
    if (!Array.isArray(items)) {
      return this.rejectValue(field, 'an array', items);
    }
    const count = evaluateLength(length, values);
    if (items.length !== count) {
      const rule = length.uses.length === 0 ? count : `${length.source} = ${count}`;
      throw new InputError(`${this.label(field)} has ${counted(items.length, 'element')}, but must have ${rule}`);
    }
    return items;
  }

  endLine(): void {
    this.#lines.push(`${this.#lineStart}${this.#tokens.join(' ')}\n`);
    this.#lineStart = '';
    this.#tokens = [];
  }

  bytes(): Buffer {
    return Buffer.from(this.#lines.join(''));
  }

  /** Fails on a value of the wrong type. `wanted` is a phrase like "an integer". */
  rejectValue(field: Field, wanted: string, value: unknown): never {
    const fault = value === undefined ? 'is missing' : `must be ${wanted}, but is ${describe(value)}`;
    throw new InputError(`${this.label(field)} ${fault} (${field.source})`);
  }
}
