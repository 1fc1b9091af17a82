// The data/ folder of an exported package: the tests, in groups that give the same scores as the problem's own.

import { readTestFile } from '../../formats/stored-tests.js';
import type { Group } from '../../model/groups.js';
import type { ProblemSpec } from '../../model/problem.js';
import type { TestCase } from '../../model/test-plan.js';
import { cannotExport, numberedName, type PackageFile, type PackageVersion, yamlFile } from './package-file.js';

/** A folder under data/, with its settings and the tests that lie directly in it. */
interface Folder {
  path: string;
  settings: Record<string, unknown>;
  tests: readonly TestCase[];
}

export const isPassFail = ({ groups }: ProblemSpec): boolean =>
  groups.length === 1 && groups.every(({ scoring, points }) => scoring === 'all' && points === 100);

const totalOf = (groups: readonly Group[]): number => groups.reduce((sum, { points }) => sum + points, 0);

const testsIn = (tests: readonly TestCase[], groups: readonly Group[]): TestCase[] =>
  tests.filter((test) => groups.some(({ name }) => test.groups.includes(name)));

const secretOrAll = (tests: readonly TestCase[]): readonly TestCase[] =>
  tests.some(({ sample }) => !sample) ? tests.filter(({ sample }) => !sample) : tests;

/** Samples count in an all-or-nothing group, but earn no points in a group that is scored test by test. */
const scoredTests = (tests: readonly TestCase[], group: Group): readonly TestCase[] =>
  group.scoring === 'all' ? testsIn(tests, [group]) : secretOrAll(testsIn(tests, [group]));

/** The groups that `group` needs, directly or not. A group needs only earlier ones, so one backward pass finds all. */
const neededBy = (groups: readonly Group[], group: Group): Group[] => {
  const names = new Set(group.needs);
  for (const other of groups.toReversed()) {
    for (const name of names.has(other.name) ? other.needs : []) {
      names.add(name);
    }
  }
  return groups.filter(({ name }) => names.has(name));
};

const pathOf = (groups: readonly Group[], group: Group): string =>
  `secret/${numberedName(groups.indexOf(group), groups.length + 1, group.name)}`;

const ungroupedFolders = (
  groups: readonly Group[],
  tests: readonly TestCase[],
  settings: Folder['settings'],
): Folder[] => {
  const ungroupedTests = tests.filter((test) => test.groups.length === 0 && !test.sample);
  const path = `secret/${numberedName(groups.length, groups.length + 1, 'ungrouped')}`;
  return ungroupedTests.length === 0 ? [] : [{ path, settings, tests: ungroupedTests }];
};

const currentFormatGroups = (groups: readonly Group[], tests: readonly TestCase[]): Folder[] => {
  const unscored = { max_score: 0, score_aggregation: 'pass-fail' };
  // Only a pass-fail group can be required, so a group that is scored test by test gets a pass-fail copy.
  const passFailPathOf = (group: Group): string => pathOf(groups, group) + (group.scoring === 'each' ? '-whole' : '');
  const folders = groups.flatMap((group): Folder[] => {
    if (!Number.isInteger(group.points)) {
      cannotExport(`the ${group.points} points of the group "${group.name}"`, 'Make them whole, or export as legacy.');
    }
    const needed = neededBy(groups, group).map(passFailPathOf);
    const settings = {
      max_score: group.points,
      score_aggregation: group.scoring === 'all' ? 'pass-fail' : 'sum',
      ...(needed.length > 0 && { require_pass: needed }),
    };
    const needsCopy = group.scoring === 'each' && groups.some(({ needs }) => needs.includes(group.name));
    return [
      { path: pathOf(groups, group), settings, tests: scoredTests(tests, group) },
      ...(needsCopy ? [{ path: passFailPathOf(group), settings: unscored, tests: testsIn(tests, [group]) }] : []),
    ];
  });
  const settings = { max_score: totalOf(groups), score_aggregation: 'sum' };
  return [{ path: 'secret', settings, tests: [] }, ...folders, ...ungroupedFolders(groups, tests, unscored)];
};

/** In the legacy format a folder inherits its parent's settings, so each folder states them all. */
const legacySettings = (onReject: string, flags: string, points: number): Folder['settings'] => ({
  on_reject: onReject,
  grader_flags: flags,
  accept_score: points,
  range: `0 ${points}`,
});

