import * as z from 'zod/mini';
import { durationText, formatOne, sizeText } from '../../support/schemas.js';

const fileName = z.string().check(z.regex(/^[\w][\w.-]*$/, 'a plain file name, like input.txt'));

const groupName = z.pipe(
  z.pipe(z.union([z.string(), z.number()], 'a name'), z.transform(String)),
  z
    .string()
    .check(z.regex(/^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,59}$/u, 'a name of letters, digits, dots, dashes and spaces')),
);

const group = z.strictObject({
  name: groupName,
  points: z.number().check(z.gte(0, 'at least 0')),
  where: z.optional(z.string()),
  needs: z.optional(z.array(groupName)),
  scoring: z.optional(z.enum(['all', 'each'])),
});

export const problemSchema = z.strictObject({
  format: formatOne,
  title: z.optional(z.string()),
  limits: z.optional(z.partial(z.strictObject({ time: durationText, memory: sizeText, output: sizeText }))),
  files: z.optional(z.partial(z.strictObject({ input: fileName, output: fileName }))),
  input: z.string(),
  validator: z.optional(z.string()),
  reference: z.string(),
  brute: z.optional(z.string()),
  generator: z.optional(z.string()),
  derivedTests: z.optional(z.boolean()),
  checker: z.optional(z.string()),
  groups: z.optional(z.array(group).check(z.minLength(1, 'a list of at least one group'))),
});

export type ProblemFile = z.infer<typeof problemSchema>;
