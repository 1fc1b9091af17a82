import type { Failing } from '../../search/probe.js';
import { catches, type Fate, type Pursuit } from './pursue.js';
import type { Suspect } from './suspects.js';

export interface Chosen {
  find: Failing;
  /** The suspects that no earlier choice catches, with their verdicts. */
  caught: [Suspect, Failing['verdict']][];
}

const MAX_SHARED_BYTES = 100_000;

/** A small set of the finds that catches every suspect that any does: the one that catches most, the shortest of equals, and so on. */
export const chooseTests = async (pursuit: Pursuit, fates: ReadonlyMap<Suspect, Fate>): Promise<Chosen[]> => {
  const exposed = [...fates].filter(([, { status }]) => status === 'caught-now');
  let options = await Promise.all(
    pursuit.finds.map(async (find): Promise<Chosen> => {
      const caught: Chosen['caught'] = [];
      for (const [suspect, { program, find: own }] of exposed) {
        // Trying a find on others only saves tests, so a slow one is not worth it.
        const failing =
          own === find || find.input.length < MAX_SHARED_BYTES ? await catches(pursuit, program!, find) : undefined;
        caught.push(...(failing === undefined ? [] : [[suspect, failing.verdict] as Chosen['caught'][number]]));
      }
      return { find, caught };
    }),
  );
  const chosen: Chosen[] = [];
  for (;;) {
    const [best] = options.sort(
      (a, b) => b.caught.length - a.caught.length || a.find.input.length - b.find.input.length,
    );
    if (best === undefined || best.caught.length === 0) {
      return chosen;
    }
    chosen.push(best);
    const done = new Set(best.caught.map(([suspect]) => suspect));
    options = options.map(({ find, caught }) => ({ find, caught: caught.filter(([suspect]) => !done.has(suspect)) }));
  }
};
