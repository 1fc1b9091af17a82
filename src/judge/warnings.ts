import type { RunnerInfo } from '../sandbox/protocol.js';
import { formatSize } from '../support/units.js';

/** What a user should know about this machine before trusting a verdict under this memory limit. */
export const machineWarnings = ({ isolation, reason, maxStackBytes }: RunnerInfo, memoryBytes: number): string[] => {
  const warnings: string[] = [];
  if (isolation === 'none') {
    warnings.push(
      `Programs run with no isolation (${reason}), so judge only code that you trust. \`assize doctor\` says how to get it.`,
    );
  }
  if (maxStackBytes < memoryBytes) {
    const clamped = `The stack is clamped to ${formatSize(maxStackBytes)} by this shell's hard limit, so deep recursion may crash.`;
    warnings.push(`${clamped} Raise it with \`ulimit -Hs unlimited\`, or in /etc/security/limits.conf.`);
  }
  return warnings;
};
