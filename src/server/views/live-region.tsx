import type { ComponentChildren, VNode } from 'preact';
import type { Topic } from '../services/live/topics.js';

interface LiveRegionProps {
  /** Unique in the page. */
  id: string;
  /** With none, the region no longer changes. */
  topics: readonly Topic[];
  children: ComponentChildren;
}

/**
 * A part of a page that its script updates, from a new copy of the page, when one of the topics has news. Give an id to
 * each item of a list that holds a link or a `<details>`, so that focus and state follow the item when it moves.
 */
export const LiveRegion = ({ id, topics, children }: LiveRegionProps): VNode => (
  <div id={id} data-live={topics.join(' ')}>
    {children}
  </div>
);
