import * as z from 'zod/mini';
import { failureSchema, judgeResultSchema, testResultSchema } from '../../../model/result.js';
import { SUBMISSION_STATUSES } from '../../db/enums.js';
import { runReportSchema } from '../../services/run-report.js';
import { fieldsOf, textField } from '../fields.js';
import { described } from './schemas.js';

export const submitRequest = fieldsOf({
  problem: described(textField, "The problem's id"),
  contest: z.optional(
    described(textField, "The contest's id. By default, the one that you can submit this problem in"),
  ),
  filename: described(textField, "The file's name, whose extension tells the language"),
  source: described(textField, 'At most 1 MiB. For an output-only problem, one answer file or a zip of them'),
  encoding: z.optional(
    described(z.literal('base64', 'base64'), 'Set if `source` is bytes in Base64, as a zip must be'),
  ),
  language: z.optional(described(textField, "A language's id, which overrides the extension")),
});

export const submitHeaders = z.looseObject({
  'idempotency-key': z.optional(
    described(z.string(), 'A request with the key and the body of an earlier one gets its id, and submits nothing'),
  ),
});

export const runRequest = z.extend(submitRequest, {
  source: described(textField, 'At most 1 MiB'),
  input: z.optional(described(textField, 'At most 256 KiB. Without it, the program is run on the samples')),
});

export const runResponse = described(
  runReportSchema,
  'What came of each sample, or of the input. On your own input, AC means only that the program ended well',
);

export const submitResponse = described(z.object({ id: z.int() }), 'The submission is stored, and will be judged');

export const submissionParams = z.object({ id: described(z.string(), "The submission's id") });

/** Fits both an organiser's whole test result and a contestant's `publicView` of it. */
const visibleTest = z.extend(z.partial(testResultSchema, { name: true, message: true }), {
  number: z.optional(described(z.int(), "The test's place in test order, from 1. Only a contestant gets it")),
  sample: z.optional(testResultSchema.shape.sample),
  failure: z.optional(z.partial(failureSchema, { inputPath: true, answerPath: true })),
});

export const submissionResponse = described(
  z.object({
    id: z.int(),
    status: z.enum(SUBMISSION_STATUSES),
    result: described(
      z.nullable(z.extend(judgeResultSchema, { tests: z.array(visibleTest) })),
      'Null until the status is done. Of a secret test, a contestant gets only the verdict, time and memory',
    ),
  }),
  'The submission',
);
