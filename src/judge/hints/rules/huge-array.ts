import { formatSize } from '../../../support/units.js';
import { arrayBytes } from '../array-sizes.js';
import type { HintRule, ProgramFacts } from '../rule.js';

const TOO_LARGE_TO_COMPILE =
  /relocation truncated to fit|relocation \w{1,30} out of range|failed to convert GOTPCREL|size of (?:array|variable) .{0,100}(?:is too large|exceeds maximum)|array is too large|Data element too large|symbol too large|too much data|too big for the (?:current|target) architecture/;

export const hasHugeArrays = (program: ProgramFacts): boolean =>
  arrayBytes(program) > program.problem.limits.memoryBytes;

export const hugeArray: HintRule = {
  id: 'huge-array',
  verdicts: ['CE', 'MLE', 'RTE'],
  inProgram: (program, verdict) => {
    if (verdict !== 'CE') {
      return verdict === 'MLE' && hasHugeArrays(program);
    }
    // An array with initial values is written out whole, which passes the compiler's limit on files.
    const { compileOutput } = program;
    return (
      TOO_LARGE_TO_COMPILE.test(compileOutput) || (compileOutput.includes('File size limit') && hasHugeArrays(program))
    );
  },
  // Only the part of an array that is used counts as memory, so other crashes have other causes.
  inRun: ({ ending }, program) => ending?.signal === 'SIGSEGV' && hasHugeArrays(program),
  message: (program) => {
    const size = hasHugeArrays(program) ? `take about ${formatSize(arrayBytes(program))}` : 'are too large';
    return `The program's arrays ${size}, and the memory limit is ${formatSize(program.problem.limits.memoryBytes)}. Make each array only as large as the problem's constraints need, or find a method that stores less.`;
  },
};
