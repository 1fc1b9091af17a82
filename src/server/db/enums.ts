// Apart from schema.ts, so that the library's public types do not load Kysely's.
export type Role = 'contestant' | 'organiser';

export const SUBMISSION_STATUSES = ['queued', 'running', 'done'] as const;

export type SubmissionStatus = (typeof SUBMISSION_STATUSES)[number];

/** Who takes part in a contest: every account, those who register themselves, or those whom an organiser lists. */
export const REGISTRATIONS = ['everyone', 'open', 'listed'] as const;

export type Registration = (typeof REGISTRATIONS)[number];
