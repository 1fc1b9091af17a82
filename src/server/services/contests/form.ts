// A contest's settings as the texts of an organiser's form, and back.
import { DAY_MS } from '../../../support/units.js';
import type { ContestSettings } from '../../db/contests.js';
import type { Registration } from '../../db/enums.js';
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

const idFromTitle = (title: string): string =>
  title
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-')
    .slice(0, 64) ?? '';

/** A line may also hold several ids, unless it is itself the id of a problem. */
const problemsIn = (text: string, isProblem: (id: string) => boolean): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .flatMap((line) => (isProblem(line) ? line : line.split(/[\s,;]+/)))
    .filter((id) => id !== '');

export const settingsOf = (form: ContestForm, isProblem: (id: string) => boolean): ContestSettings => ({
  id: form.id.trim() || idFromTitle(form.title),
  title: form.title,
  schedule: form.timing === 'always' ? undefined : parseSchedule(form, form.zone),
  zone: form.zone,
  ranking: form.ranking === 'icpc' ? 'icpc' : 'ioi',
  bestSubtask: form.ranking === 'ioi',
  registration: form.registration,
  practice: form.practice !== undefined,
  problems: problemsIn(form.problems, isProblem),
});
