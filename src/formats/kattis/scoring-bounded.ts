// Scoring by `max_score`, `score_aggregation` and `require_pass`. Drafts keep the same under a `scoring` key.

import type { Group } from '../../model/groups.js';
import { aggregateScores, allGroups, testsUnder } from '../../model/groups.js';
import { AssizeError } from '../../support/errors.js';
import { type DataGroup, gradedGroup } from './data-group.js';
import { badSetting, readChoice, readNumber, settingsOrEmpty } from './settings.js';

export const BOUNDED_KEYS: readonly string[] = ['max_score', 'score_aggregation', 'require_pass', 'scoring'];

/** The group's `max_score`. Null if it is unbounded, and undefined if it is not stated. */
const statedMaxOf = ({ settings, settingsPath = '' }: DataGroup): number | null | undefined => {
  const draft = settingsOrEmpty(settings.scoring);
  const value = settings.max_score ?? draft.max_score ?? draft.score ?? undefined;
  if (value === undefined) {
    return undefined;
  }
  return value === 'unbounded' ? null : readNumber(settingsPath, 'max_score', value, 0);
};

interface Context {
  directory: string;
  isDraft: boolean;
  /** The names of the groups read so far. `require_pass` may name only these. */
  earlier: Set<string>;
}

const needsOf = ({ settings, settingsPath = '' }: DataGroup, { earlier }: Context): string[] =>
  [settings.require_pass ?? settingsOrEmpty(settings.scoring).require_pass ?? []].flat().map((name) => {
    if (!earlier.has(String(name))) {
      throw badSetting(settingsPath, 'require_pass', 'sample or an earlier group, like secret/group1', name);
    }
    return String(name);
  });

const boundedGroupOf = (group: DataGroup, maxScore: number | null, context: Context): Group => {
  const { name, settings, settingsPath: path = `${context.directory}/data/${name}` } = group;
  const method = readChoice(
    path,
    'score_aggregation',
    settings.score_aggregation ??
      settingsOrEmpty(settings.scoring).aggregation ??
      (name === 'secret' ? 'sum' : 'pass-fail'),
    ['pass-fail', 'sum', 'min'],
  );
  if (method === 'pass-fail' && maxScore === null) {
    throw new AssizeError('problem', `${path}: a pass-fail group needs a \`max_score\` that is a number. Add one.`);
  }
  const needs = needsOf(group, context);
  const folders = group.children.filter((child) => typeof child !== 'string');
  const hasGroups =
    folders.some(({ settingsPath }) => settingsPath !== undefined) ||
    (context.isDraft && name === 'secret' && folders.length === group.children.length);
  const parts = hasGroups ? group.children : testsUnder(group);
  const stated = parts.map((part) => (typeof part === 'string' ? undefined : statedMaxOf(part)));
  // The children with no `max_score` share the points that the others leave.
  const statedSum = stated.reduce<number>((sum, max) => sum + (max ?? 0), 0);
  const left = Math.max(0, (maxScore ?? 0) - statedSum);
  const share =
    maxScore === null || method !== 'sum'
      ? maxScore
      : left / Math.max(1, stated.filter((max) => max === undefined).length);
  const children = parts.map((part, index) => {
    if (typeof part === 'string') {
      return part;
    }
    if (maxScore !== null && (stated[index] ?? (context.isDraft ? 0 : null)) === null) {
      throw new AssizeError(
        'problem',
        `${part.settingsPath ?? `${context.directory}/data/${part.name}`}: the group needs a \`max_score\` that is a number, since ${name} has one. Add it to test_group.yaml.`,
      );
    }
    return boundedGroupOf(part, stated[index] === undefined ? share : stated[index], context);
  });
  context.earlier.add(name);
  const bounded = children.flatMap((child) => (typeof child !== 'string' && child.points > 0 ? [child.points] : []));
  const points = maxScore ?? (bounded.length === children.length ? aggregateScores(method, bounded) : 0);
  const aggregation = { method, stops: method !== 'sum', acceptScore: share, minScore: 0, maxScore };
  return { ...gradedGroup(name, children, points, aggregation), needs };
};

/** The score is that of `secret`. Samples are run, but count only for a group that needs them. */
export const boundedRootOf = (root: DataGroup, directory: string, isDraft: boolean): Group => {
  const topGroup = (name: string): DataGroup =>
    root.children.find((child): child is DataGroup => typeof child !== 'string' && child.name === name) ?? {
      name,
      settingsPath: undefined,
      settings: {},
      children: [],
    };
  const max = statedMaxOf(topGroup('secret'));
  const secret = boundedGroupOf(topGroup('secret'), max === undefined ? 100 : max, {
    directory,
    isDraft,
    earlier: new Set(['sample']),
  });
  const isNeeded = allGroups([secret]).some(({ needs }) => needs.includes('sample'));
  const sample = gradedGroup('sample', testsUnder(topGroup('sample')), 0, { stops: isNeeded });
  return gradedGroup('', [sample, secret], secret.points, { method: 'last', stops: false, maxScore: null });
};
