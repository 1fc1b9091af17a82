import { grade as gradeWith, type GradeOptions as LocalOptions } from '../../grade/grade.js';
import type { GradeResults } from '../../model/grade-results.js';

export interface GradeOptions extends LocalOptions {
  /** Judge on the workers at this Redis URL, and not on this machine. */
  redis?: string | undefined;
  /** Told when grading has to wait for Redis or for a worker. */
  onWarning?: ((message: string) => void) | undefined;
}

/** Judges every submission in a folder or zip, and writes results.json. The same call resumes an interrupted one. */
export const grade = (path: string, { redis, onWarning, ...options }: GradeOptions): Promise<GradeResults> =>
  gradeWith(
    path,
    options,
    redis === undefined
      ? undefined
      : async (runtime) => (await import('./executor.js')).openRedisExecutor(runtime, redis, { onWarning }),
  );
