import type { Group } from '../../model/groups.js';
import { WHOLE_GROUP } from '../../model/groups.js';
import type { TestCase } from '../../model/test-plan.js';
import { pointsOutOf, shareOutOf } from '../../programs/protocols/testlib.js';
import { printableLine } from '../../support/text.js';
import { type Manifest, quoted } from './manifest.js';
import type { PolygonTest } from './plan.js';
import { all, type Element, first } from './xml.js';

export interface PolygonScoring {
  groups: Group[];
  hasPoints: boolean;
  /** How the checker's points are read on an input that is not a test. */
  defaultCheckerArgs: readonly string[] | undefined;
  placeOf(test: PolygonTest): Pick<TestCase, 'groups' | 'points' | 'checkerArgs'>;
}

const sumOf = (tests: readonly PolygonTest[]): number =>
  Number(tests.reduce((sum, { points = 0 }) => sum + points, 0).toPrecision(12));

const readGroup = (manifest: Manifest, name: string, element: Element | undefined, tests: PolygonTest[]): Group => {
  const { points, 'points-policy': policy = 'each-test' } = element?.attributes ?? {};
  if (policy !== 'each-test' && policy !== 'complete-group') {
    throw manifest.refusal(`the points policy ${quoted(policy)}`);
  }
  const stated = points === undefined ? 0 : manifest.number(points, `the points of the group ${quoted(name)}`);
  const needs = all(element, 'dependencies/dependency').map(({ attributes }) => printableLine(attributes.group ?? ''));
  return {
    name,
    points: tests.length === 0 ? 0 : policy === 'each-test' ? sumOf(tests) || stated : stated || sumOf(tests),
    needs: needs.filter((need) => need !== name),
    scoring: policy === 'each-test' ? 'each' : 'all',
  };
};

/** Each group after those that it needs. */
const inOrderOfNeed = (manifest: Manifest, groups: ReadonlyMap<string, Group>): Group[] => {
  const ordered = new Set<Group>();
  const begun = new Set<Group>();
  const visit = (group: Group): void => {
    if (ordered.has(group)) {
      return;
    }
    if (begun.has(group)) {
      throw manifest.error(`has a circle of dependencies through the group ${quoted(group.name)}. Remove one.`);
    }
    begun.add(group);
    for (const need of group.needs) {
      const needed = groups.get(need);
      if (needed === undefined) {
        throw manifest.error(`makes the group ${quoted(group.name)} depend on ${quoted(need)}, which is not a group.`);
      }
      visit(needed);
    }
    ordered.add(group);
  };
  groups.forEach(visit);
  return [...ordered];
};

const MAX_GROUPS = 1000;

export const readScoring = (manifest: Manifest, testset: Element, tests: readonly PolygonTest[]): PolygonScoring => {
  const elements = new Map(
    all(testset, 'groups/group').map((element) => [printableLine(element.attributes.name ?? ''), element]),
  );
  const loose = tests.some(({ group }) => group !== undefined) ? 'ungrouped' : WHOLE_GROUP.name;
  const homeOf = ({ group }: PolygonTest): string => printableLine(group ?? loose);
  const names = [...new Set([...tests.map(homeOf), ...elements.keys()])];
  if (names.length > MAX_GROUPS) {
    throw manifest.error(`has ${names.length} groups, and the limit is ${MAX_GROUPS}. Merge some.`);
  }
  const members = new Map(names.map((name) => [name, tests.filter((test) => homeOf(test) === name)]));
  const groups = new Map(
    names.map((name) => [name, readGroup(manifest, name, elements.get(name), members.get(name)!)]),
  );
  const isPercent = first(manifest.root, 'judging')?.attributes['treat-points-from-checker-as-percent'] === 'true';
  const defaultCheckerArgs = isPercent ? shareOutOf(100) : undefined;
  // Groups with no points only sort the tests for their authors.
  if ([...groups.values()].every(({ points }) => points === 0)) {
    const place = { groups: [WHOLE_GROUP.name], ...(defaultCheckerArgs && { checkerArgs: defaultCheckerArgs }) };
    return { groups: [WHOLE_GROUP], hasPoints: false, defaultCheckerArgs, placeOf: () => place };
  }
  const needed = new Set([...groups.values()].flatMap(({ needs }) => needs));
  const withTestPoints = new Set(names.filter((name) => sumOf(members.get(name)!) > 0));
  return {
    groups: inOrderOfNeed(manifest, groups).filter(({ name }) => members.get(name)!.length > 0 || needed.has(name)),
    hasPoints: true,
    defaultCheckerArgs,
    placeOf: (test) => {
      const group = groups.get(homeOf(test))!;
      const points = withTestPoints.has(group.name) ? (test.points ?? 0) : undefined;
      // A whole group's points may all be written on one of its tests, so there the checker scores the group.
      const absolute =
        group.scoring === 'all'
          ? shareOutOf(group.points)
          : pointsOutOf(points ?? group.points / members.get(group.name)!.length);
      return {
        groups: [group.name],
        ...(points !== undefined && { points }),
        checkerArgs: defaultCheckerArgs ?? absolute,
      };
    },
  };
};
