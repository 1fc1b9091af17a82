/** Rewrites each `<time>` under `root` in the reader's language and time zone. */
export const showLocalTimes = (root: ParentNode): void => {
  for (const time of root.querySelectorAll('time')) {
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
  }
};
