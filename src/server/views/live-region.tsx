import type { ComponentChildren, VNode } from 'preact';

/**
 * What a part of a page can follow. `submissions` are the reader's own and their team's, or everyone's for an organiser.
 * `contest` also covers a start, a freeze and an end. `problems` is for organisers, and covers uploads and rejudges.
 */
export type Topic = 'submissions' | 'scoreboard' | 'clarifications' | 'contest' | 'problems';

interface LiveRegionProps {
  /** Unique in the page. */
  id: string;
  /** With none, the region no longer changes. */
  topics: readonly Topic[];
  children: ComponentChildren;
}

/** A part of a page that its script replaces, from a new copy of the page, when one of the topics has news. */
export const LiveRegion = ({ id, topics, children }: LiveRegionProps): VNode => (
  <div id={id} data-live={topics.join(' ')}>
    {children}
  </div>
);
