// The characters and the words of a string field, and the places of a real.
import type { Columns, Observer } from './columns.js';
import type { FieldSeries } from './model.js';
import { bitsOfDistinct, noteRuns, Property } from './order.js';

/** The most words in a choice. */
const MAX_CHOICES = 12;
/** The longest word in a choice or a pattern. */
const MAX_WORD_LENGTH = 80;
const ZERO = 0x30;
const CHARACTER_CODES = 0x10000;
export const ASCII_CODES = 0x80;
/** The most alternatives in a pattern, and the most pieces in each. */
const MAX_OUTLINES = 6;
const MAX_PIECES = 12;
/** How many words of each input are split into pieces, beside those of a new sort. The reader checks the others. */
const MAX_OUTLINED = 500;

const PIECE = /(\d+)|([a-z]+)|([A-Z]+)|( +)|([^\da-zA-Z ]+)/g;

/** What some words have in common. */
export class WordCounts {
  count = 0;
  shortest = Number.POSITIVE_INFINITY;
  longest = 0;
  hasZero = false;
  hasLeadingZero = false;
  /** How often each UTF-16 code occurs. */
  readonly characters: Float64Array;
  /** Every word, unless there are too many. */
  choices: Set<string> | undefined = new Set();

  constructor(codes: number) {
    this.characters = new Float64Array(codes);
  }

  add(word: string): void {
    const { characters, choices } = this;
    const { length } = word;
    for (let index = 0; index < length; index++) {
      const code = word.charCodeAt(index);
      characters[code] = (characters[code] ?? 0) + 1;
    }
    if (choices !== undefined && (length > MAX_WORD_LENGTH || choices.add(word).size > MAX_CHOICES)) {
      this.choices = undefined;
    }
    this.shortest = Math.min(this.shortest, length);
    this.longest = Math.max(this.longest, length);
    if (word.charCodeAt(0) === ZERO) {
      this.hasZero ||= length === 1;
      this.hasLeadingZero ||= length > 1;
    }
    this.count++;
  }
}

export class WordObserver extends WordCounts implements Observer {
  /** The pieces of the words, by the order of their digits, letters and signs. Undefined if there are many such orders. */
  outlines: Map<string, WordCounts[]> | undefined = new Map();
  readonly #field: FieldSeries;
  readonly #sorts = new Uint8Array((MAX_WORD_LENGTH + 1) * ASCII_CODES);

  constructor(field: FieldSeries) {
    super(CHARACTER_CODES);
    this.#field = field;
  }

  observe(columns: Columns): void {
    const words = columns.wordsOf(this.#field.item);
    let outlined = 0;
    for (const word of words) {
      this.add(word);
      if (this.outlines !== undefined && (this.#isNewSort(word) || outlined++ < MAX_OUTLINED)) {
        this.outlines = addPieces(this.outlines, word) ? this.outlines : undefined;
      }
    }
  }

  /** Whether no word before had this length and this first character. */
  #isNewSort(word: string): boolean {
    const sort = word.length * ASCII_CODES + word.charCodeAt(0);
    const isNew = !this.#sorts[sort];
    this.#sorts[sort] = 1;
    return isNew;
  }
}

/** Returns whether a pattern is still possible. */
const addPieces = (outlines: Map<string, WordCounts[]>, word: string): boolean => {
  if (word.length > MAX_WORD_LENGTH || !/^[ -~]+$/.test(word)) {
    return false;
  }
  const matches = [...word.matchAll(PIECE)];
  const outline = matches.map((match) => match.lastIndexOf(match[0])).join('');
  const pieces = outlines.get(outline) ?? matches.map(() => new WordCounts(ASCII_CODES));
  for (const [index, [text]] of matches.entries()) {
    pieces[index]?.add(text);
  }
  return outlines.set(outline, pieces).size <= MAX_OUTLINES && pieces.length <= MAX_PIECES;
};

/** Whether the strings of an array, or of a field across rounds, are sorted or distinct. */
export class WordOrderObserver implements Observer {
  readonly distinct = new Property();
  readonly sorted = new Property();
  readonly #field: FieldSeries;
  readonly #words: WordObserver;

  constructor(field: FieldSeries, words: WordObserver) {
    this.#field = field;
    this.#words = words;
  }

  observe(columns: Columns): void {
    const { item, level } = this.#field;
    const words = columns.wordsOf(item);
    const ends = columns.table.endsOf(level);
    const letters = Math.max(2, this.#words.characters.subarray(0, ASCII_CODES).filter(Boolean).length);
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
}

export class RealObserver implements Observer {
  places = 0;
  readonly #field: FieldSeries;

  constructor(field: FieldSeries) {
    this.#field = field;
  }

  observe({ table }: Columns): void {
    for (const token of table.tokensOf(this.#field.item)) {
      this.places = Math.max(this.places, table.lines.places(token));
    }
  }
}
