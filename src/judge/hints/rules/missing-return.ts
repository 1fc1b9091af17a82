import type { HintRule, ProgramFacts } from '../rule.js';
import { onlyOutputHas } from '../search-output.js';

const ERROR =
  /error: missing return|: missing return\b|implicitly returns `\(\)`|not all code paths return|'return' expression required|missing return statement/;
const WARNING =
  /:(\d{1,7}):\d{1,7}: warning: (?:no return statement in|control reaches end of non-void|non-void function does not return)/g;
const FUNCTION_NAME = /In function \W{1,4}(\w{1,80})\W{1,4}:/g;

/** C lets a function end with no value, so long as no caller uses one. gcc names the function above its warnings. */
const isHarmlessInC = (code: string, outputAbove: string): boolean => {
  const name = [...outputAbove.matchAll(FUNCTION_NAME)].at(-1)?.[1];
  return name !== undefined && !new RegExp(`(?:[-+*/%=(,<>!?&|[]|\\breturn)\\s{0,8}${name} ?\\(`).test(code);
};

const lineOfMissingReturn = ({ syntax, code, compileOutput }: ProgramFacts): string | undefined =>
  [...compileOutput.matchAll(WARNING)].find(
    ({ index }) => syntax !== 'c' || !isHarmlessInC(code, compileOutput.slice(0, index)),
  )?.[1];

export const missingReturn: HintRule = {
  id: 'missing-return',
  verdicts: ['CE', 'WA', 'RTE', 'TLE', 'MLE', 'OLE'],
  inProgram: (program, verdict) =>
    verdict === 'CE' ? ERROR.test(program.compileOutput) : lineOfMissingReturn(program) !== undefined,
  message: (program) => {
    const line = lineOfMissingReturn(program);
    const subject = line === undefined ? 'A function' : `The function that ends on line ${line}`;
    const effect = line === undefined ? '' : ' The program may then crash, loop or compute nonsense.';
    const orVoid = ['c', 'cpp', 'java', 'cs'].includes(program.syntax) ? ', or declare the function `void`' : '';
    return `${subject} should return a value, but can reach its end with no \`return\`.${effect} Return a value on every path${orVoid}.`;
  },
};

/** Python and JavaScript let a function end with no `return`, and give a value that means nothing. */
export const noValue: HintRule = {
  id: 'no-value',
  verdicts: ['WA', 'RTE'],
  inRun: (run, { syntax, text }) => {
    if (syntax === 'js') {
      return run.verdict === 'WA' && onlyOutputHas(run, /\bundefined\b/) && !/['"`]undefined/.test(text);
    }
    const printedNone = run.verdict === 'WA' && onlyOutputHas(run, /\bNone\b/) && !/['"]None/.test(text);
    return syntax === 'py' && (printedNone || /^(?:Type|Attribute)Error: .{0,100}NoneType/m.test(run.stderr));
  },
  message: ({ syntax }) =>
    syntax === 'js'
      ? 'The program printed `undefined` in place of a value. That comes from a function that ends with no `return`, or from an index outside its array.'
      : 'The program got `None` in place of a value. That comes from a function that ends with no `return`, or from using the result of `print(...)`, `.sort()` or `.append(...)`. Return a value on every path.',
};
