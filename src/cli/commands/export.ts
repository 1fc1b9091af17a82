import { verdictSign } from '../../report/terminal/style.js';
import { AssizeError } from '../../support/errors.js';
import { printableLine } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { defineCommand, EXIT } from '../command.js';
import { choiceFlag, config, FOLDER_FLAGS, jobs, requiredFlag, seed, textFlag, toOptions } from '../flags.js';
import { openProblem, PROBLEM_OPERAND } from '../problem.js';

const TITLES = { generating: 'Generating tests', solutions: 'Judging solutions' };

export const exportCommand = defineCommand({
  command: 'export <problem>',
  describe: 'Write a problem as a Kattis package',
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM_OPERAND)
      .options(
        toOptions({
          out: requiredFlag(textFlag('A new or empty folder for the package', 'o')),
          format: choiceFlag('kattis (the default) or kattis-legacy', ['kattis', 'kattis-legacy']),
          'package-version': choiceFlag('2025-09 (the default) or legacy', ['2025-09', 'legacy']),
          ...FOLDER_FLAGS,
          seed,
          jobs,
          config,
        }),
      )
      .example('$0 export willows --format kattis --out willows', '')
      .example('$0 export potions --package-version legacy --out potions', ''),
  handler: async ({ problem, out, format, packageVersion, seed, jobs, config, ...flags }, { signal, progress }) => {
    if (format === 'kattis-legacy' && packageVersion === '2025-09') {
      throw new AssizeError('usage', '--format kattis-legacy and --package-version 2025-09 disagree. Leave one out.');
    }
    const { exportProblem } = await import('../../author/export/export.js');
    const result = await exportProblem(await openProblem(problem, flags), out, {
      seed,
      jobs,
      config,
      packageVersion: format === 'kattis-legacy' ? 'legacy' : packageVersion,
      signal,
      onProgress: ({ type, done, total }) => progress.report({ title: TITLES[type], done, total }),
    });
    const contents = `${counted(result.tests, 'test')} and ${counted(result.solutions, 'solution')}`;
    const summary = `Wrote a Kattis ${result.packageVersion} package with ${contents} to ${result.directory}`;
    return {
      status: EXIT.ok,
      json: result,
      warnings: result.warnings,
      render: (style) => [`${verdictSign('AC', style)} ${printableLine(summary)}`],
    };
  },
});
