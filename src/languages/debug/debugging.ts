import type { CauseId } from './causes.js';

/** An error as a runtime reports it. */
export interface ErrorReport {
  message: string;
  /** Lines of text that may each name a place in the source, the innermost call first. */
  trace: readonly string[];
}

interface Commands {
  compile: readonly string[];
  run: readonly string[];
}

/** How a language's programs are run again to explain a failure. */
export interface Debugging {
  /** What the run adds, to complete "It ran again with". */
  checks: string;
  /** A common cause of wrong answers that the checks miss, to complete "They do not catch". */
  unchecked?: string;
  /**
   * Each changes the language's commands, which may come from a config file. A later build checks less, and is tried if
   * the one before is too slow or does not compile. By default, the program runs as it was judged.
   */
  builds?: readonly ((commands: Commands) => Partial<Commands>)[];
  env?: Readonly<Record<string, string>>;
  /** Sanitizers need more memory, and two of the program's own files in /proc. */
  usesSanitizers?: true;
  /** What the compiler or the loader prints if a library of the checks is not installed, and how to install it. */
  missingLibrary?: { pattern: RegExp; install: string };
  readError(stderr: string): ErrorReport | undefined;
  /** Finds a likely cause in the compiler's messages, for a run that reports none. */
  readWarning?(compileOutput: string): ErrorReport | undefined;
  /** Matches a line of a trace, with the groups `file` and `line`. */
  frame: RegExp;
  /** The first pattern that matches an error's message names its cause. */
  causes: Readonly<Partial<Record<CauseId, RegExp>>>;
}

/** For a runtime that prints an error and then its trace. The first pattern that matches counts, and captures the message. */
export const errorThenTrace =
  (...patterns: readonly RegExp[]) =>
  (text: string): ErrorReport | undefined => {
    const match = patterns.map((pattern) => pattern.exec(text)).find(Boolean);
    return match ? { message: match[1] ?? match[0], trace: text.slice(match.index).split('\n') } : undefined;
  };

/** A command with `added` in place of the flags that match `removed`. If none does, they follow the program's name. */
export const replaceFlags = (command: readonly string[], removed: RegExp, added: readonly string[]): string[] => {
  const first = command.findIndex((word) => removed.test(word));
  return command.filter((word) => !removed.test(word)).toSpliced(Math.max(1, first), 0, ...added);
};
