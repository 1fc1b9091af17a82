import { renderStressResult } from '../../report/terminal/stress.js';
import type { StressEvent } from '../../search/result.js';
import { AssizeError } from '../../support/errors.js';
import { counted, formatSize, parseDuration } from '../../support/units.js';
import { defineCommand, EXIT } from '../command.js';
import {
  config,
  encoding,
  type FlagValues,
  jobs,
  language,
  PROBLEM_FLAGS,
  SEARCH_FLAGS,
  seed,
  switchFlag,
  textFlag,
  toOptions,
  valueFlag,
  wholeNumber,
} from '../flags.js';
import { operand, optionalOperand } from '../operands.js';
import type { Progress, Step } from '../progress.js';
import { quoteWord } from '../shell.js';

const FLAGS = {
  ...SEARCH_FLAGS,
  for: valueFlag('How long to search; by default 10s', parseDuration),
  trials: valueFlag('How many inputs to try', wholeNumber(1, 1e9)),
  'shrink-for': valueFlag('How long to shrink; by default 15s', parseDuration),
  slowest: switchFlag('Search for the input that takes longest; by default for 1min'),
  save: textFlag("A folder for the counterexample's .in and .ans"),
  language,
  encoding,
  ...PROBLEM_FLAGS,
  seed,
  jobs,
  config,
};

const PREPARING = { tests: 'Reading the tests', 'time-limit': 'Timing the accepted solutions, for a time limit' };

/** How often a pipe gets a line, where nothing can be redrawn. */
const LOG_MS = 5000;

const stepOf = (event: StressEvent): Step => {
  if (event.type === 'compiling') {
    return { title: `Compiling (${event.language})` };
  }
  return event.type === 'searching'
    ? { title: 'Searching', done: Math.floor(event.fraction * 100), total: 100, detail: counted(event.trials, 'trial') }
    : { title: `Shrinking (${event.verdict})`, detail: formatSize(event.bytes) };
};

const reporterTo = (progress: Progress): ((event: StressEvent) => void) => {
  let last = { title: '', at: 0 };
  return (event) => {
    const step = stepOf(event);
    const { title, done, detail } = step;
    const now = performance.now();
    const isDue = title === last.title && now - last.at >= LOG_MS;
    if (isDue || title !== last.title) {
      last = { title, at: now };
    }
    progress.report(isDue ? { ...step, log: () => `  ${done === undefined ? '' : `${done}%, `}${detail}` } : step);
  };
};

/** A command line for the same search, with a budget that reaches the counterexample on any machine. */
const replayCommand = (operands: readonly string[], flags: FlagValues<typeof FLAGS>, trials: number): string => {
  const { reference, input, generator, validator, checker, language, encoding, config, seed = '1' } = flags;
  const given = {
    reference,
    input,
    generator,
    validator,
    checker,
    language,
    encoding,
    config,
    'time-limit': flags.timeLimit && `${flags.timeLimit}ms`,
    'memory-limit': flags.memoryLimit && `${flags.memoryLimit}B`,
    'output-limit': flags.outputLimit && `${flags.outputLimit}B`,
    'input-file': flags.inputFile,
    'output-file': flags.outputFile,
    'input-pattern': flags.inputPattern,
    'answer-pattern': flags.answerPattern,
    'shrink-for': flags.shrinkFor && `${flags.shrinkFor}ms`,
    seed,
    trials: flags.slowest ? undefined : trials,
  };
  const words = Object.entries(given).flatMap(([name, value]) => {
    if (value === undefined) {
      return [];
    }
    return String(value).startsWith('-') ? [`--${name}=${value}`] : [`--${name}`, String(value)];
  });
  const paths = operands.map((operand) => (operand.startsWith('-') ? `./${operand}` : operand));
  return ['assize', 'stress', ...paths, ...(flags.slowest ? ['--slowest'] : []), ...words].map(quoteWord).join(' ');
};

export const stressCommand = defineCommand({
  command: 'stress [problem] <source>',
  describe: 'Find the smallest input that a solution fails on',
  builder: (yargs) =>
    yargs
      .positional('problem', optionalOperand('A built-in id or a path; leave it out with --reference'))
      .positional('source', operand("The solution's source file"))
      .options(toOptions(FLAGS))
      .example('$0 stress willows my.cpp', '')
      .example('$0 stress ./package my.cpp', '')
      .example('$0 stress ./samples my.cpp --reference brute.py', '')
      .example("$0 stress fast.cpp --reference brute.py --input 'n:1..2e5; a[n]:-1e9..1e9'", '')
      .example('$0 stress fast.cpp --reference brute.py --generator gen.py --for 30s', ''),
  extraOperandAdvice: 'Give a brute force with --reference FILE, and a generator with --generator FILE.',
  handler: async ({ source: first, problem: second, ...flags }, { signal, progress }) => {
    // Yargs fills the required operand first, so when both are given, their names are the wrong way round.
    const problem = second === undefined ? undefined : first;
    const source = second ?? first;
    if (problem === undefined && flags.reference === undefined) {
      throw new AssizeError(
        'usage',
        'Give a source, and either a problem or --reference. Usage: assize stress <problem> <source>, or assize stress <source> --reference FILE --input NOTATION',
      );
    }
    const { stress } = await import('../../search/stress.js');
    const result = await stress(problem, source, {
      ...flags,
      timeMs: flags.for,
      shrinkMs: flags.shrinkFor,
      timeLimitMs: flags.timeLimit,
      memoryLimitBytes: flags.memoryLimit,
      outputLimitBytes: flags.outputLimit,
      signal,
      onPrepare: (what) => progress.report({ title: PREPARING[what] }),
      onProgress: reporterTo(progress),
    });
    const operands = problem === undefined ? [source] : [problem, source];
    const replay = result.counterexample && replayCommand(operands, flags, result.counterexample.withinTrials);
    return {
      status: result.counterexample ? EXIT.rejected : EXIT.ok,
      json: { ...result, replay },
      warnings: result.warnings,
      isPartial: result.interrupted,
      render: (style) => renderStressResult(result, replay ?? '', style),
    };
  },
});
