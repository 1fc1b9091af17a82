// The characters and the words of a string field, and the places of a real.
import type { Columns, Observer } from './columns.js';
import type { FieldSeries } from './model.js';
import { bitsOfDistinct, noteRuns, Property } from './order.js';

/** The most words in a choice. */
const MAX_CHOICES = 12;
const MAX_CHOICE_LENGTH = 30;
const CHARACTER_CODES = 0x10000;
const MAX_OUTLINE_LENGTH = 30;

const outlineOf = (word: string): string => word.replace(/\d/g, '0').replace(/[a-z]/g, 'a').replace(/[A-Z]/g, 'A');

const isBalanced = (word: string): boolean => {
  let depth = 0;
  for (let index = 0; index < word.length && depth >= 0; index++) {
    depth += word[index] === '(' ? 1 : word[index] === ')' ? -1 : Number.NEGATIVE_INFINITY;
  }
  return depth === 0;
};

export class WordObserver implements Observer {
  count = 0;
  /** How often each UTF-16 code occurs. */
  readonly characters = new Float64Array(CHARACTER_CODES);
  /** Every word and how often it occurs, unless there are too many. */
  choices: Map<string, number> | undefined = new Map();
  /** What all the words are once each digit is `0` and each letter `a` or `A`, if that is the same. */
  outline: string | undefined = '';
  /** Whether every word is an integer with no leading zero. */
  isInteger = true;
  readonly balanced = new Property();
  readonly distinct = new Property();
  readonly sorted = new Property();
  readonly #field: FieldSeries;

  constructor(field: FieldSeries) {
    this.#field = field;
  }

  observe(columns: Columns): void {
    const { item, level } = this.#field;
    const words = columns.wordsOf(item);
    for (const word of words) {
      this.#observeWord(word);
    }
    if (level.parent === undefined) {
      return;
    }
    const ends = columns.table.endsOf(level);
    const letters = Math.max(2, this.characters.subarray(0, 128).filter(Boolean).length);
    noteRuns(this.sorted, ends, (start, end) => {
      const run = words.slice(start, end);
      return run.every((word, index) => word >= (run[index - 1] ?? '')) ? new Set(run).size - 1 : undefined;
    });
    noteRuns(this.distinct, ends, (start, end) => {
      const run = words.slice(start, end);
      const longest = run.reduce((most, { length }) => Math.max(most, length), 0);
      const short = run.filter(({ length }) => length <= 2).length;
      const bits = Math.max(bitsOfDistinct(run.length, letters ** longest), bitsOfDistinct(short, letters ** 2));
      return new Set(run).size === run.length ? bits : undefined;
    });
  }

  #observeWord(word: string): void {
    const { characters, choices } = this;
    for (let index = 0; index < word.length; index++) {
      const code = word.charCodeAt(index);
      characters[code] = (characters[code] ?? 0) + 1;
    }
    choices?.set(word, (choices.get(word) ?? 0) + 1);
    if (word.length > MAX_CHOICE_LENGTH || (choices?.size ?? 0) > MAX_CHOICES) {
      this.choices = undefined;
    }
    if (this.outline !== undefined) {
      const outline = word.length > MAX_OUTLINE_LENGTH ? undefined : outlineOf(word);
      this.outline = this.count === 0 || outline === this.outline ? outline : undefined;
    }
    this.isInteger &&= /^(0|[1-9]\d*)$/.test(word);
    if (this.balanced.holds) {
      this.balanced.note(isBalanced(word), 1.5 * Math.log2(word.length + 1));
    }
    this.count++;
  }
}

export class RealObserver implements Observer {
  places = 0;
  readonly #field: FieldSeries;

  constructor(field: FieldSeries) {
    this.#field = field;
  }

  observe(columns: Columns): void {
    for (const word of columns.wordsOf(this.#field.item)) {
      const point = word.indexOf('.');
      this.places = Math.max(this.places, point < 0 ? 0 : word.length - point - 1);
    }
  }
}
