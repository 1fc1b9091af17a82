import { defineCommand, EXIT } from '../command.js';
import { openProblem, PROBLEM_OPERAND, summarise } from '../problem.js';

export const showCommand = defineCommand({
  name: 'show',
  summary: "Print a problem's statement and samples",
  operands: PROBLEM_OPERAND,
  flags: {},
  examples: ['show willows'],
  run: async ({ operands: [id] }) => {
    const { readStatement } = await import('../../formats/statement.js');
    const { renderProblem } = await import('../../report/terminal/problem.js');
    const problem = await openProblem(id!);
    const { markdown, samples } = await readStatement(problem);
    const details = {
      ...summarise(problem),
      notation: problem.notation?.text ?? null,
      inputFile: problem.io.inputFile ?? null,
      outputFile: problem.io.outputFile ?? null,
      statement: markdown ?? null,
      statementFile: problem.statementPath ?? null,
      samples,
    };
    return { status: EXIT.ok, json: { schema: 1, ...details }, render: (style) => renderProblem(details, style) };
  },
});
