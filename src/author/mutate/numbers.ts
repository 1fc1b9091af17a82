import { type Edit, type Rule, swap } from './edit.js';
import { type Dialect, pastBracket } from './mask.js';

const NUMBER = /(?<![\w.']|\d[eE][+-])(?:0|[1-9](?:['_]?\d)*)(?:[eE]\d)?(?=[uUlLn]*(?![\w.']))/g;
const ONE = / *(?<=[\w)\]] *)(?<!\b(?:return|else|case) *)[+-] *1(?![\w.']| *[*/%])/g;
const SIZED =
  /\b(?:const|constexpr|final|enum|define|new|Array|vector|array|bitset|malloc|calloc|resize)\b|^[A-Z_]+ *=|\] *\*|\b(?:int|long|short|char|bool|double|ll) +[^=(]*\[/;
/** Below this a number is an index, a step or a factor, and not a size. */
const LEAST_SIZE = 10;

const read = (literal: string): number => Number(literal.replace(/['_]/g, ''));

const shiftEnd = (end: number): Edit[] => [' - 1', ' + 1'].map((text) => ({ start: end, end, text }));

const shiftRanges = (code: string): Edit[] =>
  [...code.matchAll(/\brange\(/g)].flatMap(({ 0: found, index }) => {
    const start = index + found.length;
    const end = pastBracket(code, start - 1);
    if (end === undefined) {
      return [];
    }
    const inside = code.slice(start, end - 1).replace(/[([][^()[\]]*[)\]]/g, (part) => '_'.repeat(part.length));
    const [first = '', second] = inside.split(',');
    const ends = second === undefined ? [first] : [first, `${first},${second}`];
    return [
      ...(second === undefined ? [{ start, end: start, text: '1, ' }] : []),
      ...ends.filter((part) => !/\b\d+$/.test(part)).flatMap((part) => shiftEnd(start + part.length)),
    ];
  });

const shiftLoops = (code: string, dialect: Dialect): Edit[] =>
  dialect === 'python'
    ? shiftRanges(code)
    : [/\bfor *\([^;=]*=[^;]*(?=;)/g, /\bfor *\([^;]*;[^;]*[<>][^;]*(?=;)/g]
        .flatMap((pattern) => [...code.matchAll(pattern)])
        .filter(([found]) => !/\b\d+$/.test(found))
        .flatMap(({ 0: found, index }) => shiftEnd(index + found.length));

const shiftConstants = (code: string): Edit[] =>
  // An exit code is no part of the answer.
  /^\s*(?:return 0;|(?:\w+\.)?exit\(\d+\);?)\s*$/.test(code)
    ? []
    : swap(code, NUMBER, (found) => {
        const value = read(found);
        return Number.isSafeInteger(value + 1) ? [value + 1, value - 1].filter((next) => next >= 0).map(String) : [];
      });

export const shiftByOne: Rule = (code, dialect) => [
  ...swap(code, ONE, () => ['']),
  ...shiftLoops(code, dialect),
  // Adding 0 is the dropped 1 again.
  ...shiftConstants(code).filter(({ start, text }) => text !== '0' || !/[+-] *$/.test(code.slice(0, start))),
];

export const shrinkSize: Rule = (code) =>
  SIZED.test(code)
    ? swap(code, NUMBER, (found) => {
        const value = read(found);
        const smaller = [value * 0.9, value / 2, value / 10].map((next) => String(Math.floor(next)));
        return value >= LEAST_SIZE && Number.isSafeInteger(value) ? smaller : [];
      })
    : [];

const narrowDeclaration = (code: string): Edit[] =>
  swap(code, /(?<!\b(?:long|short) +|\bfor *\( *)\bint(?= +(?!long\b)\w+ *[=,;[]|` +\w)/g, () => ['short']);

const NARROWER: Record<Dialect, Rule> = {
  c: (code) => [
    ...swap(code, /\blong(?: +long)?(?: +int)?\b(?! +(?:double|long))/g, () => ['int']),
    ...swap(code, /(?<!\b(?:define|using|long) +)\b(?:ll|LL|ull|i64)\b/g, () => ['int']),
    ...swap(code, /\bu?int(?:64|32)_t\b/g, (found) => [found.replace('32', '16').replace('64', '32')]),
    ...swap(code, /\b__int128(?:_t)?\b/g, () => ['long long']),
    ...swap(code, /(?<=\b\d+)(?:LL|ll)\b/g, () => ['']),
    ...swap(code, /\bshort(?: +int)?\b/g, () => ['signed char']),
    ...(/\bmain\b/.test(code) ? [] : narrowDeclaration(code)),
  ],
  java: (code) => [
    ...swap(code, /\blong\b(?!\[)/g, () => ['int']),
    ...swap(code, /(?<=\b\d{1,9})L\b/g, () => ['']),
    ...swap(code, /\(short\)/g, () => ['(byte)']),
    // An array's type is named twice, and both must change.
    ...swap(code, /\blong\[[^"]*\bnew long\b/g, (found) => [found.replace(/\blong\b/g, 'int')]),
    ...swap(code, /\bint\[[^"]*\bnew int\b/g, (found) => [found.replace(/\bint\b/g, 'short')]),
  ],
  python: () => [],
  script: (code) =>
    swap(code, /\b(?:(?:Int|Uint)(?:32|16)|Float64)Array\b/g, (found) => [
      found.replace(/\d+/, (bits) => String(Number(bits) / 2)),
    ]),
};

export const narrowType: Rule = (code, dialect) => NARROWER[dialect](code, dialect);
