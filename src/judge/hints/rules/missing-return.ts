import type { HintRule } from '../rule.js';
import { onlyOutputHas } from '../search-output.js';

const ERROR =
  /error: missing return|: missing return\b|implicitly returns `\(\)`|not all code paths return|'return' expression required/;
const WARNING = /\[-Wreturn-type\]/;
const ENDS_WITHOUT_RETURN = /no return statement in function|control reaches end of non-void|does not return a value/;

export const missingReturn: HintRule = {
  id: 'missing-return',
  verdicts: ['CE', 'WA', 'RTE', 'TLE', 'MLE', 'OLE'],
  inProgram: ({ compileOutput }, verdict) =>
    verdict === 'CE'
      ? ERROR.test(compileOutput)
      : WARNING.test(compileOutput) && ENDS_WITHOUT_RETURN.test(compileOutput),
  message: ({ syntax, compileOutput }) => {
    const line = /:(\d{1,7}):\d{1,7}: warning: .{0,100}\[-Wreturn-type\]/.exec(compileOutput)?.[1];
    const subject = line === undefined ? 'A function' : `The function that ends on line ${line}`;
    const effect = line === undefined ? '' : ' The program may then crash, loop or compute nonsense.';
    const orVoid = ['c', 'cpp', 'java', 'cs'].includes(syntax) ? ', or declare the function `void`' : '';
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
