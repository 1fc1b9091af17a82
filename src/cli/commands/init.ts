import { verdictSign } from '../../report/terminal/style.js';
import { printableLine } from '../../support/text.js';
import { defineCommand, EXIT } from '../command.js';
import { operand } from '../operands.js';
import { asPath, quoteWord } from '../shell.js';

const FILE_GUIDE = [
  ['problem.yaml', 'The shape of the input, and the limits'],
  ['statement.md', 'The task, with its samples in samples/'],
  ['reference.ts', 'Gives the answers'],
  ['brute.ts', 'Checks the reference on small inputs'],
  ['generator.ts', 'Adds your own tests to the derived ones'],
  ['solutions/', 'Examples, in a folder for each expected verdict'],
] as const;

export const initCommand = defineCommand({
  command: 'init <dir>',
  describe: 'Start a new problem',
  builder: (yargs) =>
    yargs
      .positional('dir', operand('The folder to write it to'))
      .example('$0 init my-problem', '')
      .example('$0 init .', ''),
  handler: async ({ dir }) => {
    const { init } = await import('../../author/init.js');
    const result = init(dir);
    return {
      status: EXIT.ok,
      json: { schema: 1, ...result },
      render: (style) => [
        `${verdictSign('AC', style)} Wrote a problem to ${printableLine(result.directory)}`,
        '',
        ...FILE_GUIDE.map(([name, purpose]) => `  ${name.padEnd(14)}${purpose}`),
        '',
        `Next: assize verify ${quoteWord(asPath(dir))}`,
      ],
    };
  },
});
