import { join, relative } from 'node:path';
import type { Group, ScoreSettings } from '../../model/groups.js';
import { aggregationOf, testsUnder, WHOLE_GROUP } from '../../model/groups.js';
import type { ProblemSpec } from '../../model/problem.js';
import { AssizeError } from '../../support/errors.js';
import { type DataGroup, gradedGroup } from './data-group.js';
import { BOUNDED_KEYS, boundedRootOf } from './scoring-bounded.js';
import { LEGACY_KEYS, legacyGroupOf } from './scoring-legacy.js';
import { readChoice, readNumber, type Settings, settingsOrEmpty, wordsOf } from './settings.js';
import { isLegacyVersion, type KattisVersion } from './version.js';

interface Context {
  version: KattisVersion;
  /** problem.yaml, as parsed. */
  metadata: Settings;
  directory: string;
}

/** The group, and all those below it. */
const groupsUnder = (group: DataGroup): DataGroup[] => [
  group,
  ...group.children.flatMap((child) => (typeof child === 'string' ? [] : groupsUnder(child))),
];

const usesAnyKey = (root: DataGroup, keys: readonly string[]): boolean =>
  groupsUnder(root).some(({ settings }) => keys.some((key) => key in settings));

const readGroupTree = (
  root: DataGroup,
  { version, metadata, directory }: Context,
): { rules: ScoreSettings['scoreType']; root: Group } => {
  if (!wordsOf(metadata.type).includes('scoring')) {
    return { rules: 'pass-fail', root: gradedGroup(WHOLE_GROUP.name, testsUnder(root), WHOLE_GROUP.points) };
  }
  const path = join(directory, 'problem.yaml');
  const objective = settingsOrEmpty(metadata.grading).objective ?? settingsOrEmpty(metadata.scoring).objective ?? 'max';
  if (readChoice(path, 'objective', objective, ['min', 'max']) === 'min') {
    throw new AssizeError(
      'problem',
      `${path} asks for the lowest score (\`objective: min\`), which Assize does not support. Make the validator give higher scores to better answers.`,
    );
  }
  const isDraft = version === '2023-07-draft';
  // Many draft packages were written while the tools still scored them the old way.
  return isLegacyVersion(version) || (isDraft && usesAnyKey(root, LEGACY_KEYS) && !usesAnyKey(root, BOUNDED_KEYS))
    ? {
        rules: 'kattis-legacy',
        root: legacyGroupOf(root, isDraft ? undefined : wordsOf(metadata.validation).includes('score')),
      }
    : { rules: 'kattis-bounded', root: boundedRootOf(root, directory, isDraft) };
};

/** The scoring keys that each score type does not read. `on_reject` cannot change whether every test passes. */
const IGNORED_KEYS: Partial<Record<ScoreSettings['scoreType'], { keys: readonly string[]; reason: string }>> = {
  'pass-fail': {
    keys: [...BOUNDED_KEYS, ...LEGACY_KEYS.filter((key) => key !== 'on_reject')],
    reason: 'problem.yaml does not say "type: scoring"',
  },
  'kattis-legacy': { keys: BOUNDED_KEYS, reason: 'problem.yaml does not say "problem_format_version: 2025-09"' },
  'kattis-bounded': {
    keys: LEGACY_KEYS.filter((key) => key !== 'on_reject'),
    reason: 'it belongs to the legacy version of the format',
  },
};

/** A warning for each scoring key that has no effect under the score type, at the first file that has it. */
export const ignoredScoringKeys = (
  root: DataGroup,
  scoreType: ScoreSettings['scoreType'],
  directory: string,
): string[] => {
  const { keys = [], reason } = IGNORED_KEYS[scoreType] ?? {};
  return keys.flatMap((key) => {
    const path = groupsUnder(root).find(({ settings }) => (settings[key] ?? 'default') !== 'default')?.settingsPath;
    return path === undefined ? [] : `${relative(directory, path)}: the key "${key}" is ignored, since ${reason}.`;
  });
};

/** The groups that a result lists: the subtasks, and the samples if they earn points. */
const groupsToList = (group: Group): Group[] => {
  const { name, children = [] } = group;
  const subgroups = children.filter((child) => typeof child !== 'string');
  if (name === '') {
    const countsSamples = aggregationOf(group).method !== 'last';
    return subgroups
      .filter((child) => child.name !== 'sample' || (countsSamples && child.points > 0))
      .flatMap(groupsToList);
  }
  return name === 'secret' && subgroups.length > 0 && subgroups.length === children.length ? subgroups : [group];
};

const readTimeRules = ({ version, metadata, directory }: Context): Pick<ProblemSpec, 'timeRule' | 'timeMargins'> => {
  const limits = settingsOrEmpty(metadata.limits);
  const multipliers = settingsOrEmpty(limits.time_multipliers);
  const read = (from: Settings, key: string, fallback: number, min = 1): number =>
    readNumber(join(directory, 'problem.yaml'), key, from[key] ?? fallback, min);
  const isLegacy = isLegacyVersion(version);
  const timeMargins = isLegacy
    ? { accepted: read(limits, 'time_multiplier', 5, 0), slow: read(limits, 'time_safety_margin', 2, 0) }
    : { accepted: read(multipliers, 'ac_to_time_limit', 2), slow: read(multipliers, 'time_limit_to_tle', 1.5) };
  const resolutionMs = Math.round(1000 * read(limits, 'time_resolution', 1, 0.001));
  const isStated = limits.time_limit !== undefined && limits.time_limit !== null;
  return {
    timeMargins,
    ...(!isStated && { timeRule: { multiplier: timeMargins.accepted, resolutionMs } }),
  };
};

/** How a package is scored, and how its time limit is found if problem.yaml states none. */
export const scoringOf = (
  root: DataGroup,
  context: Context,
): { parts: ScoreSettings & Pick<ProblemSpec, 'timeRule' | 'timeMargins'>; groupsOf(testName: string): string[] } => {
  const tree = readGroupTree(root, context);
  const listedGroupOf = new Map<string, string[]>();
  for (const group of groupsToList(tree.root)) {
    group.unlisted = false;
    for (const test of testsUnder(group)) {
      listedGroupOf.set(test, [group.name]);
    }
  }
  return {
    parts: { groups: [tree.root], scoreType: tree.rules, ...readTimeRules(context) },
    groupsOf: (testName) => listedGroupOf.get(testName) ?? [],
  };
};
