import { renderNoNotation } from '../../report/terminal/infer.js';
import type { InferOptions } from '../../testset/infer-problem.js';
import { defineCommand, EXIT } from '../command.js';
import { config, FOLDER_FLAGS, jobs, seed, switchFlag, toOptions } from '../flags.js';
import { PROBLEM_OPERAND } from '../problem.js';

const { 'input-pattern': inputPattern, 'answer-pattern': answerPattern } = FOLDER_FLAGS;

const TITLES = { generating: 'Generating tests', reading: 'Reading tests', checking: 'Checking the notation' };

export const inferCommand = defineCommand({
  command: 'infer <problem>',
  describe: 'Print a notation that describes the input of the tests',
  passesOutput: true,
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM_OPERAND)
      .options(
        toOptions({
          'ignore-blanks': switchFlag('Overlook stray spaces and blank lines, which the notation will reject'),
          'input-pattern': inputPattern,
          'answer-pattern': answerPattern,
          seed,
          jobs,
          config,
        }),
      )
      .example('$0 infer ./package', '')
      .example('$0 infer ./tests > input.txt', ''),
  handler: async ({ problem, ...flags }, { signal, progress }) => {
    const { infer } = await import('../../testset/infer-problem.js');
    const onProgress: InferOptions['onProgress'] = ({ type, done, total }) =>
      progress.report({ title: TITLES[type], done, total });
    const result = await infer(problem, { ...flags, signal, onProgress });
    return {
      status: result.notation === null ? EXIT.rejected : EXIT.ok,
      json: result,
      output: Buffer.from(result.notation === null ? '' : `${result.notation}\n`),
      render: (style) => (result.notation === null ? renderNoNotation(result.message, style) : []),
    };
  },
});
