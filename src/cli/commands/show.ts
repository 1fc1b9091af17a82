import { defineCommand, EXIT } from '../command.js';
import { FOLDER_FLAGS, toOptions } from '../flags.js';
import { openProblem, PROBLEM_OPERAND, summarise } from '../problem.js';

export const showCommand = defineCommand({
  command: 'show <problem>',
  describe: "Print a problem's statement and samples",
  builder: (yargs) =>
    yargs.positional('problem', PROBLEM_OPERAND).options(toOptions(FOLDER_FLAGS)).example('$0 show willows', ''),
  handler: async ({ problem: id, ...flags }) => {
    const { readStatement } = await import('../../formats/statement.js');
    const { renderProblem } = await import('../../report/terminal/problem.js');
    const problem = await openProblem(id, flags);
    const { markdown, samples } = await readStatement(problem);
    const { warnings } = problem;
    const details = {
      ...summarise(problem),
      notation: problem.notation ?? null,
      inputFile: problem.io.inputFile ?? null,
      outputFile: problem.io.outputFile ?? null,
      statement: markdown ?? null,
      statementFile: problem.statementPath ?? null,
      samples,
    };
    return {
      status: EXIT.ok,
      json: { schema: 1, ...details, warnings },
      warnings,
      render: (style) => renderProblem(details, style),
    };
  },
});
