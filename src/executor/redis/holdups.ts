/** A worker needs a few looks to show itself again after Redis restarts, and that is no news. */
const QUIET_LOOKS = 5;

/**
 * Returns a function to call at each look, with a message for each thing that holds jobs up. One that lasts is told once,
 * and again only if it ends and comes back.
 */
export const tellingOfHoldups = (warn: (message: string) => void): ((holdups: readonly string[]) => void) => {
  let looks = new Map<string, number>();
  return (holdups) => {
    looks = new Map(holdups.map((message) => [message, (looks.get(message) ?? 0) + 1]));
    for (const [message, count] of looks) {
      if (count === QUIET_LOOKS) {
        warn(message);
      }
    }
  };
};
