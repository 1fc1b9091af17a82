// The objects that describe a contest: itself, its verdicts, languages, problems, organisations and teams.
import type { Language } from '../../../languages/language.js';
import { MAX_SOURCE_BYTES } from '../../../languages/source.js';
import type { Verdict } from '../../../model/result.js';
import { PENALTY_MINUTES } from '../../../scoreboard/rankings/icpc.js';
import { rankingRuleOf } from '../../../scoreboard/rankings/index.js';
import { KIB, MIB } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import type { User } from '../../db/users.js';
import type { Core } from '../core.js';
import type { RankedEntrant } from '../scoreboard/entrants.js';
import { absoluteTime, idOf, relativeMinutes, relativeTime } from './format.js';
import { type ApiObject, type Item, plainItem } from './item.js';

export const isScored = ({ ranking }: Contest): boolean => rankingRuleOf(ranking).shows === 'points';

/** Clients drop submissions from after the end, so the contest lasts until the longest extra time is up. */
export const contestObjectOf = (contest: Contest): ApiObject & { id: string } => {
  const { id, title, schedule, maxExtraMs } = contest;
  const end = (schedule?.end ?? 0) + maxExtraMs;
  return {
    id: idOf(id),
    name: title,
    formal_name: title,
    start_time: schedule === undefined ? null : absoluteTime(schedule.start),
    duration: relativeTime(schedule === undefined ? 0 : end - schedule.start),
    scoreboard_freeze_duration: schedule?.freeze === undefined ? null : relativeTime(end - schedule.freeze),
    ...(isScored(contest)
      ? { scoreboard_type: 'score' }
      : { scoreboard_type: 'pass-fail', penalty_time: relativeMinutes(PENALTY_MINUTES) }),
  };
};

/** RE stands for any verdict with a penalty, since a scoreboard does not tell how another team failed. */
const JUDGEMENT_NAMES: Readonly<Record<Verdict | 'RE', string>> = {
  AC: 'Accepted',
  WA: 'Wrong Answer',
  TLE: 'Time Limit Exceeded',
  MLE: 'Memory Limit Exceeded',
  OLE: 'Output Limit Exceeded',
  RTE: 'Run-Time Error',
  RE: 'Rejected',
  CE: 'Compile Error',
  JE: 'Judging Error',
};

export const hasPenalty = (verdict: string): boolean => !['AC', 'CE', 'JE'].includes(verdict);

export const JUDGEMENT_TYPE_ITEMS: readonly Item[] = Object.entries(JUDGEMENT_NAMES).map(([id, name]) =>
  plainItem('judgement-types', { id, name, penalty: hasPenalty(id), solved: id === 'AC' }),
);

/** The other built-in languages have the ids that the specification lists. */
export const languageIdOf = (id: string): string => (id === 'python' ? 'python3' : idOf(id));

export const languageItemOf = ({ id, name, extensions }: Pick<Language, 'id' | 'name' | 'extensions'>): Item =>
  plainItem('languages', {
    id: languageIdOf(id),
    name,
    entry_point_required: false,
    extensions: extensions.map((extension) => extension.slice(1)),
  });

/** Has no team and no extra time. No account has this id. */
const ANY_CONTESTANT: User = { id: 0, name: '', role: 'contestant' };

/** By the site's id of each problem. */
export const problemItemsOf = ({ problems, catalog }: Core, contest: Contest): Map<string, Item> => {
  const shown = problems.listIn(ANY_CONTESTANT, { ...contest, registration: 'everyone' }).map(({ id }) => id);
  return new Map(
    problems.allIn(contest).map(({ id, label, title, limits }) => {
      const summary = catalog.current(id)?.stored.summary;
      const object = {
        id: idOf(id),
        label,
        name: title,
        ordinal: contest.problems.indexOf(id),
        time_limit: Math.round(limits.timeMs) / 1000,
        memory_limit: Math.ceil(limits.memoryBytes / MIB),
        output_limit: Math.ceil(limits.outputBytes / MIB),
        code_limit: MAX_SOURCE_BYTES / KIB,
        test_data_count: summary?.testCount ?? 0,
        max_score: isScored(contest) ? summary?.maxScore : undefined,
      };
      return [id, plainItem('problems', object, shown.includes(id) ? 'everyone' : 'organisers')];
    }),
  );
};

export const organisationItemsOf = (entrants: readonly RankedEntrant[]): Item[] =>
  [...new Set(entrants.flatMap(({ organisation }) => organisation ?? []))].map((name) =>
    plainItem('organizations', { id: idOf(name), name, formal_name: name }),
  );

export const teamItemOf = ({ id, name, organisation }: RankedEntrant): Item =>
  plainItem('teams', {
    id,
    name,
    label: id,
    organization_id: organisation === undefined ? null : idOf(organisation),
    group_ids: [],
  });
