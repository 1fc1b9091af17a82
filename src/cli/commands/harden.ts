import type { HardenEvent } from '../../author/harden/result.js';
import { renderHardenResult } from '../../report/terminal/harden.js';
import { printableLine } from '../../support/text.js';
import { counted, parseDuration } from '../../support/units.js';
import { defineCommand, EXIT } from '../command.js';
import { config, jobs, PROBLEM_FLAGS, SEARCH_FLAGS, switchFlag, textFlag, toOptions, valueFlag } from '../flags.js';
import { operandList } from '../operands.js';
import { openProblem, PROBLEM_OPERAND } from '../problem.js';
import type { Step } from '../progress.js';

const TRYING = 'Trying wrong programs';

const stepOf = (event: HardenEvent): Step => {
  const { done, total } = event;
  if (event.type === 'generating') {
    return { title: 'Generating tests', done, total };
  }
  const { name, change, status } = event.suspect;
  const detail = `${name}${change ? `:${change.line}` : ''}: ${status.replaceAll('-', ' ')}`;
  return { title: TRYING, done, total, detail, log: () => printableLine(`${done}/${total}  ${detail}`) };
};

export const hardenCommand = defineCommand({
  command: 'harden <problem> [source...]',
  describe: 'Find wrong programs that pass, and add tests that catch them',
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM_OPERAND)
      .positional('source', operandList('Programs that may be wrong'))
      .options(
        toOptions({
          for: valueFlag('The time budget, which decides how many mutants are tried; by default 2min', parseDuration),
          'dry-run': switchFlag('Show what would be added, and write nothing', 'n'),
          out: textFlag("A folder for the new tests, in place of the problem's tests/", 'o'),
          'skip-mutants': switchFlag('Try only the given sources and the wrong examples'),
          coverage: switchFlag('Also add tests that run code of the reference which no test runs'),
          'trust-guess': switchFlag('Add tests even if no notation or validator could check them'),
          ...SEARCH_FLAGS,
          ...PROBLEM_FLAGS,
          seed: textFlag('Any text; another seed tries other mutants and inputs'),
          jobs,
          config,
        }),
      )
      .example('$0 harden ./my-problem', '')
      .example('$0 harden ./my-problem suspicious.cpp --for 10min --dry-run', ''),
  handler: async ({ problem: id, source: sources, ...flags }, { signal, progress }) => {
    const [problem, { harden }] = await Promise.all([openProblem(id, flags), import('../../author/harden/harden.js')]);
    const onProgress = (event: HardenEvent): void => progress.report(stepOf(event));
    progress.report({ title: 'Preparing the tests and the solutions' });
    const result = await harden(problem, {
      ...flags,
      sources,
      timeMs: flags.for,
      mutants: !flags.skipMutants,
      signal,
      onProgress,
      onCoverage: (state) => progress.report({ title: 'Searching for untested code in the reference', ...state }),
      onSearch: ({ name, trials, done, total }) =>
        progress.report({ title: TRYING, done, total, detail: `${name}: ${counted(trials, 'trial')}` }),
    });
    return {
      status: EXIT.ok,
      json: result,
      warnings: result.warnings,
      isPartial: result.interrupted,
      render: (style) => renderHardenResult(result, style),
    };
  },
});
