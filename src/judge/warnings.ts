import type { RunnerInfo } from '../sandbox/protocol.js';
import { formatSize } from '../support/units.js';

/** The system and the judge need memory too. */
const SPARE_MEMORY_FACTOR = 1.25;

/** What a user should know about this machine before trusting a verdict under this memory limit. */
export const machineWarnings = (machine: RunnerInfo, memoryBytes: number): string[] => {
  const { isolation, reason, maxStackBytes } = machine;
  const warnings: string[] = [];
  if (isolation === 'none') {
    warnings.push(
      `Programs run with no isolation (${reason}), so judge only code that you trust. \`assize doctor\` says how to get it.`,
    );
  }
  if (machine.memoryBytes < SPARE_MEMORY_FACTOR * memoryBytes) {
    const short = `This machine has ${formatSize(machine.memoryBytes)} of memory, too little for a limit of ${formatSize(memoryBytes)}.`;
    warnings.push(`${short} A program that nears the limit may get JE. Lower the limit, or use a larger machine.`);
  } else if (maxStackBytes < memoryBytes) {
    const clamped = `The stack is clamped to ${formatSize(maxStackBytes)} by this shell's hard limit, so deep recursion may crash.`;
    warnings.push(`${clamped} Raise it with \`ulimit -Hs unlimited\`, or in /etc/security/limits.conf.`);
  }
  return warnings;
};
