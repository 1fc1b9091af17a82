// The rows that fit some lines.
import { itemAt } from '../../../support/required.js';
import type { Lines } from '../lines.js';
import { COST } from './costs.js';
import { isPlain, lengthsIn, lengthsOver, literalLength, slotAfter, variablesOfSingle } from './lengths.js';
import type { Length, Slots, Variable } from './shape.js';
import { type Costed, type Cursor, cheapest, type Item, type Row, type Scope } from './shape.js';

const MAX_SINGLES = 16;
const MAX_BEFORE_ARRAY = 4;
const MAX_AFTER_ARRAY = 3;
const MAX_ARRAYS = 2;
const MIN_LITERAL_ARRAY = 5;
const MAX_CANDIDATES = 4;
const MIN_LINES_FOR_WORD = 3;
/** What may end an array that has no count. */
const FIXED_WORD = /^(0|-1|[^\d"\s]{1,24})$/;

/** The tokens of one line that are still to be explained. */
interface Remainder {
  readonly lines: Lines;
  readonly slots: Slots;
  readonly token: number;
  readonly end: number;
}

/** The start of a row, and what it leaves of each line. */
interface Start {
  readonly items: readonly Item[];
  readonly cost: number;
  /** The variables of these items. */
  readonly own: readonly Variable[];
  readonly nextSlot: number;
  readonly remainders: readonly Remainder[];
}

const left = ({ token, end }: Remainder): number => end - token;

const isWord = ({ lines, token }: Remainder): boolean => !lines.isNumeric(token);

/** Whether the first and the last of `length` tokens are numbers on some lines and words on others. */
const mixingCost = (remainders: readonly Remainder[], lengthOf: (remainder: Remainder) => number): number => {
  const classes = new Set<boolean>();
  for (const remainder of remainders) {
    const { lines, token } = remainder;
    const length = lengthOf(remainder);
    if (length > 0) {
      classes.add(lines.isNumeric(token)).add(lines.isNumeric(token + length - 1));
    }
  }
  return classes.size > 1 ? COST.mixedField : 0;
};

const append = (start: Start, item: Item, cost: number, lengthOf: (remainder: Remainder) => number): Start => {
  const tokens = start.remainders.map(({ lines, token }) => [lines, token] as const);
  return {
    items: [...start.items, item],
    cost: start.cost + cost + (item.type === 'text' ? 0 : mixingCost(start.remainders, lengthOf)),
    own: item.type === 'single' ? [...start.own, ...variablesOfSingle(item, start.items.length, tokens)] : start.own,
    nextSlot: slotAfter(item),
    remainders: start.remainders.map((remainder) => {
      // Later items use later slots, so the starts that branch from this one can share the array.
      remainder.slots[item.slot] = remainder.token;
      return { ...remainder, token: remainder.token + lengthOf(remainder) };
    }),
  };
};

const appendSingles = (start: Start, count: number): Start =>
  count === 0
    ? start
    : appendSingles(
        append(start, { type: 'single', slot: start.nextSlot }, COST.single, () => 1),
        count - 1,
      );

/** Undefined unless every line has the same number of tokens left, once `lengthOf` more are taken. */
const commonLeft = (remainders: readonly Remainder[], lengthOf: (of: Remainder) => number): number | undefined => {
  let common: number | undefined;
  for (const remainder of remainders) {
    const length = lengthOf(remainder);
    const rest = left(remainder) - length;
    if (!(length >= 0 && rest >= 0) || (common ?? rest) !== rest) {
      return undefined;
    }
    common = rest;
  }
  return common;
};

const costOfRow = ({ items, cost }: Start): number => {
  const counts = items.flatMap((item) => (item.type === 'array' ? item.length.variables.map(({ of }) => of) : []));
  const others = items.filter((item) => !counts.includes(item)).length - 1;
  return cost + (items.some(({ type }) => type === 'array') ? others * COST.besideArray : 0);
};

const costed = (row: Start): Costed<Row> => ({ piece: { type: 'row', items: row.items }, cost: costOfRow(row) });

/** The cheapest few rows that have an array. Small numbers fit many lengths by chance, so dearer ones are not tried. */
class ArrayRows {
  found: Costed<Row>[] = [];
  readonly #scope: Scope;
  readonly #most: number;
  #maxCost: number;

  constructor(scope: Scope, most: number, maxCost: number) {
    this.#scope = scope;
    this.#most = most;
    this.#maxCost = maxCost;
  }

  /** Finds those in which up to `singles` single values follow `start`, and then up to `arrays` arrays. */
  search(start: Start, arrays: number, singles: number): void {
    const { remainders, own, cost } = start;
    const room = (): number => this.#maxCost - cost - COST.array;
    if (room() <= 0) {
      return;
    }
    for (const length of [...lengthsIn(this.#scope), ...lengthsOver(own, this.#scope.variables)]) {
      if (length.cost <= room()) {
        this.#tryLength(start, length, arrays);
      }
    }
    if (singles > 0 && remainders.every((remainder) => left(remainder) > 0)) {
      this.search(appendSingles(start, 1), arrays, singles - 1);
    }
  }

  #tryLength(start: Start, length: Length, arrays: number): void {
    const { remainders, nextSlot } = start;
    const lengthOf = ({ lines, slots }: Remainder): number => length.valueIn(lines, slots);
    const withArray = (): Start =>
      append(start, { type: 'array', slot: nextSlot, length }, COST.array + length.cost, lengthOf);
    const leavesMore = (remainder: Remainder): boolean =>
      lengthOf(remainder) >= 0 && lengthOf(remainder) < left(remainder);
    const after = commonLeft(remainders, lengthOf);
    if (after !== undefined && after <= MAX_AFTER_ARRAY) {
      this.found = cheapest([...this.found, costed(appendSingles(withArray(), after))], this.#most);
      this.#maxCost = Math.min(this.#maxCost, this.found[this.#most - 1]?.cost ?? this.#maxCost);
    } else if (arrays > 1 && isPlain(length) && remainders.every(leavesMore)) {
      this.search(withArray(), arrays - 1, 1);
    }
  }
}

/** The row of an array with no count, and then a word that every line has, as in `A B -> C` or `3 1 4 0`. */
const endingWithWord = (start: Start): Start | undefined => {
  const { remainders, nextSlot: slot } = start;
  if (remainders.length < MIN_LINES_FOR_WORD || commonLeft(remainders, () => 0) !== undefined) {
    return undefined;
  }
  for (let after = 1; after <= MAX_AFTER_ARRAY && remainders.every((one) => left(one) >= after); after++) {
    const wordOf = ({ lines, end }: Remainder): string => lines.word(end - after);
    const word = wordOf(itemAt(remainders, 0));
    if (FIXED_WORD.test(word) && remainders.every((one) => wordOf(one) === word)) {
      const array = append(
        start,
        { type: 'rest', slot, until: { word, after } },
        COST.rest,
        (one) => left(one) - after,
      );
      return appendSingles(array, after);
    }
  }
  return undefined;
};

/** The rows that end with an array that has no count, or with text. */
const openEndings = (start: Start): Start[] => {
  const { remainders, nextSlot: slot, items } = start;
  const withWord = endingWithWord(start);
  if (withWord !== undefined) {
    return [withWord];
  }
  const isText = remainders.some((remainder) => {
    const { lines, end } = remainder;
    return left(remainder) > 0 && (isWord(remainder) || !lines.isNumeric(end - 1));
  });
  const ending = isText
    ? append(start, { type: 'text', slot }, COST.text, left)
    : append(start, { type: 'rest', slot }, COST.rest, left);
  // Only a change from numbers to words, or back, shows that the first token is a field of its own.
  const startsApart =
    items.length === 0 &&
    remainders.every((remainder) => left(remainder) > 0) &&
    remainders.some((remainder) => left(remainder) > 1) &&
    new Set(remainders.map(isWord)).size === 1 &&
    remainders.every((one) => left(one) === 1 || isWord(one) === one.lines.isNumeric(one.token + 1));
  return startsApart ? openEndings(appendSingles(start, 1)) : [ending];
};

/** The rows that fit the line of every cursor. `skipped` is how many tokens at the start of each line are already explained. */
export const findRows = (
  cursors: readonly Cursor[],
  scope: Scope,
  skipped = 0,
  most = MAX_CANDIDATES,
): Costed<Row>[] => {
  const remainders = cursors.map(({ lines, line, slots }) => ({
    lines,
    slots: [...slots],
    token: lines.firstToken(line) + skipped,
    end: lines.firstToken(line + 1),
  }));
  const width = commonLeft(remainders, () => 0);
  // A row with an array has to compete with a row of single values.
  const maxCost =
    COST.row + COST.single * (width === undefined || width > MAX_SINGLES ? Number.POSITIVE_INFINITY : width + 1);
  const start: Start = { items: [], cost: COST.row, own: [], nextSlot: scope.nextSlot, remainders };
  const withArrays = new ArrayRows(scope, most, maxCost);
  withArrays.search(start, MAX_ARRAYS, MAX_BEFORE_ARRAY);
  const rows: Start[] = [];
  if (width !== undefined && width <= MAX_SINGLES) {
    rows.push(appendSingles(start, width));
  }
  if (width !== undefined && width >= MIN_LITERAL_ARRAY) {
    const length = literalLength(width);
    rows.push(append(start, { type: 'array', slot: start.nextSlot, length }, COST.array + length.cost, left));
  }
  return [...cheapest([...withArrays.found, ...rows.map(costed)], most), ...openEndings(start).map(costed)];
};
