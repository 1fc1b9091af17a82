/** One row of the language table. Commands and paths may hold the placeholders of placeholders.ts. */
export interface Language {
  id: string;
  name: string;
  /** Lower case, with the dot. The first row with a file's extension gets the file. */
  extensions: readonly string[];
  /** The compiler or interpreter: the first of these that is installed. */
  tool: readonly string[];
  /** How to get the tool. */
  install: string;
  /** The tool's arguments that print its version. */
  version: readonly string[];
  /** The tool's arguments that print the real program or its folder, for a tool that is often a shim. */
  locate?: readonly string[];
  /** Runs in a folder that holds the sources. For an interpreter, a syntax check. */
  compile?: readonly string[];
  run: readonly string[];
  env?: Readonly<Record<string, string>>;
  /** What the toolchain reads besides the system's libraries and its own. A last `*` matches any ending. */
  readable?: readonly string[];
  /** Multiplies every time limit. */
  timeFactor: number;
  /** What the runtime prints when it dies for want of memory. */
  outOfMemory?: readonly string[];
  /** A program that reads two integers and prints their sum. */
  selfTest?: string;
}
