import { renderValidation } from '../../report/terminal/validation.js';
import { defineCommand, EXIT } from '../command.js';
import { config, FOLDER_FLAGS, toOptions } from '../flags.js';
import { operand } from '../operands.js';
import { openProblem, PROBLEM_OPERAND } from '../problem.js';

export const validateCommand = defineCommand({
  command: 'validate <problem> <file>',
  describe: 'Check that an input is strictly valid',
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM_OPERAND)
      .positional('file', operand('The input file'))
      .options(toOptions({ ...FOLDER_FLAGS, config }))
      .example('$0 validate willows my-test.in', ''),
  handler: async ({ problem, file, config, ...flags }, { signal }) => {
    const { validate } = await import('../../author/validate.js');
    const result = await validate(await openProblem(problem, flags), file, { config, signal });
    return {
      status: result.valid ? EXIT.ok : EXIT.rejected,
      json: result,
      render: (style) => renderValidation(file, result, style),
    };
  },
});
