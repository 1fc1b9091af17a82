// An output that has the right content in the wrong form, or no content.
import { firstDifference } from '../../../programs/compare/tokens.js';
import type { HintRule } from '../rule.js';
import { areComparable, differsOnlyBy, headOf, onlyOutputHas, printedNothing } from '../search-output.js';

export const letterCase: HintRule = {
  id: 'letter-case',
  verdicts: ['WA'],
  inRun: (run) => differsOnlyBy(run, (got, wanted) => got.toLowerCase() === wanted.toLowerCase()),
  message: () =>
    'The output differs from the answer only in letter case. Use capital and small letters exactly as the statement does.',
};

const withoutSpace = (bytes: Buffer): string => bytes.toString('latin1').replace(/[ \t\r\n]+/g, '');

export const spacing: HintRule = {
  id: 'spacing',
  verdicts: ['WA'],
  inRun: (run) =>
    areComparable(run) && !run.output.equals(run.answer) && withoutSpace(run.output) === withoutSpace(run.answer),
  message: () =>
    'The output differs from the answer only in spaces or line breaks. Separate the values exactly as the statement and its examples do.',
};

const OBJECT_ADDRESS = /\[[A-Z][\w.;]{0,40}@[0-9a-f]{4}|<\w{1,20} object (?:<?\w{1,20}>? )?at 0x/;

export const printedList: HintRule = {
  id: 'printed-list',
  verdicts: ['WA'],
  inRun: (run) => {
    if (!/[[({]/.test(headOf(run.output)) || !areComparable(run) || !onlyOutputHas(run, /[[({]/)) {
      return onlyOutputHas(run, OBJECT_ADDRESS);
    }
    const bare = Buffer.from(run.output.toString('latin1').replace(/[[\](){},'"]/g, ' '), 'latin1');
    return firstDifference(bare, run.answer) === undefined || onlyOutputHas(run, OBJECT_ADDRESS);
  },
  message: ({ syntax }) => {
    const ways: Record<string, string> = {
      py: ', as `print(*items)` does',
      js: ", as `console.log(items.join(' '))` does",
    };
    return `The program prints a whole list at once, which shows brackets and commas or the list's address. Print only its items, with spaces between them${ways[syntax] ?? ', in a loop'}.`;
  },
};

export const screenCodes: HintRule = {
  id: 'screen-codes',
  verdicts: ['WA'],
  inRun: ({ output, answer }) => headOf(output).includes('\x1b[') && !headOf(answer).includes('\x1b['),
  message: ({ syntax }) =>
    `The output has codes that colour or clear the screen, and the judge takes them as part of the answer. ${syntax === 'pas' ? 'Remove `uses crt` and `clrscr`.' : 'Print plain text only.'}`,
};

export const noOutput: HintRule = {
  id: 'no-output',
  verdicts: ['WA'],
  isFallback: true,
  inRun: (run, { problem }) => !problem.isInteractive && printedNothing(run),
  message: ({ syntax, code }) => {
    const isScript = ['py', 'js', 'rb'].includes(syntax) && /\b(?:def|function) /.test(code);
    const cure = isScript
      ? 'Check that your function is called, and that its result is printed and not only returned.'
      : 'Check that it reaches a line that prints the answer to standard output (the screen), in every case.';
    return `The program printed nothing: there is no output. ${cure}`;
  },
};
