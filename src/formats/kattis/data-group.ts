import { type Aggregation, type Group, passFailAggregation } from '../../model/groups.js';
import type { Settings } from './settings.js';

/** A folder under data/, with its tests and folders in judging order. data/ itself is the root. */
export interface DataGroup {
  /** Its path from data/, like `secret/group1`. Empty for the root. */
  name: string;
  /** Its testdata.yaml or test_group.yaml, if it has one. */
  settingsPath: string | undefined;
  /** What that file holds, with nothing inherited. */
  settings: Settings;
  /** A string is a test's name, like `secret/group1/01`. */
  children: readonly (DataGroup | string)[];
}

/** The scoring group for a folder under data/. It is pass-fail but for `changes`, and unlisted until `scoringOf` lists it. */
export const gradedGroup = (
  name: string,
  children: readonly (Group | string)[],
  points: number,
  changes: Partial<Aggregation> = {},
): Group => {
  const aggregation = { ...passFailAggregation(points), ...changes };
  const scoring = aggregation.method === 'min' || aggregation.method === 'pass-fail' ? 'all' : 'each';
  return { name, points, needs: [], scoring, children, aggregation, unlisted: true };
};
