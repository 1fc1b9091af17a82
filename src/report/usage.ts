import type { JudgeResult, TestResult } from '../model/result.js';
import { formatDuration, formatSize, KIB } from '../support/units.js';

type Usage = Pick<TestResult, 'cpuMs' | 'memoryKiB'>;

/** The most time and the most memory of any test that ran. */
export const peakUsageOf = (tests: readonly TestResult[]): Usage => {
  const ran = tests.filter(({ verdict }) => verdict !== 'SKIPPED');
  const most = (field: keyof Usage): number => ran.reduce((peak, test) => Math.max(peak, test[field]), 0);
  return { cpuMs: most('cpuMs'), memoryKiB: most('memoryKiB') };
};

/** As in "2 ms of 1 s, 2 MB of 64 MB". */
export const describeUsage = ({ cpuMs, memoryKiB }: Usage, limits: JudgeResult['limits']): string =>
  `${formatDuration(cpuMs)} of ${formatDuration(limits.timeMs)}, ` +
  `${formatSize(memoryKiB * KIB)} of ${formatSize(limits.memoryKiB * KIB)}`;
