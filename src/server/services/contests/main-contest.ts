import type { ContestSettings } from '../../db/contests.js';
import type { SettingStore } from '../../db/settings.js';
import type { ContestOptions } from './options.js';
import { type ContestService, MAIN_CONTEST } from './service.js';

const ALWAYS_OPEN: ContestSettings = {
  id: MAIN_CONTEST,
  title: 'Practice',
  schedule: undefined,
  zone: 'UTC',
  ranking: 'ioi',
  bestSubtask: false,
  registration: 'everyone',
  practice: false,
  problems: [],
};

const withTimes = (
  main: ContestSettings,
  { start, end, freeze, ranking = 'icpc' }: ContestOptions,
): ContestSettings => ({
  ...main,
  title: main.title === ALWAYS_OPEN.title ? 'Contest' : main.title,
  schedule: { start: start.getTime(), end: end.getTime(), freeze: freeze?.getTime() },
  zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  ranking,
  bestSubtask: false,
});

/**
 * Stores what the flags say about the main contest. Flags that are the same as at an earlier start change nothing, or a
 * restart would undo what an organiser has changed in the browser since.
 */
export const applyFlags = async (
  contests: ContestService,
  settings: SettingStore,
  problems: readonly string[],
  options: ContestOptions | undefined,
): Promise<void> => {
  const stored = contests.find(MAIN_CONTEST);
  if (stored === undefined) {
    // An organiser has deleted the contest that earlier flags made, if there was one.
    await settings.set('flag-contest', '');
  }
  const problemsText = JSON.stringify(problems);
  if (problems.length > 0 && (stored === undefined || (await settings.get('flag-problems')) !== problemsText)) {
    await contests.save({ ...(stored ?? ALWAYS_OPEN), problems });
    await settings.set('flag-problems', problemsText);
  }
  if (options === undefined) {
    return;
  }
  const timed = withTimes(contests.find(MAIN_CONTEST) ?? ALWAYS_OPEN, options);
  const contestText = JSON.stringify([timed.schedule, timed.ranking]);
  if ((await settings.get('flag-contest')) !== contestText) {
    await contests.save(timed);
    await settings.set('flag-contest', contestText);
  }
};
