/**
 * What a part of a page can follow. `submissions` are the reader's own and their team's, or everyone's for an organiser.
 * `contest` also covers a start, a freeze and an end. `problems` (uploads and rejudges), `queue` and `similarity` (a
 * comparison of sources) are for organisers.
 */
export const TOPICS = [
  'submissions',
  'scoreboard',
  'clarifications',
  'contest',
  'problems',
  'queue',
  'similarity',
] as const;

export type Topic = (typeof TOPICS)[number];

/** One open page. */
export interface Listener {
  notify(topics: readonly Topic[]): void;
}
