import { listNames, quoted } from '../../../support/text.js';
import type { ContestSettings, Schedule } from '../../db/contests.js';
import type { Core } from '../core.js';
import { ServiceError } from '../service-error.js';
import { findUsers, type ParticipantEntry } from './participants.js';
import { applyChanges, checkTeamNames, cleanName, withRows } from './teams.js';
import { checkZone } from './times.js';

const ID = /^[a-z0-9][\w.-]{0,63}$/i;
const MAX_PROBLEMS = 500;
const LATEST_TIME = Date.UTC(9999, 0);

export const NEW_CONTEST: ContestSettings = {
  id: '',
  title: '',
  schedule: undefined,
  zone: 'UTC',
  ranking: 'icpc',
  bestSubtask: false,
  registration: 'everyone',
  practice: true,
  problems: [],
};

const asTexts = ({ schedule, ...settings }: ContestSettings): Record<string, string> => {
  const timeOf = (time: number | undefined): string => (time === undefined ? 'none' : new Date(time).toISOString());
  return {
    title: quoted(settings.title),
    start: timeOf(schedule?.start),
    end: timeOf(schedule?.end),
    freeze: timeOf(schedule?.freeze),
    zone: settings.zone,
    ranking: `${settings.ranking}${settings.bestSubtask ? ' by best subtask' : ''}`,
    registration: settings.registration,
    practice: settings.practice ? 'on' : 'off',
    problems: settings.problems.join(' ') || 'none',
  };
};

const describeChanges = (before: ContestSettings, after: ContestSettings): string => {
  const old = asTexts(before);
  const changed = Object.entries(asTexts(after)).filter(([name, text]) => text !== old[name]);
  return changed.map(([name, text]) => `${name} from ${old[name]} to ${text}`).join('; ') || 'nothing';
};

const invalid = (message: string): ServiceError => new ServiceError('invalid', message);

const checkSchedule = ({ start, end, freeze }: Schedule): void => {
  if (start >= end) {
    throw invalid('The contest must end after it starts.');
  }
  if (end > LATEST_TIME) {
    throw invalid('The contest must end before the year 9999.');
  }
  if (freeze !== undefined && (freeze < start || freeze > end)) {
    throw invalid('The freeze must fall between the start and the end.');
  }
};

/** Makes, changes and deletes contests as an organiser asks. */
export class ContestEditor {
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  create(settings: ContestSettings, entries: readonly ParticipantEntry[] = []): Promise<void> {
    const { contests, db } = this.#core;
    const { id, registration } = settings;
    return contests.change(id, async (store) => {
      if (!ID.test(id)) {
        throw invalid(
          `The id must be 1 to 64 letters, digits, dots, dashes or underscores, and start with a letter or a digit; got ${quoted(id)}.`,
        );
      }
      if (contests.all().some((other) => other.id.toLowerCase() === id.toLowerCase())) {
        throw new ServiceError('conflict', `There is already a contest ${quoted(id)}. Choose another id.`);
      }
      const checked = this.#check(settings, []);
      const users = entries.length === 0 ? [] : await db.users.all();
      const rows = applyChanges(new Map(), findUsers(entries, users));
      checkTeamNames({ registration, participants: new Map() }, { participants: withRows(new Map(), rows) }, users);
      await store.save(checked, rows);
    });
  }

  /** `edit` gives the new settings from those of the moment. Resolves to what changed, for the log. */
  update(id: string, edit: (before: ContestSettings) => ContestSettings): Promise<string> {
    return this.#core.contests.edit(id, async (contest, store) => {
      const settings = this.#check({ ...edit(contest), id }, contest.problems);
      if (settings.registration !== contest.registration) {
        checkTeamNames(contest, { registration: settings.registration }, await this.#core.db.users.all());
      }
      await store.save(settings, []);
      return describeChanges(contest, settings);
    });
  }

  delete(id: string): Promise<void> {
    return this.#core.contests.edit(id, async (_contest, store) => {
      if (!(await store.delete(id))) {
        throw new ServiceError('conflict', 'The contest has submissions, so it cannot be deleted.');
      }
    });
  }

  /** A problem that the contest has already may stay, though the site was last started without it. */
  #check(settings: ContestSettings, keptProblems: readonly string[]): ContestSettings {
    const { schedule, problems } = settings;
    const title = cleanName(settings.title, 'The title');
    if (title === '') {
      throw invalid('The contest needs a title.');
    }
    checkZone(settings.zone);
    if (schedule !== undefined) {
      checkSchedule(schedule);
    }
    if (problems.length > MAX_PROBLEMS) {
      throw invalid(`A contest may have at most ${MAX_PROBLEMS} problems.`);
    }
    const unknown = problems.filter((id) => !this.#core.catalog.has(id) && !keptProblems.includes(id));
    if (unknown.length > 0) {
      throw invalid(`There is no problem ${listNames(unknown.map(quoted), 10)}. Correct the id, or upload it first.`);
    }
    const repeated = problems.find((id, index) => problems.indexOf(id) !== index);
    if (repeated !== undefined) {
      throw invalid(`The problem ${quoted(repeated)} is listed twice. Keep one.`);
    }
    return { ...settings, title };
  }
}
