import { type Grading, type Group, passFailGrading } from '../../model/groups.js';

/** A folder under data/ as a group. `scoringOf` says afterwards which of them results list. */
export const gradedGroup = (
  name: string,
  children: readonly (Group | string)[],
  points: number,
  changes: Partial<Grading> = {},
): Group => {
  const grading = { ...passFailGrading(points), ...changes };
  const scoring = grading.aggregate === 'min' || grading.aggregate === 'pass-fail' ? 'all' : 'each';
  return { name, points, needs: [], scoring, children, grading, unlisted: true };
};
