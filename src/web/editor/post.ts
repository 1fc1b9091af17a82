import { showError } from './messages.js';

const showSessionEnded = (): void => {
  const href = `/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`;
  const link = Object.assign(document.createElement('a'), { href, textContent: 'Sign in again' });
  showError('Your session has ended, so nothing was sent. ', link, ' to come back to this page and your draft.');
};

/** Sends a form without leaving the page. If that fails, the user is told why, and it resolves to undefined. */
export const post = async <Reply>(
  form: HTMLFormElement,
  body = new FormData(form),
  signal: AbortSignal | null = null,
): Promise<Reply | undefined> => {
  try {
    const response = await fetch(form.action, {
      method: 'POST',
      headers: { 'x-requested-with': 'assize' },
      body,
      signal,
    });
    const reply = await response.json();
    if (response.ok) {
      return reply;
    }
    if (response.status === 401) {
      showSessionEnded();
    } else {
      showError(reply.error);
    }
  } catch {
    // A server that refuses a large upload may close the connection before its answer is read.
    showError('The server did not answer. Check your connection and the size of any file, and try again.');
  }
  return undefined;
};
