import { KIB } from '../../../support/units.js';
import type { FailedRun, HintRule, ProgramFacts } from '../rule.js';
import { matchesIn } from '../search-source.js';
import type { BySyntax } from '../source-code.js';
import { hasHugeArrays } from './huge-array.js';

const OVERFLOWED =
  /RecursionError|StackOverflow|Maximum call stack size|stack overflow|overflowed its stack|SystemStackError|Runtime error 202 /;

const filledStack = ({ ending }: FailedRun, program: ProgramFacts): boolean =>
  (ending?.stackKiB ?? 0) * KIB > program.problem.limits.memoryBytes / 2 && !hasHugeArrays(program);

const CURE =
  'Check that the recursion has a base case and always reaches it. If it is meant to go this deep, use a loop in its place.';

export const stackOverflow: HintRule = {
  id: 'stack-overflow',
  verdicts: ['RTE', 'MLE'],
  inRun: (run, program) =>
    OVERFLOWED.test(run.stderr) ||
    ((run.verdict === 'MLE' || run.ending?.signal === 'SIGSEGV') && filledStack(run, program)),
  message: ({ syntax, code }) =>
    syntax === 'py' && !code.includes('setrecursionlimit')
      ? "The recursion went deeper than Python's limit of about 1000 calls (a stack overflow). Check that it has a base case and always reaches it. If it is meant to go this deep, start the program with `import sys` and `sys.setrecursionlimit(10**6)`."
      : `The program had a stack overflow: its recursion went too deep. ${CURE}`,
};

const METHOD = /\b(?:void|int|long|double|bool|boolean|[sS]tring|BigInteger) (\w{1,40}) ?\([^;]/g;

/** For the languages whose calls pile up outside the stack that the runner measures. Each captures a function's name. */
const FUNCTIONS: BySyntax<RegExp> = {
  cs: METHOD,
  go: /\bfunc (\w{1,40})\(|\b(\w{1,40}) = func\(/g,
  hs: /^([a-z]\w{0,40}) [^:=\n]{1,80}(?==|\n)/gm,
  java: METHOD,
  kt: /\bfun (\w{1,40})\(/g,
  py: /\bdef (\w{1,40}) ?\(/g,
  rb: /\bdef (\w{1,40})/g,
};

/** A function's body is taken to be the rest of its first line, and the lines below that are indented further. */
const bodyAt = (code: string, start: number, end: number): string => {
  const indent = code.slice(code.lastIndexOf('\n', start) + 1, end).search(/\S/);
  const [first = '', ...below] = code.slice(end, end + 4000).split('\n');
  const count = below.findIndex((line) => /[^\s{]/.test(line) && line.search(/\S/) <= indent);
  return [first, ...below.slice(0, count < 0 ? undefined : count)].join('\n');
};

const recursiveFunction = (program: ProgramFacts): string | undefined =>
  matchesIn(program, FUNCTIONS[program.syntax])
    .map(({ index, 0: header, 1: name, 2: variable }) => ({
      name: name ?? variable ?? '',
      body: bodyAt(program.code, index, index + header.length),
    }))
    .find(({ name, body }) => new RegExp(`\\b${name}[ (]`).test(body))?.name;

export const deepRecursion: HintRule = {
  id: 'deep-recursion',
  verdicts: ['MLE'],
  isFallback: true,
  // A runtime that says it is out of memory has filled its heap.
  inRun: ({ stderr }, program) => stderr === '' && recursiveFunction(program) !== undefined,
  message: (program) =>
    `The memory may have gone to a stack overflow: \`${recursiveFunction(program)}\` calls itself, and each call takes memory until it returns. ${CURE}`,
};
