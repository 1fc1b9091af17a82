// `distinct` and `sorted`, along an array or across the rounds of a repeat.

import { printableLine, shorten } from '../../support/text.js';
import { add, type Int, subtract } from '../exact.js';
import { type Field, fieldsUsedBy } from '../field.js';
import { acceptTrailingWord } from '../kinds/options.js';
import type { Order } from '../notation.js';
import type { Reader } from '../reader.js';
import type { FieldHead, ParseState } from '../syntax/parse-state.js';
import type { Token } from '../syntax/tokens.js';
import type { Value, Values } from '../values.js';
import { type Choices, type SortKey, sortKey, type TokenOrder } from './ordered-values.js';

/** `countChoices` tells how many different values the field can take. By default, every number within its bounds. */
export const parseOrder = (
  state: ParseState,
  head: FieldHead,
  { low, high }: Field,
  countChoices = (values: Values): Int => add(subtract(high.evaluate(values), low.evaluate(values)), 1),
): Order => {
  const { tokens } = state;
  const order = { distinct: false, sorted: false };
  const count = head.length ?? state.openRepeats.at(-1);
  const nextWord = (): Token | undefined => acceptTrailingWord(tokens, 'distinct', 'sorted');
  for (let word = nextWord(); word !== undefined; word = nextWord()) {
    if (count === undefined) {
      tokens.fail(`${word.text} needs an array or a repeated field, but this is one value.`, word);
    }
    order[word.text as keyof Order] = true;
  }
  if (order.distinct && count !== undefined) {
    state.constraints.push({
      uses: fieldsUsedBy([count, low, high]),
      evaluate: (values: Values): boolean => count.evaluate(values) <= countChoices(values),
    });
  }
  return order;
};

/** For a `tokenField`. Undefined if the field is neither distinct nor sorted. */
export const parseTokenOrder = (
  state: ParseState,
  head: FieldHead,
  field: Field,
  choices: Choices,
): TokenOrder | undefined => {
  const order = parseOrder(state, head, field, choices.count);
  return order.distinct || order.sorted ? { ...order, ...choices } : undefined;
};

const show = (value: Value): string =>
  typeof value === 'string' ? `"${printableLine(shorten(value, 30))}"` : `${value}`;

/** Returns a function to call on each value of one array or repeated field as it is read. */
export const createOrderCheck = (
  reader: Reader,
  field: Field,
  order: Order & Pick<Choices, 'keyOf'>,
): ((value: Value) => void) => {
  const { distinct, sorted } = order;
  const seen = distinct && !sorted ? new Set<SortKey>() : undefined;
  let previous: Value = '';
  let previousKey: SortKey | undefined;
  const fail = (value: Value, fault: string): never =>
    reader.fail(`${reader.label(field)} = ${show(value)} ${fault} (${field.source})`);
  return (value: Value): void => {
    const key = sortKey(order, value);
    if (sorted && previousKey !== undefined && key < previousKey) {
      fail(value, `comes after ${show(previous)}, but they must be sorted`);
    }
    if (distinct && (key === previousKey || seen?.has(key))) {
      fail(value, 'came before, but they must be distinct');
    }
    seen?.add(key);
    previous = value;
    previousKey = key;
  };
};