/** The legacy format has no dependencies between groups, so a group also holds the tests of those that it needs. */
const legacyGroup = (groups: readonly Group[], tests: readonly TestCase[], group: Group): Folder[] => {
  const path = pathOf(groups, group);
  const needed = neededBy(groups, group);
  if (group.scoring === 'all') {
    return [
      { path, settings: legacySettings('break', 'min', group.points), tests: testsIn(tests, [...needed, group]) },
    ];
  }
  const own = {
    settings: legacySettings('continue', 'avg accept_if_any_accepted', group.points),
    tests: scoredTests(tests, group),
  };
  return needed.length === 0
    ? [{ path, ...own }]
    : [
        { path, settings: legacySettings('break', 'sum', group.points), tests: [] },
        { path: `${path}/1-needed`, settings: legacySettings('break', 'min', 0), tests: testsIn(tests, needed) },
        { path: `${path}/2-own`, ...own },
      ];
};

const legacyGroups = (groups: readonly Group[], tests: readonly TestCase[]): Folder[] => [
  { path: '.', settings: legacySettings('continue', 'ignore_sample', totalOf(groups)), tests: [] },
  { path: 'secret', settings: legacySettings('continue', 'sum accept_if_any_accepted', totalOf(groups)), tests: [] },
  ...groups.flatMap((group) => legacyGroup(groups, tests, group)),
  ...ungroupedFolders(groups, tests, legacySettings('break', 'min', 0)),
];

const planFolders = (problem: ProblemSpec, tests: readonly TestCase[], version: PackageVersion): Folder[] => {
  const sample = { path: 'sample', settings: {}, tests: tests.filter((test) => test.sample) };
  if (isPassFail(problem)) {
    return [sample, { path: 'secret', settings: {}, tests: secretOrAll(tests) }];
  }
  const empty = problem.groups.find((group) => testsIn(tests, [group]).length === 0);
  if (empty !== undefined) {
    cannotExport(`the group "${empty.name}", which has no tests`, 'Add a test to it, or remove it.');
  }
  return version === 'legacy'
    ? [{ ...sample, settings: legacySettings('break', 'min', 0) }, ...legacyGroups(problem.groups, tests)]
    : [sample, ...currentFormatGroups(problem.groups, tests)];
};

const readWithFinalNewline = (path: string): Buffer => {
  const bytes = readTestFile(path);
  return bytes.length === 0 || bytes.at(-1) === 0x0a ? bytes : Buffer.concat([bytes, Buffer.from('\n')]);
};

/** `flags` are the default validator's. A test that lies in several folders is stored once and linked to. */
export const dataFiles = (
  problem: ProblemSpec,
  tests: readonly TestCase[],
  version: PackageVersion,
  flags: readonly string[],
): PackageFile[] => {
  const readAnswer = flags.includes('space_change_sensitive') ? readTestFile : readWithFinalNewline;
  const names = new Map(tests.map((test, index) => [test, numberedName(index, tests.length, test.name)]));
  const storedStems = new Map<TestCase, string>();
  const filesOfTest = (folder: string, test: TestCase): PackageFile[] => {
    const stem = `data/${folder}/${names.get(test)}`;
    const storedStem = storedStems.get(test);
    storedStems.set(test, storedStem ?? stem);
    return storedStem === undefined
      ? [
          { path: `${stem}.in`, read: () => readWithFinalNewline(test.inputPath) },
          { path: `${stem}.ans`, read: () => readAnswer(test.answerPath) },
        ]
      : ['.in', '.ans'].map((extension) => ({ path: stem + extension, linkTo: storedStem + extension }));
  };
  const shared = version === 'legacy' || flags.length === 0 ? {} : { output_validator_args: flags };
  return planFolders(problem, tests, version)
    .filter((folder) => folder.path !== 'sample' || folder.tests.length > 0)
    .flatMap((folder) => {
      const settings = { ...folder.settings, ...shared };
      const file = `data/${folder.path}/${version === 'legacy' ? 'testdata' : 'test_group'}.yaml`;
      return [
        ...(Object.keys(settings).length > 0 ? [yamlFile(file, settings)] : []),
        ...folder.tests.flatMap((test) => filesOfTest(folder.path, test)),
      ];
    });
};
