// `distinct` and `sorted`, along an array or across the rounds of a repeat.

import { add, type Int, subtract } from '../exact.js';
import { type Constraint, type Expression, type Field, fieldsUsedBy } from '../field.js';
import type { Order } from '../notation.js';
import type { Reader } from '../reader.js';
import type { FieldHead, ParseState } from '../syntax/parse-state.js';
import type { Values } from '../values.js';

/** A range must hold at least `count` distinct numbers. */
const roomForDistinct = (count: Expression, { low, high }: Field): Constraint => ({
  uses: fieldsUsedBy([count, low, high]),
  evaluate: (values: Values): boolean =>
    count.evaluate(values) <= add(subtract(high.evaluate(values), low.evaluate(values)), 1),
});

export const parseOrder = (state: ParseState, head: FieldHead, field: Field): Order => {
  const { tokens } = state;
  const order = { distinct: false, sorted: false };
  const count = head.length ?? state.openRepeats.at(-1);
  // Before a colon or a bracket, the word is the name of the next field.
  while (['distinct', 'sorted'].includes(tokens.peek().text) && ![':', '['].includes(tokens.peek(1).text)) {
    if (count === undefined) {
      tokens.fail(`${tokens.peek().text} needs an array or a repeated field, but this is one number.`);
    }
    order[tokens.next().text as keyof Order] = true;
  }
  if (order.distinct && count !== undefined) {
    state.constraints.push(roomForDistinct(count, field));
  }
  return order;
};

/** Returns a function to call on each number of one array or repeated field as it is read. */
export const createOrderCheck = (reader: Reader, field: Field, { distinct, sorted }: Order): ((value: Int) => void) => {
  const seen = distinct && !sorted ? new Set<Int>() : undefined;
  let previous: Int | undefined;
  return (value: Int): void => {
    if (sorted && previous !== undefined && value < previous) {
      reader.fail(
        `${reader.label(field)} = ${value} comes after ${previous}, but they must be sorted (${field.source})`,
      );
    }
    if (distinct && (value === previous || seen?.has(value))) {
      reader.fail(`${reader.label(field)} = ${value} came before, but they must be distinct (${field.source})`);
    }
    seen?.add(value);
    previous = value;
  };
};
