import { renderValidation } from '../../report/terminal/validation.js';
import { defineCommand, EXIT } from '../command.js';
import { config } from '../flags.js';
import { openProblem, PROBLEM_OPERAND } from '../problem.js';

export const validateCommand = defineCommand({
  name: 'validate',
  summary: 'Check that an input is strictly valid',
  operands: { ...PROBLEM_OPERAND, '<file>': 'The input file' },
  flags: { config },
  examples: ['validate willows my-test.in'],
  run: async ({ operands: [id, file], flags: { config }, signal }) => {
    const { validate } = await import('../../author/validate.js');
    const result = await validate(await openProblem(id!), file!, { config, signal });
    return {
      status: result.valid ? EXIT.ok : EXIT.rejected,
      json: result,
      render: (style) => renderValidation(file!, result, style),
    };
  },
});
