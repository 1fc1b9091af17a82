// A problem's own code, as its spec names it.
import type { Communication } from './communication.js';
import type { Graders } from './graders.js';

/** What each `{{name}}` in a package's files stands for. */
export type Constants = Readonly<Record<string, string>>;

/** Where the files are that a package adds to every submission. */
export interface IncludedFolders {
  /** By language id. `default` is for the languages that have none. */
  folders: Readonly<Record<string, string>>;
  constants?: Constants | undefined;
}

/** Where a program's sources are, and how to read them. */
export interface ProgramFiles {
  /** A file, or a folder that holds one program. */
  path: string;
  /** A language's id, if the file's name does not tell. */
  language?: string | undefined;
  /** The file or class where the program starts, if its files do not tell. */
  entry?: string | undefined;
  /** Where to look for headers that are not beside the sources. */
  headerFolders?: readonly string[] | undefined;
  /** The folder that an `#include` with `..` may not leave. Without it, such a header is not looked for. */
  root?: string | undefined;
  /** Headers that the package's own tool would write, such as params.h: each one's path, and its text. */
  headerTexts?: Readonly<Record<string, string>> | undefined;
  /** For a jury program: the paths of further sources and data files, which are put beside it. */
  extraFiles?: readonly string[] | undefined;
  /** For a package's solution: the files that are added to it, as to any submission. */
  included?: IncludedFolders | undefined;
  /** For a reference or a brute force: the problem's graders. A whole program goes without them. */
  graders?: Graders | undefined;
  constants?: Constants | undefined;
}

/** How a checker, interactor or validator is called and how it answers. Each is defined in programs/protocols/. */
export type ProtocolName =
  | 'testlib'
  | 'kattis'
  | 'cms'
  | 'task-maker'
  | 'sinol'
  | 'dmoj-default'
  | 'dmoj-testlib'
  | 'dmoj-coci'
  | 'dmoj-peg'
  | 'dmoj-python'
  | 'hydro-testlib'
  | 'hydro-lemon'
  | 'hydro-qduoj'
  | 'hydro-syzoj'
  | 'hydro-hustoj';

/** A checker, interactor, validator, generator or solver that is compiled, and runs in the sandbox. */
export interface ProgramSpec extends ProgramFiles {
  kind: 'program';
  /** By default, testlib's. */
  protocol?: ProtocolName | undefined;
  /** Arguments for each run. */
  args?: readonly string[] | undefined;
  /** For a checker or interactor: these replace its protocol's arguments. `{input}`, `{output}` and `{answer}` stand for paths. */
  argumentFormat?: readonly string[] | undefined;
  /** For a checker or interactor in C or C++: macros, each as `NAME` or `NAME=value`. */
  defines?: readonly string[] | undefined;
  /** For an interactor in C, C++ or Python: it need not flush its standard output. */
  isUnbuffered?: boolean | undefined;
  /** For a validator: it runs only where a test's `validatorRuns` name it. */
  isForSomeTests?: boolean | undefined;
  /** Set for the manager of a communication task, which takes the place of the interactor. */
  communication?: Communication | undefined;
  /** A folder is taken with all its files, and its `build` and `run` scripts are obeyed. */
  wholeFolder?: boolean | undefined;
  /** Further Kattis output validators, which must all accept what this one accepts. */
  extraCheckers?: readonly ProgramSpec[] | undefined;
}

/** A TypeScript module, which runs in the module host. */
export interface ModuleSpec {
  kind: 'module';
  path: string;
  /** Set for an untrusted module: the folder that its imports may not leave. */
  confinedTo?: string | undefined;
}

export type CodeSpec = ProgramSpec | ModuleSpec;

/** A checker that Assize has built in: one of its own by name, or the default output validator of the Kattis format. */
export type BuiltInChecker = { kind: 'standard'; name: string } | { kind: 'kattis-default' };

export type CheckerSpec = CodeSpec | BuiltInChecker;

/** How to read the x of a testlib checker's `quitp(x)`: as points, or as the share x / `outOf` of the test. */
export interface PointsScale {
  unit: 'points' | 'share';
  /** The least x that is accepted. */
  outOf: number;
}

/** What one test says about how it is checked. */
export interface CheckerSettings {
  /** Arguments for a Kattis output validator, or JSON objects of keyword arguments for a DMOJ checker in Python. */
  args?: readonly string[];
  /** `--testset` and `--group`, for a testlib checker that takes them. */
  testsetArgs?: readonly string[];
  /** Put all of a Kattis output validator's judgemessage.txt in the result. */
  keepsJudgeMessage?: boolean;
  /** Its `outOf` is also what DMOJ's and Hydro's checkers are told that the test is worth. */
  pointsScale?: PointsScale;
  /** A CMS checker's score may then be any number. One above 0 and up to this is accepted, and the rest earn nothing. */
  threshold?: number;
}
