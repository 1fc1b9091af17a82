import { afterClosingBracket } from '../../languages/mask.js';
import { type Edit, type Rule, replaceEach } from './edit.js';
import type { Dialect } from './mask.js';

const NUMBER = /(?<![\w.']|\d[eE][+-])(?:0|[1-9](?:['_]?\d)*)(?:[eE]\d)?(?=[uUlLn]*(?![\w.']))/g;
const PLUS_OR_MINUS_ONE = / *(?<=[\w)\]] *)(?<!\b(?:return|else|case) *)[+-] *1(?![\w.']| *[*/%])/g;
const DECLARES_SIZE =
  /\b(?:const|constexpr|final|enum|define|new|Array|vector|array|bitset|malloc|calloc|resize)\b|^[A-Z_]+ *=|\] *\*|\b(?:int|long|short|char|bool|double|ll) +[^=(]*\[/;
/** Below this a number is an index, a step or a factor, and not a size. */
const MIN_SIZE = 10;

const parseLiteral = (literal: string): number => Number(literal.replace(/['_]/g, ''));

const shiftEnd = (end: number): Edit[] => [' - 1', ' + 1'].map((text) => ({ start: end, end, text }));

const shiftRanges = (code: string): Edit[] =>
  [...code.matchAll(/\brange\(/g)].flatMap(({ 0: found, index }) => {
    const start = index + found.length;
    const end = afterClosingBracket(code, start - 1);
    if (end === undefined) {
      return [];
    }
    const inside = code.slice(start, end - 1).replace(/[([][^()[\]]*[)\]]/g, (part) => '_'.repeat(part.length));
    const [first = '', second] = inside.split(',');
    const ends = second === undefined ? [first] : [first, `${first},${second}`];
    const edits = ends.filter((part) => !/\b\d+$/.test(part)).flatMap((part) => shiftEnd(start + part.length));
    return second === undefined ? [{ start, end: start, text: '1, ' }, ...edits] : edits;
  });

const shiftLoops = (code: string, dialect: Dialect): Edit[] =>
  dialect === 'python'
    ? shiftRanges(code)
    : [/\bfor *\([^;=]*=[^;]*(?=;)/g, /\bfor *\([^;]*;[^;]*[<>][^;]*(?=;)/g]
        .flatMap((pattern) => [...code.matchAll(pattern)])
        .filter(([found]) => !/\b\d+$/.test(found))
        .flatMap(({ 0: found, index }) => shiftEnd(index + found.length));

const shiftConstants = (code: string): Edit[] =>
  // An exit code is not part of the answer.
  /^\s*(?:return 0;|(?:\w+\.)?exit\(\d+\);?)\s*$/.test(code)
    ? []
    : replaceEach(code, NUMBER, (found) => {
        const value = parseLiteral(found);
        return Number.isSafeInteger(value + 1) ? [value + 1, value - 1].filter((next) => next >= 0).map(String) : [];
      });

export const shiftByOne: Rule = (code, dialect) => [
  ...replaceEach(code, PLUS_OR_MINUS_ONE, () => ['']),
  ...shiftLoops(code, dialect),
  // Changing `+ 1` to `+ 0` would repeat the mutant that drops it.
  ...shiftConstants(code).filter(({ start, text }) => text !== '0' || !/[+-] *$/.test(code.slice(0, start))),
];

export const shrinkSize: Rule = (code) =>
  DECLARES_SIZE.test(code)
    ? replaceEach(code, NUMBER, (found) => {
        const value = parseLiteral(found);
        const smaller = [value * 0.9, value / 2, value / 10].map((next) => String(Math.floor(next)));
        return value >= MIN_SIZE && Number.isSafeInteger(value) ? smaller : [];
      })
    : [];

const narrowDeclaration = (code: string): Edit[] =>
  /\bmain\b/.test(code)
    ? []
    : replaceEach(code, /(?<!\b(?:long|short) +|\bfor *\( *)\bint(?= +(?!long\b)\w+ *[=,;[]|` +\w)/g, () => ['short']);

const NARROWING_RULES: Record<Dialect, Rule> = {
  c: (code) => [
    ...replaceEach(code, /\blong(?: +long)?(?: +int)?\b(?! +(?:double|long))/g, () => ['int']),
    ...replaceEach(code, /(?<!\b(?:define|using|long) +)\b(?:ll|LL|ull|i64)\b/g, () => ['int']),
    ...replaceEach(code, /\bu?int(?:64|32)_t\b/g, (found) => [found.replace('32', '16').replace('64', '32')]),
    ...replaceEach(code, /\b__int128(?:_t)?\b/g, () => ['long long']),
    ...replaceEach(code, /(?<=\b\d+)(?:LL|ll)\b/g, () => ['']),
    ...replaceEach(code, /\bshort(?: +int)?\b/g, () => ['signed char']),
    ...narrowDeclaration(code),
  ],
  java: (code) => [
    ...replaceEach(code, /\blong\b(?!\[)/g, () => ['int']),
    ...replaceEach(code, /(?<=\b\d{1,9})L\b/g, () => ['']),
    ...replaceEach(code, /\(short\)/g, () => ['(byte)']),
    // An array's type is named twice, and both must change.
    ...replaceEach(code, /\blong\[[^"]*\bnew long\b/g, (found) => [found.replace(/\blong\b/g, 'int')]),
    ...replaceEach(code, /\bint\[[^"]*\bnew int\b/g, (found) => [found.replace(/\bint\b/g, 'short')]),
  ],
  python: () => [],
  script: (code) =>
    replaceEach(code, /\b(?:(?:Int|Uint)(?:32|16)|Float64)Array\b/g, (found) => [
      found.replace(/\d+/, (bits) => String(Number(bits) / 2)),
    ]),
};

export const narrowType: Rule = (code, dialect) => NARROWING_RULES[dialect](code, dialect);
