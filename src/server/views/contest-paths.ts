import { contestPath, organiserContestPath } from './paths.js';

/** No contest's id starts with an underscore. */
export const NEW_CONTEST_PATH = '/organiser/contests/_new';

export const clarificationsPath = (contest: { id: string }): string => `${contestPath(contest)}/clarifications`;

export const participantsPath = (contest: { id: string }): string => `${organiserContestPath(contest)}/participants`;
