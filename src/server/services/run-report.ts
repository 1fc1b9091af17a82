// What a user is told of a run that is no submission. The API's description and the types derive from these schemas.
import * as z from 'zod/mini';
import { excerpt, excerptPair } from '../../judge/excerpt.js';
import type { TestRun } from '../../judge/tasks/task-type.js';
import { excerptSchema, limitsSchema, verdictSchema } from '../../model/result.js';
import { JUDGE_FAILED } from '../../report/public.js';
import { showBytes } from '../../support/text.js';
import { KIB } from '../../support/units.js';

const MAX_STDOUT_BYTES = 16 * KIB;

const caseReportSchema = z.object({
  verdict: verdictSchema,
  message: z.string(),
  /** Its start, printable. Empty where the program writes to one of the jury's. */
  stdout: z.string(),
  /** The size of all of it. */
  stdoutBytes: z.int(),
  isCut: z.boolean(),
  stderr: z.string(),
  cpuMs: z.number(),
  memoryKiB: z.number(),
  /** For a sample that failed. */
  failure: z.optional(z.object({ input: excerptSchema, expected: excerptSchema, actual: excerptSchema })),
});

export const runReportSchema = z.object({
  /** That of the first case that failed. On the user's own input, AC means only that the program ended well. */
  verdict: verdictSchema,
  message: z.string(),
  compileOutput: z.string(),
  hints: z.array(z.object({ id: z.string(), message: z.string() })),
  limits: limitsSchema,
  /** The samples in their order, or the user's own input. */
  cases: z.array(caseReportSchema),
});

export type CaseReport = z.infer<typeof caseReportSchema>;

export type RunReport = z.infer<typeof runReportSchema>;

/** A user's own input has no answer. */
export interface RunCase {
  input: Buffer;
  answer: Buffer | undefined;
}

/** Tells no more than the result of a submission tells of a sample. */
export const reportCase = (run: TestRun, { input, answer }: RunCase, showsOutput: boolean): CaseReport => {
  const { verdict, stderr, cpuMs, memoryKiB } = run;
  const output = showsOutput && verdict !== 'JE' ? run.output : Buffer.alloc(0);
  const hasFailure = showsOutput && answer !== undefined && verdict !== 'AC' && verdict !== 'JE';
  return {
    verdict,
    message: verdict === 'JE' ? JUDGE_FAILED : (run.teamMessage ?? run.message),
    stdout: showBytes(output.subarray(0, MAX_STDOUT_BYTES)),
    stdoutBytes: output.length,
    isCut: output.length > MAX_STDOUT_BYTES,
    stderr: verdict === 'JE' ? '' : stderr,
    cpuMs,
    memoryKiB,
    ...(hasFailure && { failure: { input: excerpt(input), ...excerptPair(output, answer, run) } }),
  };
};
