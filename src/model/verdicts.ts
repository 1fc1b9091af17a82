import type { TestResult } from './result.js';

export const isFailure = ({ verdict }: Pick<TestResult, 'verdict'>): boolean =>
  verdict !== 'AC' && verdict !== 'SKIPPED';

/** Points are shown and summed to four places, so that thirds add up. */
export const roundPoints = (points: number): number => Math.round(points * 1e4) / 1e4;
