// Mistakes in reading the input.
import type { FailedRun, HintRule, ProgramFacts } from '../rule.js';
import { firstDiffersBy } from '../search-output.js';
import type { BySyntax } from '../source-code.js';

const END_OF_INPUT =
  /^EOFError|NoSuchElementException.{0,40}\s{1,8}at \S{0,20}java\.util\.Scanner|(?:base 10|to float): b?''$|Cannot parse null string|NumberFormatException: null|readLine\(\)" is null|ReadAfterEOF|hGetLine: end of file|ArgumentNullException[\s\S]{0,200}\.Parse|undefined method .(?:chomp|split). for nil/m;

export const endOfInput: HintRule = {
  id: 'end-of-input',
  verdicts: ['RTE'],
  inRun: ({ stderr }) => END_OF_INPUT.test(stderr),
  message: ({ syntax, code }) => {
    const cure =
      syntax === 'java' && code.split(/\bScanner\(System\.in/, 3).length > 2
        ? 'Make one Scanner and use it everywhere: the first takes input that a second then misses.'
        : 'Read exactly what the statement describes: check which values share a line, and remove any last read that waits for Enter.';
    return `The program tried to read past the end of the input, or found an empty line. ${cure}`;
  },
};

const MISSING_ARGUMENT = /\bargv\[\d\].{0,100}\n(?:[ ^~]{1,200}\n)?IndexError/;

export const lacksArgument = ({ stderr }: FailedRun): boolean => MISSING_ARGUMENT.test(stderr);

export const commandLineArguments: HintRule = {
  id: 'command-line-arguments',
  verdicts: ['RTE'],
  inRun: lacksArgument,
  message: () =>
    'The program looks for its input in `sys.argv`, but the judge gives it no arguments. Read from standard input (the keyboard), with `input()`.',
};

const SEVERAL_NUMBERS =
  /(?:with base 10: b?'|string to float: b?'|For input string: "|input string ')-?[\d.]{1,40}[ \t]{1,8}-?\d/;
// Mono does not say what it was given.
const UNQUOTED_FORMAT_ERROR = /FormatException: Input string was not/;

const SPLIT_LINE: BySyntax<string> = {
  cs: 'Console.ReadLine().Split()',
  java: 'line.split(" ")',
  kt: 'readln().split(" ")',
  py: 'a, b = map(int, input().split())',
};

export const severalNumbersOnLine: HintRule = {
  id: 'several-numbers-on-line',
  verdicts: ['RTE'],
  inRun: ({ stderr }, { code }) =>
    SEVERAL_NUMBERS.test(stderr) || (UNQUOTED_FORMAT_ERROR.test(stderr) && !code.includes('Split')),
  message: ({ syntax }) =>
    `The program reads a whole line as one number, but the line has several. Split it first${syntax in SPLIT_LINE ? `, as in \`${SPLIT_LINE[syntax]}\`` : ''}.`,
};

export const valuesOnLine: HintRule = {
  id: 'values-on-line',
  verdicts: ['RTE'],
  inRun: ({ stderr }) =>
    /\.split\(.{0,100}\n(?:[ ^~]{1,200}\n)?ValueError: (?:not enough|too many) values to unpack/.test(stderr),
  message: () =>
    'A line of the input has more or fewer values than the program expects. Check in the statement which values share a line, and call `input()` once for each line.',
};

const MIXED_TYPES =
  /^TypeError: (?:'str' object cannot be interpreted as an integer|can only concatenate str|can't multiply sequence by non-int of type 'str'|not all arguments converted|.{0,60}(?:'str' and '(?:int|str|float)'|'(?:int|float)' and 'str'))/m;
const MAKES_NUMBERS =
  /\b(?:int|float|eval|len|ord|sum|count|Decimal|Fraction|Number|BigInt|parseInt|parseFloat|JSON|length|Math)\b|[=(,>] ?\+|[-*/%]/;

/** A longer number than the answer, from a program that adds and never turns its input into numbers. */
const joinedDigits = (run: FailedRun, { syntax, code }: ProgramFacts): boolean =>
  (syntax === 'py' || syntax === 'js') &&
  firstDiffersBy(run, (got, wanted) => /^[\d-]+$/.test(got) && /^-?\d+$/.test(wanted) && got.length > wanted.length) &&
  code.includes('+') &&
  !MAKES_NUMBERS.test(code);

export const textAsNumber: HintRule = {
  id: 'text-as-number',
  verdicts: ['RTE', 'WA'],
  inRun: (run, program) => (run.verdict === 'WA' ? joinedDigits(run, program) : MIXED_TYPES.test(run.stderr)),
  message: ({ syntax }) =>
    `The program mixes up text and numbers. What it reads is text, and "2" + "3" is "23". Turn text into a number with \`${syntax === 'js' ? 'Number' : 'int'}(...)\` before you calculate${syntax === 'js' ? '' : ', and a number into text with `str(...)` before you join it to other text'}.`,
};
