// BAPCtools makes data/ from generators/generators.yaml, and data/ is often not committed. This finds what is missing.

import { join, relative } from 'node:path';
import { AssizeError } from '../../support/errors.js';
import { isFile, isFolder, listFolder } from '../../support/files.js';
import { groupBy } from '../../support/group-by.js';
import { counted } from '../../support/units.js';
import { findFile, hasAnyKey } from '../marks.js';
import type { Metadata } from './metadata.js';
import { isSettings, type Settings, settingsOrEmpty } from './settings.js';
import { readSettings } from './settings-file.js';

/** An entry that makes tests. */
interface TestRule {
  key: string;
  count: number;
}

interface GroupRule {
  key: string;
  tests: TestRule[];
  /** The tests of other groups that are linked into this one. */
  included: TestRule[];
  groups: GroupRule[];
  hasSettings: boolean;
}

const SETTINGS_FILES = ['test_group.yaml', 'testdata.yaml'];
const TEST_KEYS = ['generate', 'copy', 'count', 'input', 'in', 'ans', 'in.statement', 'in.download', 'interaction'];

/** `count` is a number, a list of numbers, or a range like `3..=7`. */
const countOf = ({ count = 1 }: Settings): number => {
  if (Array.isArray(count)) {
    return count.length;
  }
  const [, first, last] = /^(-?\d+)\.\.=(-?\d+)$/.exec(String(count)) ?? [];
  return (first === undefined ? Number(count) : Number(last) - Number(first) + 1) || 1;
};

const testsUnder = ({ tests, included, groups }: GroupRule): TestRule[] => [
  ...tests,
  ...included,
  ...groups.flatMap(testsUnder),
];

/** `known` has the tests of each key so far, which is how `include` names them. */
const readGroupRule = (key: string, group: Settings, known: Map<string, TestRule[]>): GroupRule => {
  const included = [group.include ?? []].flat().flatMap((name) => known.get(String(name)) ?? []);
  const rule: GroupRule = {
    key,
    tests: [],
    included: [...new Set(included)],
    groups: [],
    hasSettings: SETTINGS_FILES.some((name) => Object.keys(settingsOrEmpty(group[name])).length > 0),
  };
  for (const [name, entry] of [group.data].flat().flatMap((entries) => Object.entries(settingsOrEmpty(entries)))) {
    if (isSettings(entry) && !hasAnyKey(entry, ...TEST_KEYS)) {
      const inner = readGroupRule(name, entry, known);
      rule.groups.push(inner);
      known.set(name, testsUnder(inner));
    } else {
      const test = { key: name, count: countOf(settingsOrEmpty(entry)) };
      rule.tests.push(test);
      known.set(name, [test]);
    }
  }
  return rule;
};

/**
 * The keys that a file's name may come from, the likeliest first. A list puts a number before the key, and `count` one after it. The numbers
 * are not compared, since they differ between versions of BAPCtools.
 */
const keysOf = (name: string): string[] =>
  [name, name.replace(/-\d+$/, ''), name.replace(/--\d+$/, '')].flatMap((stem) => [
    stem,
    stem.replace(/^\d+(-|$)/, ''),
  ]);

/** A sample may have no input, but only files for the statement. */
const testNamesIn = (folder: string, isSample: boolean): string[] => {
  const ending = isSample ? /\.(in|interaction|in\.statement)$/ : /\.in$/;
  const files = listFolder(folder).filter((name) => ending.test(name) && isFile(join(folder, name)));
  return [...new Set(files.map((name) => name.replace(ending, '')))];
};

interface Missing {
  /** Paths from data/, with keys in place of the names that would be made of them. */
  tests: { path: string; count: number }[];
  /** The folders that lack their settings, or links to the tests of other groups. */
  incomplete: string[];
}

/** By key, how many tests of the rules are not among `stored`. */
const countMissing = (rules: readonly TestRule[], stored: readonly string[]): [string, number][] => {
  const wanted = new Map<string, number>();
  for (const { key, count } of rules) {
    wanted.set(key, (wanted.get(key) ?? 0) + count);
  }
  for (const name of stored) {
    const key = keysOf(name).find((other) => wanted.get(other));
    if (key !== undefined) {
      wanted.set(key, (wanted.get(key) ?? 0) - 1);
    }
  }
  return [...wanted].filter(([, count]) => count > 0);
};

/** `names` are those of the group's folder and of the folders above it, up to data/. */
const findMissing = (data: string, names: readonly string[], rule: GroupRule, missing: Missing): void => {
  const folder = join(data, ...names);
  const stored = testNamesIn(folder, names[0] === 'sample');
  missing.tests.push(...countMissing(rule.tests, stored).map(([key, count]) => ({ path: join(...names, key), count })));
  const lacksSettings = rule.hasSettings && findFile(folder, ...SETTINGS_FILES) === undefined;
  if (lacksSettings || countMissing([...rule.tests, ...rule.included], stored).length > 0) {
    missing.incomplete.push(join('data', ...names));
  }
  const folders = listFolder(folder).filter((name) => isFolder(join(folder, name)));
  for (const [key, groups] of groupBy(rule.groups, (group) => group.key)) {
    const matching = folders.includes(key) ? [key] : folders.filter((name) => name.replace(/^\d+(-|$)/, '') === key);
    for (const [index, group] of groups.entries()) {
      findMissing(data, [...names, matching[index] ?? (key || String(index + 1))], group, missing);
    }
  }
};

/** Throws if generators.yaml lists samples or secret tests that are not in data/. */
export const requireGeneratedTests = ({ directory, warnings }: Metadata): void => {
  const path = findFile(directory, 'generators/generators.yaml', 'generators/generators.yml');
  if (path === undefined) {
    return;
  }
  const name = relative(directory, path);
  let root: GroupRule;
  try {
    root = readGroupRule('', readSettings(path).verbatim, new Map());
  } catch (error) {
    if (!(error instanceof AssizeError)) {
      throw error;
    }
    warnings.pushSerious(`The tests that BAPCtools makes from ${name} may not all be in data/: ${error.message}`);
    return;
  }
  const missing: Missing = { tests: [], incomplete: [] };
  const groups = root.groups.filter(({ key }) => key === 'sample' || key === 'secret');
  findMissing(join(directory, 'data'), [], { ...root, tests: [], groups }, missing);
  const cure = "Assize does not run generators: run BAPCtools's `bt generate` in the package first.";
  const [first] = missing.tests;
  if (first !== undefined) {
    const total = missing.tests.reduce((sum, { count }) => sum + count, 0);
    throw new AssizeError(
      'problem',
      `${path} lists ${counted(total, 'test')} that data/ lacks, starting with ${first.path}. ${cure} To judge on only the tests that are there, remove ${name}.`,
    );
  }
  warnings.pushSerious(
    ...missing.incomplete.map((folder) => `${folder} lacks settings or included tests that ${name} gives it. ${cure}`),
  );
};
