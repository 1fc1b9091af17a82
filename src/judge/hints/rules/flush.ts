// Output that stays in a buffer.
import type { FailedRun, HintRule, ProgramFacts } from '../rule.js';
import { printedNothing } from '../search-output.js';
import type { BySyntax } from '../source-code.js';

interface Buffering {
  /** Matches each write that may stay in a buffer as `write`, and each flush and read as `flush` and `read`. */
  steps: RegExp;
  /** Matches a source whose writes are not buffered after all. */
  unless?: RegExp;
  cure: string;
}

const stepsOf = (write: RegExp, flush: RegExp, read: RegExp): RegExp =>
  new RegExp(`(?<flush>${flush.source})|(?<write>${write.source})|(?<read>${read.source})`, 'gi');

const C_STEPS = stepsOf(
  /\b(?:printf|puts|putchar|cout)\b/,
  /\b(?:fflush|flush|endl)\b/,
  /\b(?:scanf|cin|getchar|fgets)\b/,
);
const C_UNBUFFERED = /\b(?:setv?buf|unitbuf)\b/;
// System.out and Console flush by themselves, and a writer that wraps them does not.
const WRITER_STEPS = stepsOf(
  /(?<!System\.(?:out|err)|Console|Error)\.(?:print|write)/,
  /\.(?:flush|close)\(/,
  /\.(?:next|read)|\breadl/,
);
const WRITER_UNBUFFERED = /Writer\([^;\n]{0,100}\btrue\b|AutoFlush|\b(?:try|using) ?\(|\.use\b/;

const BUFFERING: BySyntax<Buffering> = {
  c: { steps: C_STEPS, unless: C_UNBUFFERED, cure: '`fflush(stdout)`' },
  cpp: { steps: C_STEPS, unless: C_UNBUFFERED, cure: '`cout << flush`, or `fflush(stdout)` after printf' },
  cs: { steps: WRITER_STEPS, unless: WRITER_UNBUFFERED, cure: "the writer's `Flush()`" },
  go: {
    steps: stepsOf(/\bFprint\w{0,2}\((?!os\.)|\.WriteString\(/, /(?<!defer \w{1,20})\.Flush\(/, /\bF?scan|\.Read/),
    cure: "the writer's `Flush()`",
  },
  hs: {
    steps: stepsOf(/\b(?:putStr|print)/, /\bhFlush\b/, /\b(?:getLine|readLn)\b/),
    unless: /hSetBuffering/,
    cure: '`hFlush stdout`',
  },
  java: { steps: WRITER_STEPS, unless: WRITER_UNBUFFERED, cure: "the writer's `flush()`" },
  kt: { steps: WRITER_STEPS, unless: WRITER_UNBUFFERED, cure: "the writer's `flush()`" },
  pas: { steps: stepsOf(/\bwrite(?:ln)?\b/, /\bflush\b/, /\bread(?:ln)?\b/), cure: '`flush(output)`' },
  py: {
    steps: stepsOf(/\bprint\(|\bstdout\.write\(/, /\bflush\b/, /\breadline\b|\binput\(/),
    cure: '`print(..., flush=True)`',
  },
  rb: { steps: stepsOf(/\b(?:puts|print)\b/, /\bflush\b/, /\bgets\b/), unless: /\.sync\b/, cure: '`$stdout.flush`' },
  rs: {
    steps: stepsOf(/\b(?:print|write|writeln)!/, /\.flush\(/, /\.(?:read_line|next)\(/),
    cure: '`stdout().flush()`',
  },
};

const stepsIn = ({ syntax, code }: ProgramFacts): string[] => {
  const buffering = BUFFERING[syntax];
  if (buffering === undefined || buffering.unless?.test(code)) {
    return [];
  }
  const compiled = /#define endl\b/.test(code) ? code.replaceAll('endl', '') : code;
  return [...compiled.matchAll(buffering.steps)].flatMap(({ groups = {} }) =>
    Object.keys(groups).filter((step) => groups[step]),
  );
};

/** C++'s cin and Python's input() flush before they read, unless they have been changed for speed. */
const flushesOnRead = ({ syntax, code }: ProgramFacts): boolean =>
  (syntax === 'cpp' &&
    !/\btie\s*\(|\b(?:scanf|getchar)\b/.test(code) &&
    !(/\bprintf\b/.test(code) && /sync_with_stdio/.test(code))) ||
  (syntax === 'py' && !/\bstdin\b/.test(code));

/** In the order of the source, a write is followed by a read with no flush between, or nothing is ever flushed. */
const readsBeforeFlush = (program: ProgramFacts): boolean => {
  const steps = stepsIn(program);
  const isUnflushed = steps.join(' ').includes('write read') || (steps.includes('write') && !steps.includes('flush'));
  return isUnflushed && !flushesOnRead(program);
};

const waitedForInteractor = ({ ending }: FailedRun, { problem, code }: ProgramFacts): boolean =>
  problem.isInteractive && ending?.exceeded === 'wall' && !/sleep/i.test(code);

export const unflushedReply: HintRule = {
  id: 'unflushed-reply',
  verdicts: ['TLE'],
  inRun: (run, program) => waitedForInteractor(run, program) && readsBeforeFlush(program),
  message: ({ syntax }) =>
    `The program waited for a reply to a line that was probably still in its output buffer, so the judge never got it. End each line with a line break, and then flush the output: use ${BUFFERING[syntax]?.cure}.`,
};

const READS_ALL =
  /\breadFileSync\(|\bstdin\.(?:buffer\.)?read(?:lines)?\(\)|\bopen\(0\)\.read\(|read_to_string|ReadToEnd|ReadAll\(|\breadAllBytes\b|(?:STDIN|stdin)\.read\b(?!\()/;

export const readsAllInput: HintRule = {
  id: 'reads-all-input',
  verdicts: ['TLE'],
  inRun: (run, program) => waitedForInteractor(run, program) && READS_ALL.test(program.code),
  message: () =>
    'The program tries to read all of its input at once, but in an interactive problem the next line comes only after your reply. Read one line at a time.',
};

export const stalledInteraction: HintRule = {
  id: 'stalled-interaction',
  verdicts: ['TLE'],
  isFallback: true,
  inRun: waitedForInteractor,
  message: () =>
    'The program and the judge each waited for the other. Check that every line that you print ends with a line break, and that the program reads only what the statement says it will be sent.',
};

export const unflushedOutput: HintRule = {
  id: 'unflushed-output',
  verdicts: ['WA'],
  inRun: (run, program) =>
    printedNothing(run) &&
    !program.problem.isInteractive &&
    /\b(?:Print|Buffered|Stream|New)Writer(?:Size)?\((?:new \w{1,30}\(){0,3}(?:System\.out|Console\.|os\.Stdout)/.test(
      program.code,
    ) &&
    !/\.(?:flush|close)\(/i.test(program.code.replace(/\b(?:sc|scanner|in|br|reader)\.close/g, '')) &&
    !WRITER_UNBUFFERED.test(program.code),
  message: ({ syntax }) =>
    `The program printed nothing, since its output was still in a buffer when it ended. Call ${BUFFERING[syntax]?.cure} at the end.`,
};
