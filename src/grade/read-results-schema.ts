// Every object is loose: a later release may add fields to version 1, and this one keeps them.
import * as z from 'zod/mini';
import type { GradeResults } from '../model/grade-results.js';

const VERDICTS = ['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RTE', 'CE', 'JE'] as const;

const text = z.string();
const amount = z.number().check(z.nonnegative());
const score = z.nullable(z.number());
const testVerdict = z.enum([...VERDICTS, 'SKIPPED']);
const limits = z.looseObject({ timeMs: amount, memoryKiB: amount });

const excerpt = z.looseObject({
  lines: z.array(text),
  firstLine: amount,
  moreLines: amount,
  mark: z.optional(z.looseObject({ line: amount, start: amount, end: amount })),
});

const test = z.looseObject({
  name: text,
  verdict: testVerdict,
  cpuMs: amount,
  wallMs: amount,
  memoryKiB: amount,
  message: text,
  sample: z.optional(z.literal(true)),
  failure: z.optional(
    z.looseObject({
      input: excerpt,
      expected: excerpt,
      actual: excerpt,
      stderr: text,
      inputPath: text,
      answerPath: text,
    }),
  ),
});

const submission = z.looseObject({
  schema: z.literal(1),
  contestant: text,
  file: text,
  counts: z.boolean(),
  sources: z.array(z.looseObject({ path: text, text })),
  problem: text,
  language: text,
  verdict: z.enum(VERDICTS),
  score,
  maxScore: amount,
  isolation: z.enum(['full', 'none']),
  message: text,
  compileOutput: text,
  limits,
  groups: z.array(z.looseObject({ name: text, verdict: testVerdict, score: z.number(), maxScore: amount })),
  tests: z.array(test),
  warnings: z.array(text),
});

const mark = z.looseObject({ verdict: z.enum(VERDICTS), score });

const hacking = z.looseObject({
  tried: amount,
  hacks: z.array(
    z.looseObject({
      problem: text,
      name: text,
      groups: z.array(text),
      foundIn: z.looseObject({ contestant: text, file: text }),
      input: excerpt,
      answer: excerpt,
      inputFile: text,
      answerFile: text,
    }),
  ),
  changes: z.array(
    z.looseObject({ contestant: text, problem: text, file: text, before: mark, after: mark, hack: z.optional(text) }),
  ),
});

export const RESULTS_SCHEMA: z.ZodMiniType<GradeResults> = z.looseObject({
  schema: z.literal(1),
  rule: z.enum(['best', 'last']),
  problems: z.array(z.looseObject({ id: text, title: text, maxScore: amount, limits })),
  contestants: z.array(z.looseObject({ name: text, scores: z.record(text, score), total: score })),
  submissions: z.array(submission),
  ignored: z.array(z.looseObject({ file: text, reason: text, contestant: z.optional(text) })),
  warnings: z.array(text),
  hacking: z.optional(hacking),
});
