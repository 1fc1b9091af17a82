import type { SubmissionSummary } from '../../report/html/page-data.js';
import { overview } from './data.js';
import { find } from './dom.js';
import { createSubmissionArticle } from './submission.js';

const submissionAt = (hash: string): SubmissionSummary | undefined =>
  overview.submissions[Number(/^#submission-(\d+)$/.exec(hash)?.[1])];

/** Makes links open a submission over the page. The address names the open one, so that it can be passed on. */
export const enableDialog = (dialog: HTMLDialogElement): void => {
  const open = (submission: SubmissionSummary): void => {
    find('#opened', HTMLElement).replaceChildren(createSubmissionArticle(submission));
    history.replaceState(null, '', `#submission-${submission.id}`);
    dialog.ariaLabel = submission.file;
    dialog.showModal();
    find('button', HTMLButtonElement, dialog).focus();
    dialog.scrollTop = 0;
  };
  const openFromAddress = (): void => {
    const submission = submissionAt(location.hash);
    if (submission !== undefined) {
      open(submission);
    }
  };

  addEventListener('click', (event) => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    const submission = submissionAt(link?.getAttribute('href') ?? '');
    if (submission !== undefined && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      open(submission);
    }
  });
  // A press on the backdrop has the dialog as its target, and so has one on the dialog's own padding.
  dialog.addEventListener('mousedown', ({ target, offsetX }) => {
    if (target === dialog && (offsetX < 0 || offsetX > dialog.offsetWidth)) {
      dialog.close();
    }
  });
  dialog.addEventListener('close', () => {
    // The event comes later than the closing, so another submission may be open by now.
    if (!dialog.open) {
      history.replaceState(null, '', location.href.split('#')[0]);
    }
  });
  addEventListener('hashchange', openFromAddress);
  openFromAddress();
};
