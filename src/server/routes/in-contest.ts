// A contest's pages are under /contests/:contest. Each also has an address without that prefix, for the main contest.
import * as z from 'zod/mini';

export const CONTEST_PREFIXES = ['', '/contests/:contest'] as const;

export const contestParams = z.object({ contest: z.optional(z.string()) });

export const idInContestParams = z.extend(contestParams, { id: z.string() });
