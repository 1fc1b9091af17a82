import type { ProblemSpec } from '../model/problem.js';

/** A way to lay a problem out in a folder, which one file describes. */
export interface Format {
  /** The names that the describing file may have. */
  fileNames: readonly string[];
  /** Whether a describing file, which the user may have named directly, is in this format. */
  matches(path: string): boolean;
  /** Whether problems in this format usually come from other people, so that links out of the folder are refused. */
  isPackage: boolean;
  load(path: string): ProblemSpec;
}
