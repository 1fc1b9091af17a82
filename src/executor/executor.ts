import { type Docket, judgeSource } from '../judge/judge-source.js';
import type { Runtime } from '../languages/runtime.js';
import type { Source } from '../languages/source.js';
import type { JudgeResult } from '../model/result.js';
import { AssizeError } from '../support/errors.js';

export interface Job {
  docket: Docket;
  source: Source;
  /** Run every test, even those that can no longer change the score. */
  all: boolean;
}

/** Judges many submissions, here or elsewhere. */
export interface Executor {
  /** How many jobs at once keep it busy. */
  readonly capacity: number;
  /** Resolves to a result, JE included. Rejects only when aborted, or when no job at all can be done. */
  judge(job: Job, signal: AbortSignal | undefined): Promise<JudgeResult>;
  close(): Promise<void>;
}

/** Submissions from others run with no isolation only if the user has said so. */
export const requireIsolation = ({ sandbox }: Runtime, accepted: string | undefined): void => {
  const { isolation, reason } = sandbox.machine;
  if (isolation === 'none' && accepted !== 'none') {
    throw new AssizeError(
      'usage',
      `This machine cannot isolate programs (${reason}), so a submission could read the tests and your files. \`assize doctor\` says how to get isolation. To go on without it, give --isolation none.`,
    );
  }
};

/** The caller keeps the runtime, and closes it. */
export const localExecutor = (runtime: Runtime): Executor => ({
  // One more than the slots, so that a slot need not wait while an output is checked.
  capacity: runtime.sandbox.jobs + 1,
  judge: ({ docket, source, all }, signal) => judgeSource({ ...runtime, signal }, docket, source, { all, width: 1 }),
  close: async () => undefined,
});
