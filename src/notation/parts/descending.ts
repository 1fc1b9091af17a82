// `a[n]:1..9 descending`. It stands for `where all(i: a[i] >= a[i+1])`, and is drawn, repaired and shrunk as that is.
import { type Field, getArray } from '../field.js';
import { whereKind } from '../kinds/where.js';
import type { Part } from '../notation.js';
import { type FieldHead, type ParseState, unusedName } from '../syntax/parse-state.js';
import { Tokens } from '../syntax/tokens.js';

export const descending = (state: ParseState, head: FieldHead, field: Field, array: Part): Part => {
  const { name } = field;
  const source = state.tokens.since(head.name);
  const position = unusedName(state, 'i');
  const tokens = new Tokens(`where all(${position}: ${name}[${position}] >= ${name}[${position}+1])`);
  const condition = whereKind.parse({ ...state, tokens });
  return {
    ...array,
    read(reader, values) {
      array.read(reader, values);
      const items = getArray(values, field);
      const rise = items.findIndex((item, index) => item > (items[index - 1] ?? item));
      if (rise >= 0) {
        const element = `${reader.label(field)}[${rise + 1}] = ${items[rise]}`;
        reader.fail(`${element} comes after ${items[rise - 1]}, but they must be descending (${source})`);
      }
    },
    draw(sampler, values) {
      array.draw(sampler, values);
      condition?.draw(sampler, values);
    },
  };
};
