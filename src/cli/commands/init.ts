import { verdictSign } from '../../report/terminal/style.js';
import { printableLine } from '../../support/text.js';
import { defineCommand, EXIT } from '../command.js';
import { quoteWord } from '../shell.js';

const TOUR = [
  ['problem.yaml', 'The shape of the input, and the limits'],
  ['statement.md', 'The task, with its samples in samples/'],
  ['reference.ts', 'Gives the answers'],
  ['brute.ts', 'Checks the reference on small inputs'],
  ['generator.ts', 'Adds your own tests to the derived ones'],
  ['solutions/', 'Examples, filed by the verdict that they must get'],
] as const;

/** A bare name could be taken for a built-in problem or a flag. */
const asPath = (folder: string): string => (/^(\/|\.\.?(\/|$))/.test(folder) ? folder : `./${folder}`);

export const initCommand = defineCommand({
  name: 'init',
  summary: 'Start a new problem',
  operands: { '<dir>': 'The folder to write it to' },
  flags: {},
  examples: ['init my-problem', 'init .'],
  run: async ({ operands: [folder] }) => {
    const { init } = await import('../../author/init.js');
    const result = init(folder!);
    return {
      status: EXIT.ok,
      json: { schema: 1, ...result },
      render: (style) => [
        `${verdictSign('AC', style)} Wrote a problem to ${printableLine(result.directory)}`,
        '',
        ...TOUR.map(([name, job]) => `  ${name.padEnd(14)}${job}`),
        '',
        `Next: assize verify ${quoteWord(asPath(folder!))}`,
      ],
    };
  },
});
