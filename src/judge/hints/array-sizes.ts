// How much memory a source's arrays take, where their sizes are constants.
import { matchesIn, oncePerSource } from './search-source.js';
import type { BySyntax, SourceCode } from './source-code.js';

const CONSTANT = /(?:#define +(\w{1,40}) +|\b(\w{1,40}) {0,8}(?::[\w ]{1,12})?= {0,8})([\w' .*+<()-]{1,60})/g;
const NUMBER = /^(\d+(?:\.\d+)?(?:e\d+)?)[ul]{0,3}$/i;
const MAX_CONSTANT_DEPTH = 3;

/** A name that is given a value twice is a variable, and has none here. */
const constantsIn = (code: string): Map<string, string> => {
  const constants = new Map<string, string>();
  for (const [, macro, variable, value = ''] of code.matchAll(CONSTANT)) {
    const name = macro ?? variable ?? '';
    constants.set(name, constants.has(name) ? '' : value);
  }
  return constants;
};

/** The value of a sum of products, such as `2 * N + 5`, `1 << 30` or `10 ** 9`. NaN for anything else. */
const evaluate = (expression: string, constants: ReadonlyMap<string, string>, depth = 0): number => {
  const factorOf = (text: string): number => {
    const [, base = '', operator, exponent = ''] = /^(\d+)(\^|<<)(\d+)$/.exec(text) ?? [];
    if (operator !== undefined) {
      return operator === '^' ? Number(base) ** Number(exponent) : Number(base) * 2 ** Number(exponent);
    }
    const constant = depth < MAX_CONSTANT_DEPTH ? constants.get(text) : undefined;
    return constant === undefined ? Number(NUMBER.exec(text)?.[1]) : evaluate(constant, constants, depth + 1);
  };
  const plain = expression.replace(/\(int\)|\bint\(|[\s()]|(?<=\d)['_](?=\d)/g, '').replaceAll('**', '^');
  const products = plain.split('+', 3).map((term) => term.split('*', 3).reduce((all, text) => all * factorOf(text), 1));
  return products.reduce((sum, product) => sum + product, 0);
};

/** An array: the type of its elements, and an expression for each of its dimensions. */
interface Declaration {
  type: string;
  dimensions: string[];
}

const inBrackets = (text: string): string[] => text.slice(1, -1).split(/\] {0,8}\[|,/);

const C_STATEMENT =
  /(?<=^|[;{}\n])[ \t]{0,40}((?:[\w:]{1,20}(?:<[\w ,:]{1,40}>)?[ \t]{1,8}){1,4})(\w{1,40} {0,8}[[,][^;(){}\n]{1,300})/g;
const C_ARRAY = /(?:^|,) {0,8}\w{1,40} {0,8}((?:\[[^[\]]{1,60}\] ?){1,5})/g;
const RUST_ARRAY = /\[(?:(?:vec!)?\[(\w{1,20}); ?([^;\]]{1,60})\]|(\w{1,20})); ?([^;\]]{1,60})\]/g;
const SIZED_BY_CALL = /\b(\w{0,10})Array\(([^()]{1,60})\)/g;
const NEW_ARRAY = /\bnew ([\w ]{1,20})((?:\[[^[\]]{1,60}\]){1,5})/g;
const VECTOR =
  /\bvector ?<(?:vector ?<)?([\w ]{1,20})> ?>? ?\w{1,40} ?\(([^,;()]{1,60})(?:, ?vector ?<[\w ]{1,20}> ?\(([^,;()]{1,60}))?/g;
const GO_ARRAY = /((?:\[[^[\]]{1,60}\]){1,5})([a-z]\w{1,8})|\bmake\(\[\](\w{1,10}), ?([^,)]{1,60})/g;
const PASCAL_ARRAY = /\barray {0,8}\[([^\]]{1,100})\] {0,8}of {1,8}(\w{1,20})/gi;
const PYTHON_LIST = /\[\w{1,8}\] ?\* ?([\w *+()]{1,60}?)(?: for \w{1,20} in range\(([^)]{1,60})\)|$)/gm;

const madeWithNew = (source: SourceCode): Declaration[] =>
  matchesIn(source, NEW_ARRAY).map(([, type = '', sizes = '']) => ({ type, dimensions: inBrackets(sizes) }));

const sizedByCall = (source: SourceCode): Declaration[] =>
  matchesIn(source, SIZED_BY_CALL).map(([, type = '', length = '']) => ({ type, dimensions: [length] }));

const cArrays = (source: SourceCode): Declaration[] => [
  ...[...source.code.matchAll(C_STATEMENT)]
    .filter(([, type = '']) => !/\b(?:return|else|typedef|extern|delete)\b/.test(type))
    .slice(0, 100)
    .flatMap(([, type = '', names = '']) =>
      [...names.matchAll(C_ARRAY)].map(([, sizes = '']) => ({ type, dimensions: inBrackets(sizes.trim()) })),
    ),
  ...madeWithNew(source),
  ...matchesIn(source, VECTOR).map(([, type = '', rows = '', columns = '1']) => ({
    type,
    dimensions: [rows, columns],
  })),
];

const DECLARATIONS: BySyntax<(source: SourceCode) => Declaration[]> = {
  c: cArrays,
  cpp: cArrays,
  cs: madeWithNew,
  java: madeWithNew,
  kt: sizedByCall,
  go: (source) =>
    matchesIn(source, GO_ARRAY).map(([, sizes, type, madeType = '', length = '']) => ({
      type: (type ?? madeType).replace(/^int$/, 'int64'),
      dimensions: sizes === undefined ? [length] : inBrackets(sizes),
    })),
  js: sizedByCall,
  rs: (source) =>
    matchesIn(source, RUST_ARRAY).map(([, inner, columns = '1', element = '', rows = '']) => ({
      type: (inner ?? element).replace(/^[\d_]+/, ''),
      dimensions: [rows, columns],
    })),
  pas: (source) =>
    matchesIn(source, PASCAL_ARRAY).map(([, ranges = '', type = '']) => ({
      type,
      dimensions: ranges.split(',').map((range) => range.split('..').at(-1) ?? ''),
    })),
  py: (source) =>
    matchesIn(source, PYTHON_LIST).map(([, length = '', rows = '1']) => ({ type: 'long', dimensions: [length, rows] })),
};

const elementBytes = (type: string): number => {
  if (/\b(?:long|ll|double|real|u?int64(?:_t)?|float64|[iuf]64|usize|size_t|string|pair)\b/i.test(type)) {
    return 8;
  }
  return /\b(?:bool|boolean|char|byte|short|false|true|u8|u?int8(?:_t)?)\b/i.test(type) ? 1 : 4;
};

/** An estimate of the total. An array whose size is not a constant counts as nothing. */
export const arrayBytes: (source: SourceCode) => number = oncePerSource((source) => {
  const constants = constantsIn(source.code);
  const sizes = (DECLARATIONS[source.syntax]?.(source) ?? []).map(({ type, dimensions }) =>
    dimensions.slice(0, 5).reduce((bytes, dimension) => bytes * evaluate(dimension, constants), elementBytes(type)),
  );
  return sizes.filter(Number.isFinite).reduce((sum, bytes) => sum + bytes, 0);
});
