import { defineCommand, EXIT } from '../command.js';
import { openProblem, summarise } from '../problem.js';

export const listCommand = defineCommand({
  command: 'list',
  describe: 'List the built-in problems',
  builder: (yargs) => yargs,
  handler: async () => {
    const { builtInProblems } = await import('../../formats/built-in.js');
    const { renderProblemList } = await import('../../report/terminal/problem.js');
    const problems = await Promise.all(builtInProblems().map(async (id) => summarise(await openProblem(id))));
    return { status: EXIT.ok, json: { schema: 1, problems }, render: (style) => renderProblemList(problems, style) };
  },
});
