// How a program ended, in plain words.
import type { HintRule } from '../rule.js';

export const invalidMemoryAccess: HintRule = {
  id: 'invalid-memory-access',
  verdicts: ['RTE'],
  isFallback: true,
  inRun: ({ ending, stderr }) =>
    ending?.signal === 'SIGSEGV' ||
    ending?.signal === 'SIGBUS' ||
    /Runtime error 216 |EAccessViolation|nil pointer dereference|stack smashing|double free|free\(\): |malloc\(\): |corrupted (?:size|top)|munmap_chunk/.test(
      stderr,
    ),
  message: () =>
    'The program used memory that is not its own (a segmentation fault). Look for an index outside its array, an array that is too small, a pointer that is null, freed or never set, or recursion that never ends.',
};

export const divisionByZero: HintRule = {
  id: 'division-by-zero',
  verdicts: ['RTE'],
  inRun: ({ ending, stderr }) =>
    ending?.signal === 'SIGFPE' ||
    /ZeroDivisionError|\/ by zero|divide by zero|divisor of zero|Division by zero|DivideByZero|Runtime error 20[08] /.test(
      stderr,
    ),
  message: () =>
    'The program made a division by zero, with `/` or with `%`. Find the divisor that can be 0, and deal with that case before you divide.',
};

export const aborted: HintRule = {
  id: 'aborted',
  verdicts: ['RTE'],
  isFallback: true,
  inRun: ({ ending }, { syntax }) => ending?.signal === 'SIGABRT' && (syntax === 'c' || syntax === 'cpp'),
  message: () =>
    'The program aborted: an `assert` failed, an exception was thrown and not caught, or it called `abort()`. Check each assertion, and calls that can throw, such as `stoi` and `substr`.',
};

export const illegalInstruction: HintRule = {
  id: 'illegal-instruction',
  verdicts: ['RTE'],
  isFallback: true,
  inRun: ({ ending }) => ending?.signal === 'SIGILL' || ending?.signal === 'SIGTRAP',
  message: ({ code }) =>
    /#pragma GCC target/.test(code)
      ? 'The program ran an illegal instruction. Remove `#pragma GCC target`, which may ask for instructions that this processor lacks.'
      : 'The program ran an illegal instruction, which the compiler puts where code must never go. Look for a function with no `return`, a division by zero, or a null pointer.',
};

export const otherSignal: HintRule = {
  id: 'signal',
  verdicts: ['RTE'],
  isFallback: true,
  inRun: ({ ending }) => ending?.signal !== undefined && ending.exceeded === undefined,
  message: () =>
    'The program was stopped by a signal, which counts as a crash whatever it printed. Remove calls such as `kill`, `raise`, `abort` and `alarm`, and let it end by itself.',
};

export const sleeping: HintRule = {
  id: 'sleeping',
  verdicts: ['TLE'],
  isFallback: true,
  inRun: ({ ending }, { code }) => ending?.exceeded === 'wall' && /sleep|\bdelay\b|setInterval|setTimeout/i.test(code),
  message: () =>
    'The program spent its time asleep. Remove each pause, such as `sleep`: nobody is watching the screen.',
};

export const exitCode: HintRule = {
  id: 'exit-code',
  verdicts: ['RTE'],
  isFallback: true,
  inRun: ({ ending, stderr }) =>
    ending !== undefined &&
    ending.exceeded === undefined &&
    ending.signal === undefined &&
    ending.exitCode !== 0 &&
    stderr === '',
  message: () =>
    'The program ended with an exit code other than 0, which counts as a crash whatever it printed. Print the answer, and end with `return 0` from main or with `exit(0)`.',
};

export const endlessOutput: HintRule = {
  id: 'endless-output',
  verdicts: ['OLE'],
  isFallback: true,
  inRun: ({ ending }) => ending?.exceeded === 'stdout' || ending?.exceeded === 'stderr',
  message: () =>
    'The program printed far too much. Look for a loop that prints and never ends, such as one that does not stop at the end of the input, and remove debugging output.',
};
