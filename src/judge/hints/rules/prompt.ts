// Words in the output that are meant for a person.
import type { HintRule } from '../rule.js';
import { headOf, onlyOutputHas } from '../search-output.js';
import { type Literal, literalsIn, oncePerSource, quoted } from '../search-source.js';

const MAX_LITERALS = 200;
// `Entered` and `Input is invalid` are answers, and ask for nothing.
const ASKING =
  /^\W{0,4}(?:(?:please|enter|type in|give(?! up)|input(?! (?:is|was|too|not|must|out|error|invalid)\b))(?![a-z])|введ|ingres|introdu|digite|entrez|inserisci|podaj|请输入)/i;
const PROMPTING_CALL = /\b(?:input|question|prompt|readLine)\s{0,8}\(\s{0,8}f?$/;
const READS_INPUT = /\b(?:cin|scanf|getchar|f?gets|read(?:ln|_?line)?|getLine|Scan(?:ln|f)?)\b|\binput\(|\.next[A-Z(]/i;
const ESCAPE_OR_FIELD = /\\.|%[-\d.]{0,6}l{0,2}[a-z]|[$#]?\{[^{}]{0,40}\}/;

/** The first words of a literal that are printed as they stand. */
const wordsOf = ({ value }: Literal): string =>
  value
    .slice(0, 200)
    .split(ESCAPE_OR_FIELD)
    .find((part) => /[\p{L}>?]/u.test(part))
    ?.trim() ?? '';

/** Whether a literal asks for input, is given to a call that reads, or is printed just before one. */
const isPrompt = (literal: Literal, code: string): boolean => {
  const { value, start, end } = literal;
  const before = code.slice(Math.max(0, start - 30), start);
  if (/\b(?:cerr|clog|stderr|err)\b[^;\n]*$|open\w{0,2} ?\($/.test(before)) {
    return false;
  }
  const [, next = ''] = code.slice(end, end + 200).split(/[;\n]\s*/);
  const endsLikePrompt = /[:=?>] {0,2}(?:\\n)?$/.test(value.slice(-8)) && !value.includes('%');
  return ASKING.test(wordsOf(literal)) || PROMPTING_CALL.test(before) || (endsLikePrompt && READS_INPUT.test(next));
};

const promptsIn = oncePerSource((program): string[] =>
  literalsIn(program)
    .slice(0, MAX_LITERALS)
    .filter((literal) => isPrompt(literal, program.code))
    .map(wordsOf)
    .filter((words) => words !== ''),
);

export const prompt: HintRule = {
  id: 'prompt',
  verdicts: ['WA'],
  inRun: ({ output, answer }, program) => {
    const printed = headOf(output);
    const wanted = headOf(answer).toLowerCase();
    // Some exercises do want a prompt, and the program's may only be worded differently.
    const isWanted = (words: string): boolean => wanted.includes(words.toLowerCase().split(' ')[0] ?? '');
    return promptsIn(program).some((words) => printed.includes(words) && !isWanted(words));
  },
  message: (program) => {
    const cure =
      program.syntax === 'py'
        ? 'Remove each prompt: write `input()` with nothing in the brackets.'
        : 'Remove each prompt.';
    return `The program prints a prompt, such as ${quoted(promptsIn(program)[0] ?? '')}. The judge takes all that is printed as the answer, and nobody is there to be asked. ${cure}`;
  },
};

const piecesOf = (bytes: Buffer): string[] =>
  headOf(bytes)
    .split(/[\s:=]+/)
    .map((piece) => piece.replace(/[.,!]$/, ''))
    .filter((piece) => piece !== '');

export const extraText: HintRule = {
  id: 'extra-text',
  verdicts: ['WA'],
  isFallback: true,
  inRun: ({ output, answer }, { text }) => {
    const wanted = piecesOf(answer);
    const extra: string[] = [];
    let found = 0;
    for (const piece of piecesOf(output)) {
      if (piece === wanted[found]) {
        found++;
      } else {
        extra.push(piece);
      }
    }
    // A word that could itself be an answer, such as one NO too many, is a mistake of another kind.
    const isLabel = (piece: string): boolean =>
      /^\p{L}+$/u.test(piece) &&
      !/^(?:yes|no|true|false|impossible)$/i.test(piece) &&
      !wanted.includes(piece) &&
      text.includes(piece);
    const showsWorking = (): boolean => extra.length > 0 && onlyOutputHas({ output, answer }, /=/);
    return found > 0 && found === wanted.length && (extra.slice(0, 20).some(isLabel) || showsWorking());
  },
  message: () =>
    'The answer is there, but with extra text around it, such as a label, a prompt or a debugging message. Print only what the statement asks for, exactly as in its examples.',
};
