// A parsed notation: a tree of parts, each of which reads, writes and draws its own piece of an input.
// All parts share one `Values` object. Inside a `times` a name holds the current round's value, and after it an array.
import type { Int, Range } from './exact.js';
import type { Condition, Constraint, Expression, Field } from './field.js';
import type { Graph } from './kinds/graph/rules.js';
import type { Layout } from './layout.js';
import type { Random } from './random.js';
import type { Reader } from './reader.js';
import type { Values } from './values.js';
import type { Writer } from './writer.js';

export type { Field };

export interface Order {
  readonly distinct: boolean;
  readonly sorted: boolean;
}

/** The innermost repeat that is being drawn. The object stays the same through all its rounds. */
export interface Rounds {
  /** From 0. */
  readonly round: number;
  readonly count: number;
}

/** Supplies the numbers of a generated input in its family's distribution. Methods throw DEAD_END if nothing fits. */
export interface Sampler {
  readonly random: Random;
  /** The name of the pattern for a graph, or else of the family. */
  readonly family: string;
  readonly rounds: Rounds;
  /** The one of a kind's patterns, such as `palindrome`, that the current test case is to have, if any. */
  pattern<Pattern>(patterns: ReadonlyMap<string, Pattern>): Pattern | undefined;
  /** This round's item of a field whose values are drawn together, in the first round of the innermost repeat. */
  column<Item>(field: Field, drawAll: (rounds: number) => Item[]): Item;
  /** One integer. Inside a `times` this is called once in each round. */
  integer(field: Field, low: Int, high: Int): Int;
  /** One integer of a field that is distinct or sorted across the rounds. */
  orderedInteger(field: Field, low: Int, high: Int, order: Order): Int;
  integers(field: Field, length: number, low: Int, high: Int, order: Order): Int[];
  /** `length` indexes into a list of `choices` options, such as an alphabet. */
  indexes(field: Field, length: number, choices: number): number[];
  /** Counts items toward the limit on a generated input. Call it before drawing them straight from `random`. */
  reserve(items: number): void;
  /** Counts work that adds nothing to the input, such as a guess that may be refused, toward the limit on work. */
  spend(steps: number): void;
  /** The lengths that another string may have, if it is to replace the one just drawn. Undefined if any will do. */
  lengthsInPlaceOf?(field: Field): Range | undefined;
  /** Calls `drawRound` for each round, and again for a round that meets a dead end. */
  repeat(count: number, drawRound: () => void): void;
}

/** A field on a line, a line, or several lines. */
export interface Part {
  readonly fields: readonly Field[];
  readonly layout: readonly Layout[];
  /** Every array length, string length and repeat count in the part. */
  readonly lengths: readonly Expression[];
  /** How many numbers, characters of strings and line ends the part has, given the value of each length. */
  countItems(lengthOf: (length: Expression) => number): number;
  read(reader: Reader, values: Values): void;
  write(writer: Writer, values: Values): void;
  /** Generates the part's fields into `values`. */
  draw(sampler: Sampler, values: Values): void;
}

/** What a name stands for at one point in the notation. */
export interface Binding {
  readonly field: Field;
  /** The lengths of the arrays around the field's values, outermost first. Empty for a single value. */
  readonly lengths: readonly Expression[];
  /** How many repeats were open when the name got this meaning. */
  readonly depth: number;
  /** Why the name cannot be used before its repeat has ended, if it cannot. */
  readonly unavailable?: string;
}

/** A parsed description of a problem's input. */
export interface Notation {
  readonly text: string;
  readonly body: Part;
  /** Every name, as it stands once the whole input is read. */
  readonly names: ReadonlyMap<string, Binding>;
  /** The `where` conditions on the whole input. */
  readonly conditions: readonly Condition[];
  /** The `where` conditions inside blocks, which hold in each round. */
  readonly roundConditions: readonly Condition[];
  readonly constraints: readonly Constraint[];
  readonly graphs: readonly Graph[];
  /** The counts of the repeats whose rounds are test cases, each with a size of its own. */
  readonly caseCounts: readonly Expression[];
  /** Set if the last condition picks out a boundary, which gets only one large test. */
  readonly isBoundary?: boolean;
}
