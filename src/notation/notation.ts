// The syntax tree. Each node carries its own behaviour, so a kind of field or statement is one file in kinds/.
// All nodes work on one `Values` object: inside a `times`, a name holds the current round's value, and after it, all.
import type { Int, Range } from './exact.js';
import type { Edges, GraphRules } from './graph-rules.js';
import type { Layout } from './layout.js';
import type { Reader } from './reader.js';
import type { Values } from './values.js';
import type { Writer } from './writer.js';

/** One declared name. */
export interface Field {
  readonly name: string;
  /** Its declaration as written, fit to quote in a message. */
  readonly source: string;
  /** Undefined for integers. */
  readonly type?: 'string' | 'real';
  /** Holds each of its numbers, or the length of each of its strings, in every valid input. */
  readonly range: Range;
  readonly low: Expression;
  readonly high: Expression;
}

interface Compiled<Result> {
  /** As written, fit to quote in a message. */
  readonly source: string;
  /** The fields that it reads. */
  readonly uses: readonly Field[];
  /** Throws an InputError where there is no result, as on dividing by zero. */
  evaluate(values: Values): Result;
}

export interface Expression extends Compiled<Int> {
  /** Holds its result on every valid input. */
  readonly range: Range;
  /** Set if it is just the sum of this field, or of the lengths of its strings. */
  readonly total?: Field;
}

/** A fixed limit on the sum of a field, or of the lengths of its strings. */
export interface Budget {
  readonly field: Field;
  readonly most: Int;
}

/** Something that single numbers must meet for the rest of an input to exist. It steers generation. */
export type Need = Omit<Compiled<boolean>, 'source'>;

export interface Order {
  readonly distinct: boolean;
  readonly sorted: boolean;
}

export interface Graph {
  readonly source: string;
  readonly isTree: boolean;
  readonly vertices: Expression;
  readonly count: Expression;
  readonly rules: GraphRules;
}

export interface Condition extends Compiled<boolean> {
  /** The sides of its comparisons. */
  readonly sides: readonly Expression[];
  /** The limits on sums that follow from it. */
  readonly budgets: readonly Budget[];
}

/** Makes the choices while an input is generated. It throws an InputError at a dead end. */
export interface Chooser {
  /** One integer. Inside a `times` it is called once in each round. */
  integer(field: Field, low: Int, high: Int): Int;
  /** The same, keeping an order across the rounds. */
  ordered(field: Field, low: Int, high: Int, order: Order): Int;
  integers(field: Field, length: number, low: Int, high: Int, order: Order): Int[];
  permutation(field: Field, length: number): number[];
  /** Positions in an alphabet of `choices` characters. */
  letters(field: Field, length: number, choices: number): number[];
  edges(rules: GraphRules, vertices: number, count: number): Edges;
  repeat(count: number, drawRound: () => void): void;
}

/** A field on a line, a line, or several lines. */
export interface Part {
  readonly fields: readonly Field[];
  readonly layout: readonly Layout[];
  /** Every array length and repeat count in it. */
  readonly lengths: readonly Expression[];
  /** How many numbers, characters and line ends it has, given its lengths. */
  weigh(lengthOf: (length: Expression) => number): number;
  read(reader: Reader, values: Values): void;
  write(writer: Writer, values: Values): void;
  draw(chooser: Chooser, values: Values): void;
}

/** What an expression knows of a name. */
export interface Binding {
  readonly field: Field;
  /** The lengths of the arrays around its numbers, outermost first. Empty for a single number. */
  readonly lengths: readonly Expression[];
}

/** A parsed description of a problem's input. */
export interface Notation {
  readonly text: string;
  readonly body: Part;
  /** Every name, as it stands once the whole input is read. */
  readonly names: ReadonlyMap<string, Binding>;
  /** Those on the whole input. */
  readonly conditions: readonly Condition[];
  /** Those inside a block, which hold in each of its rounds. */
  readonly roundConditions: readonly Condition[];
  readonly needs: readonly Need[];
  readonly graphs: readonly Graph[];
  /** The counts of the blocks whose rounds each choose their own size, as test cases do. */
  readonly cases: readonly Expression[];
}
