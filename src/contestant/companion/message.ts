// What the Competitive Companion extension sends for each problem. Its fields come from a web page, so none is trusted.
import * as z from 'zod/mini';
import { AssizeError } from '../../support/errors.js';

export const MAX_SAMPLES = 200;

const stream = z.optional(z.object({ type: z.string(), fileName: z.nullish(z.string()) }));

// A limit that the extension failed to read arrives as null.
const messageSchema = z.object({
  name: z.string().check(z.maxLength(1000)),
  group: z.nullish(z.string().check(z.maxLength(1000))),
  url: z.nullish(z.string().check(z.maxLength(4000))),
  interactive: z.nullish(z.boolean()),
  /** In MB. */
  memoryLimit: z.nullish(z.number()),
  /** In milliseconds. */
  timeLimit: z.nullish(z.number()),
  tests: z.array(z.object({ input: z.string(), output: z.string() })).check(z.maxLength(MAX_SAMPLES)),
  input: stream,
  output: stream,
  languages: z.nullish(z.object({ java: z.nullish(z.object({ mainClass: z.nullish(z.string()) })) })),
  /** The problems of a contest come one by one, with the same batch. */
  batch: z.optional(z.object({ id: z.string().check(z.maxLength(100)), size: z.number() })),
});

export type CompanionMessage = z.infer<typeof messageSchema>;

export const readMessage = (body: unknown): CompanionMessage => {
  const parsed = messageSchema.safeParse(body);
  if (parsed.success) {
    return parsed.data;
  }
  const [issue] = parsed.error.issues;
  const field = issue?.path.join('.') || 'body';
  const fault =
    issue?.code === 'too_big' ? `is over the limit of ${issue.maximum} in length` : 'is missing or of the wrong type';
  throw new AssizeError('usage', `It is not a problem in Competitive Companion's format: its ${field} ${fault}.`);
};
