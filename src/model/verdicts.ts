import type { TestResult, Verdict } from './result.js';

export const isFailure = <Result extends Pick<TestResult, 'verdict'>>(
  result: Result,
): result is Result & { verdict: Exclude<Verdict, 'AC'> } => result.verdict !== 'AC' && result.verdict !== 'SKIPPED';

/** Points are shown and summed to four places, so that thirds add up. */
export const roundPoints = (points: number): number => Math.round(points * 1e4) / 1e4;
