// Scoring by the default grader, with settings that are inherited down the tree.

import type { Aggregation, Group } from '../../model/groups.js';
import { aggregateScores } from '../../model/groups.js';
import { AssizeError } from '../../support/errors.js';
import { type DataGroup, gradedGroup } from './data-group.js';
import { badSetting, readChoice, readNumber, wordsOf } from './settings.js';

export const LEGACY_KEYS: readonly string[] = [
  'on_reject',
  'grader_flags',
  'accept_score',
  'reject_score',
  'range',
  'grading',
];

const AGGREGATES = ['sum', 'avg', 'min', 'max'] as const;
const VERDICT_MODES = ['worst_error', 'no_errors', 'first_error', 'always_accept'];

interface GraderSettings {
  stops: boolean;
  flags: readonly string[];
  acceptScore: number;
  rejectScore: number;
  range: readonly [number | null, number | null];
}

const DEFAULTS: GraderSettings = { stops: true, flags: [], acceptScore: 1, rejectScore: 0, range: [null, null] };

const readRange = (path: string, value: unknown): GraderSettings['range'] => {
  const ends = wordsOf(value).map((word) => Number(word.replace(/inf(inity)?$/i, 'Infinity')));
  const [min = Number.NaN, max = Number.NaN] = ends;
  if (ends.length !== 2 || !(min <= max)) {
    throw badSetting(path, 'range', 'the least and the greatest score, like "0 100"', value);
  }
  return [Number.isFinite(min) ? min : null, Number.isFinite(max) ? max : null];
};

const readGraderSettings = (
  { settings, settingsPath: path = '' }: DataGroup,
  parent: GraderSettings,
): GraderSettings => {
  const ifSet = <Value>(key: string, read: (value: unknown) => Value): Value | undefined =>
    settings[key] === undefined || settings[key] === null ? undefined : read(settings[key]);
  if (ifSet('grading', (value) => readChoice(path, 'grading', value, ['default', 'custom'])) === 'custom') {
    throw new AssizeError(
      'problem',
      `${path} asks for a custom grader (\`grading: custom\`), which Assize does not support. State the scoring with \`grader_flags\`.`,
    );
  }
  return {
    stops:
      ifSet('on_reject', (value) => readChoice(path, 'on_reject', value, ['break', 'continue']) === 'break') ??
      parent.stops,
    flags: 'grader_flags' in settings ? wordsOf(settings.grader_flags) : parent.flags,
    acceptScore: ifSet('accept_score', (value) => readNumber(path, 'accept_score', value)) ?? parent.acceptScore,
    rejectScore: ifSet('reject_score', (value) => readNumber(path, 'reject_score', value)) ?? parent.rejectScore,
    range: ifSet('range', (value) => readRange(path, value)) ?? parent.range,
  };
};

const acceptanceOf = (flags: readonly string[]): Aggregation['accepts'] => {
  if (flags.findLast((flag) => VERDICT_MODES.includes(flag)) === 'always_accept') {
    return 'always';
  }
  return flags.includes('accept_if_any_accepted') ? 'any' : 'all';
};

/**
 * `checkerScores`: whether the output validator gives the scores, in which case only a `range` says how high they go.
 * It is undefined for a draft package, which does not say.
 */
export const legacyGroupOf = (
  group: DataGroup,
  checkerScores: boolean | undefined,
  parent: GraderSettings = DEFAULTS,
): Group => {
  const settings = readGraderSettings(group, parent);
  const { stops, flags, acceptScore, rejectScore, range } = settings;
  const children = group.children.map((child) =>
    typeof child === 'string' ? child : legacyGroupOf(child, checkerScores, settings),
  );
  const method =
    group.name === '' && flags.includes('ignore_sample')
      ? 'last'
      : (flags.findLast((flag): flag is (typeof AGGREGATES)[number] => AGGREGATES.some((name) => name === flag)) ??
        'sum');
  const best = aggregateScores(
    method,
    children.map((child) => (typeof child === 'string' ? (checkerScores ? 0 : acceptScore) : child.points)),
  );
  const isBestKnown = checkerScores === false || (best > 0 && range === parent.range);
  const [minScore, maxScore] = range;
  const points = isBestKnown ? Math.min(best, maxScore ?? best) : (maxScore ?? best);
  const accepts = acceptanceOf(flags);
  return gradedGroup(group.name, children, points, {
    method,
    accepts,
    stops,
    acceptScore,
    rejectScore,
    minScore,
    maxScore,
  });
};
