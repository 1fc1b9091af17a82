/** After Redis restarts, a worker needs a few polls to register again, and that is not worth a warning. */
const POLLS_BEFORE_WARNING = 5;

/**
 * Returns a function to call at each poll, with a message for each cause that stalls jobs. A cause that lasts is warned
 * of once, and again only if it ends and comes back.
 */
export const stallWarner = (warn: (message: string) => void): ((causes: readonly string[]) => void) => {
  let polls = new Map<string, number>();
  return (causes) => {
    polls = new Map(causes.map((message) => [message, (polls.get(message) ?? 0) + 1]));
    for (const [message, count] of polls) {
      if (count === POLLS_BEFORE_WARNING) {
        warn(message);
      }
    }
  };
};
