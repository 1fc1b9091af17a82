import { type Edit, type Rule, swap } from './edit.js';
import { type Dialect, pastBracket } from './mask.js';

const ORDERS = /^(?:[\w.:[\]]*[.:])?(?:sort|stable_sort|qsort|reverse) *\(/;
const TARGET = String.raw`\*?[\w.]+(?:\[.*\]|\.\w+|->\w+)*`;
const CHANGES = new RegExp(
  String.raw`^(?:(?:break|continue)$|(?:\+\+|--)\w|${TARGET} *(?:\+\+|--|(?:[-+*/%^|&]|//|<<|>>)?=(?![=>]))|[\w.:[\]]*\b(?:swap|memset|fill|clear|pop\w*|push\w*|append|add|insert|erase|remove)\()`,
);
const READS =
  /\b(?:f?scanf|getline|fgets|getchar|input|read(?:Int|Long|Line|line|lines|FileSync)?|next(?:Int|Long|Double|Line|Token))\s*\(|\bnext\(\)|\bcin\b|\bstdin\b|System\.in\b|sync_with_stdio/;
const GIVES_UP = /^(?:return \d+|exit\(\d+\))$/;

interface Statement {
  start: number;
  end: number;
  code: string;
}

/** Where a statement starts, past any `if (…)`, `for (…)`, `else` and braces. */
const skipHeads = (code: string, from: number): number => {
  const [head = '', opens] = /^(?:[\s{};]|else\b|do\b)*((?:if|for|while) *\()?/.exec(code.slice(from)) ?? [];
  const at = from + head.length;
  return opens === undefined ? at : skipHeads(code, pastBracket(code, at - 1) ?? code.length);
};

const isBalanced = (code: string): boolean => pastBracket(`(${code})`, 0) === code.length + 2;

/** A semicolon in a lambda among the arguments does not end the call. */
const findEnd = (code: string, start: number): number => {
  let at = start;
  while (at < code.length && code.charAt(at) !== ';') {
    at = (code.charAt(at) === '(' ? pastBracket(code, at) : undefined) ?? at + 1;
  }
  return Math.min(at, code.trimEnd().length);
};

const splitBraced = (code: string): Statement[] => {
  const statements: Statement[] = [];
  for (let start = skipHeads(code, 0); start < code.length; ) {
    const end = findEnd(code, start);
    statements.push({ start, end, code: code.slice(start, end) });
    start = skipHeads(code, end);
  }
  return statements;
};

const splitPython = (code: string): Statement[] => {
  const head = /^\s*(?:(?:if|elif|else|for|while)\b(?:[^:[]|\[[^\]]*\])*: *)?/.exec(code)?.[0].length ?? 0;
  return [...code.slice(head).matchAll(/[^;\s](?:[^;]*[^;\s])?/g)].map(({ 0: found, index }) => ({
    start: head + index,
    end: head + index + found.length,
    code: found,
  }));
};

const statementsOf = (code: string, dialect: Dialect): Statement[] =>
  dialect === 'python' ? splitPython(code) : splitBraced(code);

/** A mistake in reading fails the samples, so it says nothing of the tests. */
export const onlyReads = (code: string, dialect: Dialect): boolean =>
  READS.test(code) && statementsOf(code, dialect).every(({ code: part }) => READS.test(part) || GIVES_UP.test(part));

const drop = (code: string, dialect: Dialect, pattern: RegExp): Edit[] =>
  statementsOf(code, dialect)
    .filter((statement) => pattern.test(statement.code) && isBalanced(statement.code))
    .filter((statement) => !/[-+*/,=&|?\\]$/.test(statement.code.replace(/(\+\+|--)$/, '')))
    .filter(({ end }) => code.charAt(end) === ';' || dialect === 'python' || dialect === 'script')
    .map(({ start, end }) =>
      dialect === 'python'
        ? { start, end, text: 'pass' }
        : { start, end: end + Number(code.charAt(end) === ';'), text: '{}' },
    );

const dropChained = (code: string): Edit[] =>
  [...code.matchAll(/\.(?:sort|toSorted|reverse|toReversed|sorted)\(/g)].flatMap(({ 0: found, index }) => {
    const end = pastBracket(code, index + found.length - 1);
    return end === undefined ? [] : [{ start: index, end, text: '' }];
  });

const dropPythonOrder = (code: string): Edit[] => [
  ...swap(code, /\b(?:sorted|reversed)(?=\((?!.*\b(?:key|reverse) *=))/g, () => ['list']),
  ...swap(code, /\bsorted(?=\(.*\b(?:key|reverse) *=)/g, () => ['(lambda items, **_: list(items))']),
  ...swap(code, /(?<=\breverse *= *)True\b/g, () => ['False']),
  ...swap(code, /\[::-1\]/g, () => ['[:]']),
];

export const dropOrder: Rule = (code, dialect) => {
  const whole = drop(code, dialect, ORDERS);
  if (dialect === 'python') {
    return [...whole, ...dropPythonOrder(code)];
  }
  return whole.length > 0 || dialect === 'c' ? whole : dropChained(code);
};

// In Python, an assignment at the margin is nearly always the name's first.
export const dropStatement: Rule = (code, dialect) =>
  dialect === 'python' && /^\w+ *=/.test(code) ? [] : drop(code, dialect, CHANGES);
