// Apart from schema.ts, so that the library's public types do not load Kysely's.
export type Role = 'contestant' | 'organiser';

export const SUBMISSION_STATUSES = ['queued', 'running', 'done'] as const;

export type SubmissionStatus = (typeof SUBMISSION_STATUSES)[number];
