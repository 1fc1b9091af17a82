// A problem's own code, as its spec names it.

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
  /** For a package's solution: the files that are added to it, as to any submission. */
  included?: IncludedFolders | undefined;
  constants?: Constants | undefined;
}

/** A checker, interactor, validator, generator or solver that is compiled, and runs in the sandbox. */
export interface ProgramSpec extends ProgramFiles {
  kind: 'program';
  /** How the program is called and how it answers. By default, as in testlib. */
  protocol?: 'testlib' | 'kattis' | undefined;
  /** Arguments for each run. */
  args?: readonly string[] | undefined;
  /** A folder is taken with all its files, and its `build` and `run` scripts are obeyed. */
  wholeFolder?: boolean | undefined;
  /** Further Kattis output validators, which must all accept what this one accepts. */
  extraCheckers?: readonly ProgramSpec[] | undefined;
}

/** A TypeScript module, which runs in the module host. */
export interface ModuleSpec {
  kind: 'module';
  path: string;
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
  /** Arguments for a Kattis output validator. */
  args?: readonly string[];
  /** `--testset` and `--group`, for a testlib checker that takes them. */
  testsetArgs?: readonly string[];
  /** Put all of a Kattis output validator's judgemessage.txt in the result. */
  keepsJudgeMessage?: boolean;
  pointsScale?: PointsScale;
}
