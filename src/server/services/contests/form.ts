// A contest's settings as the texts of an organiser's form, and back.
import { DAY_MS } from '../../../support/units.js';
import type { ContestSettings } from '../../db/contests.js';
import type { Registration } from '../../db/enums.js';
import { normaliseName } from '../accounts/names.js';
import { formatTime, parseSchedule } from './times.js';

export const FORM_RANKINGS = ['icpc', 'ioi', 'ioi-best-attempt'] as const;

export interface ContestForm {
  id: string;
  title: string;
  timing: 'timed' | 'always';
  start: string;
  end: string;
  freeze: string;
  zone: string;
  ranking: (typeof FORM_RANKINGS)[number];
  registration: Registration;
  /** A box that is not ticked is not sent. */
  practice?: string | undefined;
  /** Their ids, one on each line. */
  problems: string;
}

/** A contest that has no times is given some, as an example. */
export const formOf = ({ id, title, schedule, zone, ...settings }: ContestSettings): ContestForm => ({
  id,
  title,
  timing: schedule === undefined ? 'always' : 'timed',
  start: schedule ? formatTime(schedule.start, zone) : `${formatTime(Date.now() + DAY_MS, zone).slice(0, 10)} 09:00`,
  end: schedule ? formatTime(schedule.end, zone) : '5h',
  freeze: schedule?.freeze === undefined ? '' : formatTime(schedule.freeze, zone),
  zone,
  ranking: settings.ranking === 'ioi' && !settings.bestSubtask ? 'ioi-best-attempt' : settings.ranking,
  registration: settings.registration,
  practice: settings.practice ? 'on' : undefined,
  problems: settings.problems.join('\n'),
});

const wordsOf = (title: string): string[] =>
  title
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? [];

/**
 * Titles in another script have no letters for an id, so it is numbered if another contest has it. The same title gets
 * the same id, so that a form which is sent twice is refused.
 */
export const idFromTitle = (title: string, contests: readonly ContestSettings[]): string => {
  const words = wordsOf(title).join('-');
  const base = (/[a-z]/.test(words) ? words : `contest-${words}`).slice(0, 58).replace(/-$/, '');
  const taken = new Set(
    contests.flatMap((other) => (other.title === normaliseName(title) ? [] : other.id.toLowerCase())),
  );
  let id = base;
  for (let number = 2; taken.has(id); number++) {
    id = `${base}-${number}`;
  }
  return id;
};

/** A line may also hold several ids, unless it is itself the id of a problem. */
const problemsIn = (text: string, isProblem: (id: string) => boolean): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .flatMap((line) => (isProblem(line) ? line : line.split(/[\s,;]+/)))
    .filter((id) => id !== '');

export const settingsOf = (form: ContestForm, isProblem: (id: string) => boolean): ContestSettings => ({
  id: form.id.trim(),
  title: form.title,
  schedule: form.timing === 'always' ? undefined : parseSchedule(form, form.zone),
  zone: form.zone,
  ranking: form.ranking === 'icpc' ? 'icpc' : 'ioi',
  bestSubtask: form.ranking === 'ioi',
  registration: form.registration,
  practice: form.practice !== undefined,
  problems: problemsIn(form.problems, isProblem),
});
