import type { Style } from '../report/terminal/style.js';
import type { Progress } from './progress.js';

export const EXIT = { ok: 0, rejected: 1, usage: 2, failed: 3 } as const;

export interface Flag<Value = unknown> {
  describe: string;
  /** A one-letter form. */
  alias?: string;
  /** A switch takes no value. */
  isSwitch?: true;
  /** `texts` has an entry for each time that the flag was given; `name` is for errors, as in `--jobs`. */
  read(texts: readonly string[], name: string): Value;
}

export type Flags = Readonly<Record<string, Flag>>;

export type FlagValues<Given extends Flags> = { [Name in keyof Given]: ReturnType<Given[Name]['read']> };

export interface Context<Given extends Flags = Flags> {
  /** As many as `operands` allows. */
  operands: readonly string[];
  flags: FlagValues<Given>;
  /** Aborted by Ctrl-C. */
  signal: AbortSignal;
  progress: Progress;
  /** For a command that runs until it is stopped: prints its one answer now, as `json` or as `lines`. */
  announce(json: object, lines: readonly string[]): void;
  /** Prints a line of progress that stays. */
  log(line: string): void;
  /** Prints a warning now. */
  warn(message: string): void;
}

/** What a command found. The caller prints either `json` or `render`, so no command checks for `--json`. */
export interface Outcome {
  status: number;
  json: object;
  render(style: Style): string[];
  warnings?: readonly string[];
  /** Ctrl-C cut the work short, and this is what there was by then. Any other outcome is dropped after one. */
  isPartial?: boolean;
  /** A signal is how this command ends. It has announced its answer, and `status` stands. */
  isOrderlyStop?: boolean;
}

export interface Command<Given extends Flags = Flags> {
  name: string;
  summary: string;
  /** Each operand, as `<needed>`, `[optional]` or `[many...]`, with what it is. */
  operands: Readonly<Record<string, string>>;
  /** Keys are in camel case: `timeLimit` is `--time-limit`. */
  flags: Given;
  /** Whole command lines, without the leading `assize`. */
  examples: readonly string[];
  /** After a signal it may take as long as it needs to finish its work. A second signal ends it at once. */
  stopsSlowly?: true;
  /** Imports the library itself, so that one command does not load what another needs. */
  run(context: Context<Given>): Promise<Outcome>;
}

export const defineCommand = <Given extends Flags>(command: Command<Given>): Command => command as Command;
