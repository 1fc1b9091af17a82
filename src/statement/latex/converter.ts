import type { Text } from 'hast';
import type { Source } from '../source.js';
import type { Content } from '../tree.js';
import type { Reader } from './reader.js';
import type { Token } from './tokens.js';

/** What a reference leads to. */
export interface Target {
  kind: 'Figure' | 'Table' | 'Equation' | 'Item';
  number: string;
}

/** The state of one statement's conversion, which commands share. */
export interface Converter {
  source: Source;
  convert(tokens: readonly Token[]): Content[];
  /** The names of the environments that are open, the outermost first. `texttt` stands for any typewriter text. */
  open: string[];
  /** How many figures, tables and so on have had a number. */
  counts: Map<string, number>;
  /** What a `\label` here would stand for. */
  current: Target | undefined;
  labels: Map<string, Target | undefined>;
  /** Filled in at the end, since a label may come later. */
  references: { label: string; node: Text; describe(target: Target): string }[];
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

export const countUp = ({ counts }: Converter, name: string): number => {
  const count = (counts.get(name) ?? 0) + 1;
  counts.set(name, count);
  return count;
};

export const within = <Result>({ open }: Converter, name: string, work: () => Result): Result => {
  open.push(name);
  const result = work();
  open.pop();
  return result;
};
