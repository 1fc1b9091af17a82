import type { ProblemSpec } from '../model/problem.js';

/** A layout of a problem's folder, recognised by its problem file, such as problem.yaml. */
export interface Format {
  /** The names that the problem file may have. */
  fileNames: readonly string[];
  /** Whether a problem file, which the user may have named directly, is in this format. */
  matches(path: string): boolean;
  /** Whether problems in this format usually come from other people, so that links out of the folder are refused. */
  isPackage: boolean;
  load(path: string): ProblemSpec;
}
