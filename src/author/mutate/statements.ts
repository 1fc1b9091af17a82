import { afterClosingBracket } from '../../languages/mask.js';
import { type Edit, type Rule, replaceEach } from './edit.js';
import type { Dialect } from './mask.js';

const SORT_CALL = /^(?:[\w.:[\]]*[.:])?(?:sort|stable_sort|qsort|reverse) *\(/;
const TARGET = String.raw`\*?[\w.]+(?:\[.*\]|\.\w+|->\w+)*`;
/** A statement that changes a value or the flow of a loop. */
const SIDE_EFFECT = new RegExp(
  String.raw`^(?:(?:break|continue)$|(?:\+\+|--)\w|${TARGET} *(?:\+\+|--|(?:[-+*/%^|&]|//|<<|>>)?=(?![=>]))|[\w.:[\]]*\b(?:swap|memset|fill|clear|pop\w*|push\w*|append|add|insert|erase|remove)\()`,
);
const READS_INPUT =
  /\b(?:f?scanf|getline|fgets|getchar|input|read(?:Int|Long|Line|line|lines|FileSync)?|next(?:Int|Long|Double|Line|Token))\s*\(|\bnext\(\)|\bcin\b|\bstdin\b|System\.in\b|sync_with_stdio/;
const EXITS = /^(?:return \d+|exit\(\d+\))$/;

interface Statement {
  start: number;
  end: number;
  code: string;
}

/** Where a statement starts, past any `if (…)`, `for (…)`, `else` and braces. */
const skipControlFlow = (code: string, from: number): number => {
  const [head = '', opens] = /^(?:[\s{};]|else\b|do\b)*((?:if|for|while) *\()?/.exec(code.slice(from)) ?? [];
  const at = from + head.length;
  return opens === undefined ? at : skipControlFlow(code, afterClosingBracket(code, at - 1) ?? code.length);
};

const isBalanced = (code: string): boolean => afterClosingBracket(`(${code})`, 0) === code.length + 2;

/** A semicolon in a lambda among the arguments does not end the call. */
const findStatementEnd = (code: string, start: number): number => {
  let at = start;
  while (at < code.length && code.charAt(at) !== ';') {
    at = (code.charAt(at) === '(' ? afterClosingBracket(code, at) : undefined) ?? at + 1;
  }
  return Math.min(at, code.trimEnd().length);
};

const splitCLike = (code: string): Statement[] => {
  const statements: Statement[] = [];
  for (let start = skipControlFlow(code, 0); start < code.length; ) {
    const end = findStatementEnd(code, start);
    statements.push({ start, end, code: code.slice(start, end) });
    start = skipControlFlow(code, end);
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
  dialect === 'python' ? splitPython(code) : splitCLike(code);

/** A line that only reads input is not mutated: a mistake in reading fails the samples, so it says nothing about the tests. */
export const onlyReadsInput = (code: string, dialect: Dialect): boolean =>
  READS_INPUT.test(code) &&
  statementsOf(code, dialect).every(({ code: part }) => READS_INPUT.test(part) || EXITS.test(part));

const dropMatching = (code: string, dialect: Dialect, pattern: RegExp): Edit[] =>
  statementsOf(code, dialect)
    .filter((statement) => pattern.test(statement.code) && isBalanced(statement.code))
    .filter((statement) => !/[-+*/,=&|?\\]$/.test(statement.code.replace(/(\+\+|--)$/, '')))
    .filter(({ end }) => code.charAt(end) === ';' || dialect === 'python' || dialect === 'script')
    .map(({ start, end }) => {
      if (dialect === 'python') {
        return { start, end, text: 'pass' };
      }
      return { start, end: code.charAt(end) === ';' ? end + 1 : end, text: '{}' };
    });

const dropChainedSort = (code: string): Edit[] =>
  [...code.matchAll(/\.(?:sort|toSorted|reverse|toReversed|sorted)\(/g)].flatMap(({ 0: found, index }) => {
    const end = afterClosingBracket(code, index + found.length - 1);
    return end === undefined ? [] : [{ start: index, end, text: '' }];
  });

const dropPythonSort = (code: string): Edit[] => [
  ...replaceEach(code, /\b(?:sorted|reversed)(?=\((?!.*\b(?:key|reverse) *=))/g, () => ['list']),
  ...replaceEach(code, /\bsorted(?=\(.*\b(?:key|reverse) *=)/g, () => ['(lambda items, **_: list(items))']),
  ...replaceEach(code, /(?<=\breverse *= *)True\b/g, () => ['False']),
  ...replaceEach(code, /\[::-1\]/g, () => ['[:]']),
];

export const dropSort: Rule = (code, dialect) => {
  const whole = dropMatching(code, dialect, SORT_CALL);
  if (dialect === 'python') {
    return [...whole, ...dropPythonSort(code)];
  }
  return whole.length > 0 || dialect === 'c' ? whole : dropChainedSort(code);
};

// In Python, an unindented assignment nearly always defines the name, and dropping it only crashes.
export const dropStatement: Rule = (code, dialect) =>
  dialect === 'python' && /^\w+ *=/.test(code) ? [] : dropMatching(code, dialect, SIDE_EFFECT);
