// Ways to make numbered trials less often, and more cheaply.
import { watched } from '../programs/modules/guard.js';

type Make<Made> = (index: number) => Promise<Made>;

const BATCH = { size: 32, ms: 4 };
const ENTRY_BYTES = 400;

/** A watchdog costs a thread, which is more than a small trial does, so the next few are made under the same one. */
export const inBatches = <Made>(make: Make<Made>, isLarge: (index: number) => boolean, timeMs: number): Make<Made> => {
  const ready = new Map<number, Promise<Made>>();
  const fill = (first: number): void => {
    const deadline = performance.now() + BATCH.ms;
    for (let index = first; index < first + BATCH.size && !ready.has(index); index++) {
      if (index > first && performance.now() > deadline) {
        return;
      }
      if (index === first || !isLarge(index)) {
        const made = make(index);
        // It may never be asked for.
        made.catch(() => undefined);
        ready.set(index, made);
      }
    }
  };
  return async (index) => {
    if (!ready.has(index)) {
      watched(() => fill(index), timeMs);
    }
    const made = ready.get(index)!;
    ready.delete(index);
    return made;
  };
};

/** Keeps the first trials, which every search begins with, until they hold `maxBytes`. */
export const remembering = <Made extends { input: Buffer; answer: Buffer | undefined } | undefined>(
  make: Make<Made>,
  maxBytes: number,
): Make<Made> => {
  const kept = new Map<number, Promise<Made>>();
  let bytes = 0;
  const weigh = (made: Made): void => {
    bytes += ENTRY_BYTES + (made?.input.length ?? 0) + (made?.answer?.length ?? 0);
  };
  return (index) => {
    const made = kept.get(index) ?? make(index);
    if (bytes < maxBytes && !kept.has(index)) {
      kept.set(index, made);
      made.then(weigh, () => undefined);
    }
    return made;
  };
};
