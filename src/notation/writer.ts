import { printableLine, shorten } from '../support/text.js';
import { counted } from '../support/units.js';
import { InputError } from './errors.js';
import type { Expression, Field } from './field.js';
import { evaluateLength } from './length.js';
import { Place } from './place.js';
import type { Value, Values } from './values.js';

const describe = (value: unknown): string => {
  if (typeof value === 'object' && value !== null) {
    return Array.isArray(value) ? 'an array' : 'an object';
  }
  return printableLine(shorten(typeof value === 'string' ? `"${value}"` : String(value), 30));
};

/** Collects the text of an input, and checks the type and length of what it is given. */
export class Writer extends Place {
  readonly #lines: string[] = [];
  #words: (string | number | bigint)[] = [];

  integer(field: Field, value: unknown): void {
    if (typeof value !== 'bigint' && !Number.isInteger(value)) {
      this.#refuse(field, 'an integer', value);
    }
    this.#words.push(Number.isSafeInteger(value) ? (value as number) : BigInt(value as number));
  }

  string(field: Field, value: unknown): void {
    if (typeof value !== 'string' || /[ \n]/.test(value)) {
      this.#refuse(field, 'a string with no blank', value);
    }
    this.#words.push(value);
  }

  /** Rounds to `places`, and drops the zeros at the end. */
  real(field: Field, value: unknown, places: number): void {
    if (typeof value !== 'number' || !(Math.abs(value) < 1e21)) {
      this.#refuse(field, 'a number within its bounds', value);
    }
    const text = places === 0 ? value.toFixed(0) : value.toFixed(places).replace(/\.?0*$/, '');
    this.#words.push(text === '-0' ? '0' : text);
  }

  /** The field's value, which must be an array of the given length. */
  itemsOf(field: Field, length: Expression, values: Values): Value[] {
    const items = values[field.name];
    if (!Array.isArray(items)) {
      return this.#refuse(field, 'an array', items);
    }
    const count = evaluateLength(length, values);
    if (items.length !== count) {
      const rule = length.uses.length === 0 ? count : `${length.source} = ${count}`;
      throw new InputError(`${this.label(field)} has ${counted(items.length, 'element')}, but must have ${rule}`);
    }
    return items;
  }

  endLine(): void {
    this.#lines.push(`${this.#words.join(' ')}\n`);
    this.#words = [];
  }

  bytes(): Buffer {
    return Buffer.from(this.#lines.join(''));
  }

  #refuse(field: Field, wanted: string, value: unknown): never {
    const fault = value === undefined ? 'is missing' : `must be ${wanted}, but is ${describe(value)}`;
    throw new InputError(`${this.label(field)} ${fault} (${field.source})`);
  }
}
