import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SubmissionSummary } from '../../report/html/page-data.js';

export const SubmissionLink = ({ submission }: { submission: SubmissionSummary }): VNode => {
  const { id, name, file, attempt } = submission;
  return (
    <a href={`#submission-${id}`} title={file}>
      {attempt === undefined ? name : `${name} (${attempt})`}
    </a>
  );
};

export const Table = ({ head, children }: { head: ComponentChildren; children: ComponentChildren }): VNode => (
  <div class="scroll">
    <table>
      <thead>
        <tr>{head}</tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  </div>
);

interface PagedProps<Item> {
  items: Item[];
  pageSize: number;
  children: (page: Item[]) => VNode;
}

export const Paged = <Item,>({ items, pageSize, children: renderPage }: PagedProps<Item>): VNode => {
  const [start, setStart] = useState(0);
  if (items.length <= pageSize) {
    return renderPage(items);
  }
  const end = Math.min(start + pageSize, items.length);
  const renderButton = (label: string, target: number): VNode => {
    const isInRange = target >= 0 && target < items.length;
    // A button that is really disabled would drop the keyboard's focus.
    return (
      <button type="button" aria-disabled={!isInRange} onClick={() => setStart(isInRange ? target : start)}>
        {label}
      </button>
    );
  };
  return (
    <>
      <div key={start}>{renderPage(items.slice(start, end))}</div>
      <p class="pager">
        <span class="muted" role="status">{`${start + 1}–${end} of ${items.length}`}</span>
        {renderButton('Previous', start - pageSize)}
        {renderButton('Next', end)}
      </p>
    </>
  );
};
