// The rows that fit some lines.
import type { Lines } from '../lines.js';
import { COST } from './costs.js';
import { isPlain, lengthsIn, lengthsOver, literalLength, slotAfter, variablesOfSingle } from './lengths.js';
import type { Slots, Variable } from './shape.js';
import { type Costed, type Cursor, cheapest, type Item, type Row, type Scope } from './shape.js';

const MAX_SINGLES = 16;
const MAX_BEFORE_ARRAY = 4;
const MAX_AFTER_ARRAY = 3;
const MAX_ARRAYS = 2;
const MIN_LITERAL_ARRAY = 5;
const MAX_CANDIDATES = 4;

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
  /** What a row may cost, if it is to compete with a row of single values. */
  readonly maxCost: number;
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
    maxCost: start.maxCost,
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

/** The rows in which an array comes next. */
const endingsWithArray = (start: Start, scope: Scope, arrays: number): Start[] => {
  const { remainders, own, nextSlot } = start;
  const room = start.maxCost - start.cost - COST.array;
  const lengths = room > 0 ? [...lengthsIn(scope), ...lengthsOver(own, scope.variables)] : [];
  return lengths
    .filter(({ cost }) => cost <= room)
    .flatMap((length) => {
      const lengthOf = ({ lines, slots }: Remainder): number => length.valueIn(lines, slots);
      const withArray = (): Start =>
        append(start, { type: 'array', slot: nextSlot, length }, COST.array + length.cost, lengthOf);
      const after = commonLeft(remainders, lengthOf);
      if (after !== undefined && after <= MAX_AFTER_ARRAY) {
        return appendSingles(withArray(), after);
      }
      const leavesMore = (remainder: Remainder): boolean =>
        lengthOf(remainder) >= 0 && lengthOf(remainder) < left(remainder);
      return arrays > 1 && isPlain(length) && remainders.every(leavesMore)
        ? endingsWithArrays(withArray(), scope, arrays - 1, 1)
        : [];
    });
};

const endingsWithArrays = (start: Start, scope: Scope, arrays: number, singles: number): Start[] => [
  ...endingsWithArray(start, scope, arrays),
  ...(singles > 0 && start.remainders.every((remainder) => left(remainder) > 0)
    ? endingsWithArrays(appendSingles(start, 1), scope, arrays, singles - 1)
    : []),
];

/** The rows that end with an array that has no count, or with text. */
const openEndings = (start: Start): Start[] => {
  const { remainders, nextSlot: slot, items } = start;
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

const costOfRow = ({ items, cost }: Start): number => {
  const counts = items.flatMap((item) => (item.type === 'array' ? item.length.variables.map(({ of }) => of) : []));
  const others = items.filter((item) => !counts.includes(item)).length - 1;
  return cost + (items.some(({ type }) => type === 'array') ? others * COST.besideArray : 0);
};

/** The rows that fit the line of every cursor. `skipped` is how many tokens at the start of each line are already explained. */
export const findRows = (cursors: readonly Cursor[], scope: Scope, skipped = 0): Costed<Row>[] => {
  const remainders = cursors.map(({ lines, line, slots }) => ({
    lines,
    slots: [...slots],
    token: lines.firstToken(line) + skipped,
    end: lines.firstToken(line + 1),
  }));
  const width = commonLeft(remainders, () => 0);
  const maxCost =
    COST.row + COST.single * (width === undefined || width > MAX_SINGLES ? Number.POSITIVE_INFINITY : width + 1);
  const start: Start = { items: [], cost: COST.row, maxCost, own: [], nextSlot: scope.nextSlot, remainders };
  const rows = endingsWithArrays(start, scope, MAX_ARRAYS, MAX_BEFORE_ARRAY);
  if (width !== undefined && width <= MAX_SINGLES) {
    rows.push(appendSingles(start, width));
  }
  if (width !== undefined && width >= MIN_LITERAL_ARRAY) {
    const length = literalLength(width);
    rows.push(append(start, { type: 'array', slot: start.nextSlot, length }, COST.array + length.cost, left));
  }
  const costed = (row: Start): Costed<Row> => ({ piece: { type: 'row', items: row.items }, cost: costOfRow(row) });
  return [...cheapest(rows.map(costed), MAX_CANDIDATES), ...openEndings(start).map(costed)];
};
