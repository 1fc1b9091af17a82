/** Rewrites each `<time>` under `root` in the reader's language and time zone. */
export const showLocalTimes = (root: ParentNode): void => {
  for (const time of root.querySelectorAll('time')) {
    const date = new Date(time.dateTime);
    // A deadline is a whole minute, and reads better without seconds.
    const timeStyle = date.getTime() % 60_000 === 0 ? 'short' : 'medium';
    time.textContent = date.toLocaleString(undefined, { dateStyle: 'medium', timeStyle });
  }
};
