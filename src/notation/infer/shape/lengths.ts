// The expressions that a length may be, and the variables that they may use.
import type { Lines } from '../lines.js';
import { COST } from './costs.js';
import type { Cursor, Item, Length, Round, Scope, Slots, Variable } from './shape.js';

/** In `text`, `a` and `b` stand for the variables. */
type Form = readonly [text: string, cost: number, value: (a: number, b: number) => number];

const powerOfTwo = (exponent: number): number => (exponent < 0 ? Number.NaN : 2 ** exponent);

const OF_ONE: readonly Form[] = [
  ['a', 0, (a) => a],
  ['a-1', 2, (a) => a - 1],
  ['a+1', 4, (a) => a + 1],
  ['2*a', 5, (a) => 2 * a],
  ['2^a', 6, (a) => powerOfTwo(a)],
  ['a-2', 7, (a) => a - 2],
  ['a*a', 7, (a) => a * a],
  ['3*a', 8, (a) => 3 * a],
  ['2*a-1', 8, (a) => 2 * a - 1],
  ['2*a+1', 8, (a) => 2 * a + 1],
  ['2^a-1', 8, (a) => powerOfTwo(a) - 1],
  ['a*(a-1)/2', 8, (a) => (a * (a - 1)) / 2],
  ['a+2', 9, (a) => a + 2],
  ['4*a', 9, (a) => 4 * a],
  ['a/2', 9, (a) => Math.trunc(a / 2)],
  ['2*a-2', 7, (a) => 2 * a - 2],
  ['a*(a+1)/2', 9, (a) => (a * (a + 1)) / 2],
];

/** In prose every word has a length, and all the forms of them all would fit countless shapes by chance. */
const OF_WORD_LENGTH = OF_ONE.filter(([text]) => text === 'a' || text === 'a-1');

const OF_TWO: readonly Form[] = [
  ['a*b', 6, (a, b) => a * b],
  ['a+b', 12, (a, b) => a + b],
  ['a-b', 7, (a, b) => a - b],
  ['b-a', 8, (a, b) => b - a],
  ['a-b+1', 9, (a, b) => a - b + 1],
  ['a+b-1', 10, (a, b) => a + b - 1],
];

/** Only the latest variables are tried, so that the number of lengths is bounded. */
const MAX_VARIABLES = 10;

const lengthOf = ([text, cost, value]: Form, a: Variable, b?: Variable): Length => ({
  variables: b === undefined ? [a] : [a, b],
  cost: cost + a.cost + (b?.cost ?? 0),
  valueIn: (lines, slots) => value(a.valueIn(lines, slots), b?.valueIn(lines, slots) ?? 0),
  print: (nameOf) => text.replace(/[ab]/g, (letter) => nameOf(letter === 'a' ? a : (b ?? a))),
});

export const literalLength = (value: number): Length => ({
  variables: [],
  cost: COST.literal,
  valueIn: () => value,
  print: () => `${value}`,
});

export const isPlain = ({ variables, cost }: Length): boolean => variables.length === 1 && variables[0]?.cost === cost;

const isWordLength = ({ use }: Variable): boolean => use === 'length';

/** The lengths that use one of `own`, and perhaps one of `earlier`. */
export const lengthsOver = (own: readonly Variable[], earlier: readonly Variable[] = []): Length[] =>
  own.flatMap((variable, index) => {
    if (isWordLength(variable)) {
      return OF_WORD_LENGTH.map((form) => lengthOf(form, variable));
    }
    const others = [...earlier, ...own.slice(0, index)].filter((other) => !isWordLength(other));
    return [
      ...OF_ONE.map((form) => lengthOf(form, variable)),
      ...others.flatMap((other) => OF_TWO.map((form) => lengthOf(form, other, variable))),
    ];
  });

const lengthsByScope = new WeakMap<Scope, Length[]>();

export const lengthsIn = (scope: Scope): Length[] => {
  const lengths = lengthsByScope.get(scope) ?? lengthsOver(scope.variables);
  lengthsByScope.set(scope, lengths);
  return lengths;
};

const at = (slots: Slots, { slot }: Item | Round): number => slots[slot] ?? 0;

/** No input that can be read has a length above this, or twice this. */
const MAX_COUNT = 1e8;

/** What a single value offers as a length, given its token in each of some inputs. `position` is its place on its line. */
export const variablesOfSingle = (
  of: Item,
  position: number,
  tokens: readonly (readonly [Lines, number])[],
): Variable[] => {
  const values = tokens.map(([lines, token]) => lines.integer(token));
  if (values.every((value) => value >= 0 && value <= MAX_COUNT)) {
    return [{ of, use: 'value', cost: 1 + position / 16, valueIn: (lines, slots) => lines.integer(at(slots, of)) }];
  }
  return values.some(Number.isNaN)
    ? [{ of, use: 'length', cost: 6, valueIn: (lines, slots) => lines.word(at(slots, of)).length }]
    : [];
};

/** The slot after an array's own holds the token after its last. */
const sumOf = (of: Item): Variable => {
  let last: { lines: Lines; first: number; sum: number }[] = [];
  const valueIn = (lines: Lines, slots: Slots): number => {
    const first = at(slots, of);
    let known = last.find((entry) => entry.lines === lines);
    if (known?.first !== first) {
      known = { lines, first, sum: 0 };
      for (let token = first; token < (slots[of.slot + 1] ?? 0); token++) {
        known.sum += lines.integer(token);
      }
      last = [known, ...last.filter((entry) => entry.lines !== lines)];
    }
    return known.sum;
  };
  return { of, use: 'sum', cost: 8, valueIn };
};

export const slotAfter = ({ type, slot }: Item): number => slot + (type === 'single' ? 1 : 2);

/** The scope after a row, which each of `cursors` has just passed. */
export const scopeAfterRow = (scope: Scope, items: readonly Item[], cursors: readonly Cursor[]): Scope => {
  const isSummable = (item: Item, sum: Variable): boolean =>
    item.type === 'array' && cursors.every(({ lines, slots }) => sum.valueIn(lines, slots) <= lines.bytes.length);
  const added = items.flatMap((item, position) =>
    item.type === 'single'
      ? variablesOfSingle(
          item,
          position,
          cursors.map(({ lines, slots }) => [lines, at(slots, item)]),
        )
      : [sumOf(item)].filter((sum) => isSummable(item, sum)),
  );
  const last = items.at(-1);
  return {
    variables: [...scope.variables.slice(-MAX_VARIABLES / 2), ...added].slice(0, MAX_VARIABLES),
    arrays: [...scope.arrays, ...added.flatMap(({ of, use }) => (use === 'sum' && of.type !== 'round' ? of : []))],
    nextSlot: last === undefined ? scope.nextSlot : slotAfter(last),
  };
};

/** The scope inside a repeat, whose round takes the next slot. */
export const scopeOfRound = (scope: Scope, round: Round): Scope => ({
  variables: [
    ...scope.variables,
    { of: round, use: 'round', cost: 3, valueIn: (_, slots) => at(slots, round) },
    ...scope.arrays.slice(-2).map(
      (of): Variable => ({
        of,
        use: 'element',
        cost: 6,
        valueIn: (lines, slots) => lines.integer(at(slots, of) + at(slots, round) - 1),
      }),
    ),
  ],
  arrays: [],
  nextSlot: round.slot + 1,
});
