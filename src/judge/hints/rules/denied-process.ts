import type { HintRule } from '../rule.js';
import { isAlwaysRun, matchesIn, oncePerSource, statementBefore } from '../search-source.js';
import type { BySyntax } from '../source-code.js';

const C_CALL = /(?<![\w.>]|\b(?:void|int|bool) )(?:v?fork\s*\(\s*\)|(?:system|popen)\s*\(|posix_spawnp?\s*\()/g;
const JVM_CALL = /\bProcessBuilder\s*\(|\bgetRuntime\(\)\s*\.exec\b/g;

const PROCESS_CALLS: BySyntax<RegExp> = {
  c: C_CALL,
  cpp: C_CALL,
  cs: /\bProcess\.Start\b|\bnew Process\b/g,
  go: /\bexec\.Command\(|\bos\.StartProcess\(/g,
  hs: /\b(?:callCommand|readProcess|createProcess|forkProcess)\b/g,
  java: JVM_CALL,
  js: /\b(?:execSync|execFileSync|spawnSync|spawn|fork|(?<!\.)exec)\(/g,
  kt: JVM_CALL,
  pas: /\b(?:fpSystem|fpFork|ExecuteProcess|RunCommand)\b/gi,
  py: /\bos\.(?:fork|system|popen)\(|\b(?:subprocess|multiprocessing)\.\w+\(|\b(?:Pool|Process|Popen|ProcessPoolExecutor)\(/g,
  rb: /\b(?:fork|system|spawn|popen)\b/g,
  rs: /\bCommand::new\(/g,
};

/** A program that only fails to pause or to clear the screen goes on unharmed, unless it checks. */
const SCREEN_COMMAND = /^\s{0,8}["'](?:pause|cls|clear|color|chcp|title|mode)\b/i;
const REFUSED =
  /not permitted|[pP]ermission ?(?:denied|Error|Denied)|EPERM|EACCES|Cannot run program|Win32Exception|\/multiprocessing\//;

/** These calls fail in silence. The others throw, which standard error shows. */
const SILENT_CALL = /^(?:v?fork|system|popen|os\.system|exec\.Command|spawnSync|fp)/;

interface ProcessCall {
  isForScreen: boolean;
  isResultUsed: boolean;
  alwaysFailsSilently: boolean;
}

const processCalls = oncePerSource((source): ProcessCall[] =>
  matchesIn(source, PROCESS_CALLS[source.syntax]).map(({ index, 0: call }) => ({
    isForScreen: SCREEN_COMMAND.test(source.text.slice(index + call.length, index + call.length + 20)),
    isResultUsed: /[=(]|return/.test(statementBefore(source.code, index)),
    alwaysFailsSilently: SILENT_CALL.test(call) && isAlwaysRun(source, index),
  })),
);

export const deniedProcess: HintRule = {
  id: 'denied-process',
  verdicts: ['WA', 'RTE', 'TLE'],
  inProgram: (program) =>
    processCalls(program).some(({ isForScreen, alwaysFailsSilently }) => alwaysFailsSilently && !isForScreen),
  inRun: ({ verdict, stderr, ending }, program) => {
    const calls = processCalls(program);
    const gaveUp = verdict === 'RTE' && ending?.signal === undefined && stderr === '';
    return REFUSED.test(stderr) ? calls.length > 0 : gaveUp && calls.some(({ isResultUsed }) => isResultUsed);
  },
  message: (program) =>
    processCalls(program).every(({ isForScreen }) => isForScreen)
      ? 'The judge does not let a program start another process, so commands such as `system("pause")` and `system("cls")` fail. Remove them: nobody is watching the screen.'
      : 'The judge does not let a program start another process, so `fork`, `system`, `subprocess` and the like fail. Do all the work in the program itself. Threads are allowed.',
};
