import type { VNode } from 'preact';
import type { Page } from '../db/paging.js';
import { Pager } from './components.js';
import { queryOf } from './paths.js';

interface PageLinksProps {
  page: Page<unknown>;
  path: string;
  /** The filters, which each link keeps. */
  query: Parameters<typeof queryOf>[0];
}

export const PageLinks = ({ page: { number, lastNumber }, path, query }: PageLinksProps): VNode | null => {
  const to = (page: number): string | undefined =>
    page < 1 || page > lastNumber || page === number ? undefined : path + queryOf({ ...query, page });
  return lastNumber === 1 ? null : (
    <div class="row spread">
      <p class="muted">
        Page {number} of {lastNumber}
      </p>
      <Pager links={{ First: to(1), Previous: to(number - 1), Next: to(number + 1), Last: to(lastNumber) }} />
    </div>
  );
};
