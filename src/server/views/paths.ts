// The addresses of the pages that others link to.

type InContest = { id: string } | undefined;

export const contestPath = ({ id }: { id: string }): string => `/contests/${encodeURIComponent(id)}`;

const prefixOf = (contest: InContest): string => (contest === undefined ? '' : contestPath(contest));

/** Without a contest, the page opens in the one that the reader most likely means. */
export const problemPath = (id: string, contest?: InContest): string =>
  `${prefixOf(contest)}/problems/${encodeURIComponent(id)}`;

/** A query string of the values that are set, with its question mark. */
export const queryOf = (values: Record<string, string | number | undefined>): string => {
  const entries = Object.entries(values).flatMap(([name, value]) =>
    value === undefined || value === '' ? [] : [[name, String(value)]],
  );
  return entries.length === 0 ? '' : `?${new URLSearchParams(entries)}`;
};

export const submissionsPath = (contest: InContest, query: Parameters<typeof queryOf>[0] = {}): string =>
  `${prefixOf(contest)}/submissions${queryOf(query)}`;

export const organiserContestPath = (contest: { id: string }): string => `/organiser${contestPath(contest)}`;

export const organiserProblemPath = (id: string): string => `/organiser${problemPath(id)}`;

/** No contest's id starts with an underscore. */
export const NEW_CONTEST_PATH = '/organiser/contests/_new';

export const clarificationsPath = (contest: { id: string }): string => `${contestPath(contest)}/clarifications`;

export const participantsPath = (contest: { id: string }): string => `${organiserContestPath(contest)}/participants`;
