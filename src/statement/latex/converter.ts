import type { Text } from 'hast';
import type { Source } from '../source.js';
import type { Content } from '../tree.js';
import type { Reader } from './reader.js';
import type { Token } from './tokens.js';

/** The state of one statement's conversion, which commands share. */
export interface Converter {
  source: Source;
  convert(tokens: readonly Token[]): Content[];
  /** The names of the environments that are open, the outermost first. `texttt` stands for any typewriter text. */
  open: string[];
  /** How many figures and tables have had a caption. */
  counts: Map<string, number>;
  /** The number that a `\label` here would stand for. */
  currentNumber: string | undefined;
  labels: Map<string, string | undefined>;
  /** Filled in at the end, since a label may come later. */
  references: { label: string; node: Text }[];
  footnotes: Content[][];
  colors: Map<string, string>;
  /** From `\graphicspath`. */
  imageFolders: string[];
}

/** Converts a command, taking its arguments from `reader`; or an environment, whose body `reader` holds. */
export type Handler = (reader: Reader, converter: Converter) => Content | Content[];

export type Handlers = Record<string, Handler>;

/** One handler under several names, given with spaces between. */
export const forEach = (names: string, handler: Handler): Handlers =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, handler]));

export const fromTable = <Value>(table: Record<string, Value>, handlerOf: (value: Value) => Handler): Handlers =>
  Object.fromEntries(
    Object.entries(table).flatMap(([names, value]) => Object.entries(forEach(names, handlerOf(value)))),
  );

export const within = <Result>({ open }: Converter, name: string, work: () => Result): Result => {
  open.push(name);
  const result = work();
  open.pop();
  return result;
};
