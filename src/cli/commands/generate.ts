import { verdictSign } from '../../report/terminal/style.js';
import { printableLine } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { defineCommand, EXIT } from '../command.js';
import { config, jobs, required, seed, switchFlag, textFlag } from '../flags.js';
import { openProblem, PROBLEM_OPERAND } from '../problem.js';

export const generateCommand = defineCommand({
  name: 'generate',
  summary: 'Write the tests as .in and .ans files',
  operands: PROBLEM_OPERAND,
  flags: {
    out: required(textFlag('The folder to write the tests to', 'o')),
    force: switchFlag('Replace files of the same name that hold something else'),
    seed,
    jobs,
    config,
  },
  examples: ['generate willows --out tests', 'generate potions --out tests --seed round-2'],
  run: async ({ operands: [id], flags: { out, force, seed, jobs, config }, signal, progress }) => {
    const { generate } = await import('../../author/generate.js');
    const onProgress = ({ done, total }: { done: number; total: number }): void =>
      progress.report({ title: 'Generating tests', done, total });
    const result = await generate(await openProblem(id!), out, { force, seed, jobs, config, signal, onProgress });
    const summary = `Wrote ${counted(result.tests.length, 'test')} to ${result.directory} (seed ${result.seed})`;
    return {
      status: EXIT.ok,
      json: result,
      warnings: result.warnings,
      render: (style) => [`${verdictSign('AC', style)} ${printableLine(summary)}`],
    };
  },
});
