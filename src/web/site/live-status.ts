import { create } from './create-element.js';

const MESSAGES = {
  live: '',
  offline: 'This page has lost its connection to the server, and may be out of date. Trying again…',
  evicted: 'You have too many pages open, so this one is not kept up to date. Click on it to go on.',
  'signed-out': 'Your session has ended. What you typed is still here. ',
};

export type LiveStatus = keyof typeof MESSAGES;

const signInLink = (): HTMLElement => create('a', { href: '/sign-in', target: '_blank' }, 'Sign in, in a new tab');

/** Says why the page is not being kept up to date. */
export const showLiveStatus = (status: LiveStatus): void => {
  const shown = document.getElementById('live-status');
  if (shown?.dataset.status === status) {
    return;
  }
  shown?.remove();
  if (status !== 'live') {
    const notice = create('p', { id: 'live-status', className: 'notice no-print', role: 'alert' });
    notice.dataset.status = status;
    notice.append(MESSAGES[status], status === 'signed-out' ? signInLink() : '');
    document.querySelector('main')?.prepend(notice);
  }
};
