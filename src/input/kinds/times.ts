// `n times: v:1..9 s:1..9`.
import { evaluateLength, parseLength } from '../length.js';
import type { Chooser, Expression, Part } from '../notation.js';
import type { Reader } from '../reader.js';
import { gather, type Scope } from '../syntax/scope.js';
import type { Tokens } from '../syntax/tokens.js';
import type { Value, Values } from '../values.js';
import type { Writer } from '../writer.js';
import { parseRow } from './row.js';

const assign = ({ fields }: Part, values: Values, valueAt: (column: number) => Value): void => {
  for (let column = 0; column < fields.length; column++) {
    values[fields[column]!.name] = valueAt(column);
  }
};

/** Lets `run` make the rounds, calling `keep` after each, and leaves each name holding the values of all of them. */
const collect = (body: Part, values: Values, run: (keep: () => void) => void): void => {
  const columns = body.fields.map((): Value[] => []);
  run(() => {
    for (let column = 0; column < columns.length; column++) {
      columns[column]!.push(values[body.fields[column]!.name]!);
    }
  });
  assign(body, values, (column) => columns[column]!);
};

/** The body may be any part that takes up at least one line, another repeat included. */
const repeat = (count: Expression, body: Part): Part => ({
  fields: body.fields,
  layout: [{ kind: 'repeat', count, fields: body.fields, body: body.layout }],
  lengths: [count, ...body.lengths],
  weigh: (lengthOf: (length: Expression) => number): number => lengthOf(count) * body.weigh(lengthOf),
  read(reader: Reader, values: Values): void {
    collect(body, values, (keep) =>
      reader.each(evaluateLength(count, values), () => {
        body.read(reader, values);
        keep();
      }),
    );
  },
  write(writer: Writer, values: Values): void {
    const columns = body.fields.map((field) => writer.itemsOf(field, count, values));
    writer.each(evaluateLength(count, values), (round) => {
      assign(body, values, (column) => columns[column]![round]!);
      body.write(writer, values);
    });
    assign(body, values, (column) => columns[column]!);
  },
  draw(chooser: Chooser, values: Values): void {
    collect(body, values, (keep) =>
      chooser.repeat(evaluateLength(count, values), () => {
        body.draw(chooser, values);
        keep();
      }),
    );
  },
});

/** A line that starts with a lone or a misspelt name is more likely a broken field than a count. */
const startsCount = (tokens: Tokens, known: Scope['names']): boolean => {
  const [first, second] = [tokens.peek(), tokens.peek(1)];
  if (first.type !== 'name') {
    return first.type === 'number' || first.text === '(' || first.text === '-';
  }
  return known.has(first.text) ? second.text !== ':' && second.text !== '[' : /^(times|[-+*/%^(])$/.test(second.text);
};

export const parseTimes = (scope: Scope): Part | undefined => {
  const { tokens } = scope;
  if (!startsCount(tokens, scope.names)) {
    return undefined;
  }
  const count = parseLength(scope);
  tokens.expect('times');
  tokens.expect(':', '":" and the fields of the line');
  const body = parseRow(scope);
  gather(scope, body.fields, count);
  return repeat(count, body);
};
