import { dirname, resolve } from 'node:path';
import { asProblem } from '../formats/load.js';
import { judgeSource, openDocket } from '../judge/judge-source.js';
import { type RuntimeOptions, withRuntime } from '../languages/runtime.js';
import { readSource } from '../languages/source.js';
import type { Problem } from '../model/problem.js';
import type { JudgeEvent, JudgeResult } from '../model/result.js';

export interface JudgeOptions extends RuntimeOptions {
  /** An id in the language table. By default the file's extension decides. */
  language?: string | undefined;
  /** Run every test. By default a group stops at its first failure. */
  all?: boolean | undefined;
  /** The same seed gives the same tests on every machine. By default, "1". */
  seed?: string | undefined;
  /** Keep the talk of an interactive problem in each test's result. Recording slows it down. */
  transcript?: boolean | undefined;
  onProgress?: ((event: JudgeEvent) => void) | undefined;
}

/** Judges a source file, or a folder that holds one program. Rejects with an AssizeError if it or the problem cannot be read. */
export const judge = async (
  problemOrId: Problem | string,
  sourcePath: string,
  options: JudgeOptions = {},
): Promise<JudgeResult> => {
  const problem = await asProblem(problemOrId);
  return withRuntime(options, async (runtime) => {
    const source = readSource(sourcePath, runtime.config.languages, options.language);
    runtime.sandbox.hide(dirname(resolve(sourcePath)));
    const docket = await openDocket(runtime, problem, options);
    // One more than the slots, so that a slot need not wait while an output is checked.
    return judgeSource(runtime, docket, source, { ...options, width: runtime.sandbox.jobs + 1 });
  });
};
