import { KIB } from '../../../support/units.js';
import { recursiveFunctions } from '../recursive-functions.js';
import type { FailedRun, HintRule, ProgramFacts } from '../rule.js';
import { hasHugeArrays } from './huge-array.js';

const OVERFLOWED =
  /RecursionError|StackOverflow|Maximum call stack size|stack overflow|overflowed its stack|SystemStackError|Runtime error 202 /;

const filledStack = ({ ending }: FailedRun, program: ProgramFacts): boolean =>
  (ending?.stackKiB ?? 0) * KIB > program.problem.limits.memoryBytes / 2 && !hasHugeArrays(program);

const CURE =
  'Check that the recursion has a base case and always reaches it. If it is meant to go this deep, use a loop in its place.';

export const stackOverflow: HintRule = {
  id: 'stack-overflow',
  verdicts: ['RTE', 'MLE', 'WA'],
  inRun: (run, program) =>
    OVERFLOWED.test(run.stderr) ||
    ((run.verdict === 'MLE' || run.ending?.signal === 'SIGSEGV') && filledStack(run, program)),
  message: ({ syntax, code }) =>
    syntax === 'py' && !code.includes('setrecursionlimit')
      ? "The recursion went deeper than Python's limit of about 1000 calls (a stack overflow). Check that it has a base case and always reaches it. If it is meant to go this deep, start the program with `import sys` and `sys.setrecursionlimit(10**6)`."
      : `The program had a stack overflow: its recursion went too deep. ${CURE}`,
};

/** A recursion that divides its argument, as a gcd or a binary search does, stays shallow. */
const deepFunction = (program: ProgramFacts): string | undefined =>
  recursiveFunctions(program).find(
    ({ name, body }) => !new RegExp(`\\b${name} ?\\([^()]{0,80}(?:[%/]|>>|mid)`).test(body),
  )?.name;

export const deepRecursion: HintRule = {
  id: 'deep-recursion',
  verdicts: ['MLE'],
  isFallback: true,
  inRun: ({ stderr }, program) => {
    // The runner measures the stack of the other languages. Python stops long before the limit unless it is told not to.
    const isUnmeasured =
      program.syntax === 'py'
        ? program.code.includes('setrecursionlimit')
        : !['c', 'cpp', 'pas', 'rs'].includes(program.syntax);
    // A runtime that says it is out of memory has filled its heap.
    return isUnmeasured && stderr === '' && deepFunction(program) !== undefined;
  },
  message: (program) =>
    `The memory may have gone to a stack overflow: \`${deepFunction(program)}\` calls itself, and each call takes memory until it returns. ${CURE}`,
};

const BRANCH = /\b(?:if|for|while|switch|when|exit|throw)\b|[?|]|&&/;

const functionWithNoBaseCase = (program: ProgramFacts): string | undefined =>
  recursiveFunctions(program).find(({ body, isOverloaded }) => !isOverloaded && !BRANCH.test(body))?.name;

/** An optimising compiler turns such a recursion into an endless loop, so that no stack fills. */
export const noBaseCase: HintRule = {
  id: 'no-base-case',
  verdicts: ['TLE'],
  inProgram: (program) => ['c', 'cpp'].includes(program.syntax) && functionWithNoBaseCase(program) !== undefined,
  message: (program) =>
    `The recursion never ends: \`${functionWithNoBaseCase(program)}\` always calls itself. Give it a base case: an \`if\` that returns with no further call.`,
};
