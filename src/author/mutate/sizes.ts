// Finds array sizes. A larger array does no harm, so no test could kill such a mutant, and none is made.

import { afterClosingBracket } from '../../languages/mask.js';
import { itemAt, required } from '../../support/required.js';
import type { Edit } from './edit.js';
import type { Dialect } from './mask.js';

type Span = Pick<Edit, 'start' | 'end'>;

const DECLARATION =
  /(?:^|[;{])\s*(?!(?:return|else|do|case|delete|throw|goto)\b)[A-Za-z_][\w:]*(?:`[^;=]*`)?(?: +[\w:]+(?:`[^;=]*`)?)* +\**\w+ *[[,=][^;]*/g;
const ALLOCATION =
  /\b(?:new +[\w.:]+(?: +\w+)*(?:`[^;=]*`)? *\[|(?:\w*Array|bytearray|[mc]alloc|resize|reserve|assign)(?:`[^;=(]*`)?\(|vector *`[^;=(]*` *\w*\()/g;
const TYPE_SIZE = /(?<=\b(?:bitset *`|array *`[^;=]*,))[^`,;]*(?=`)/g;
const REPETITION = /(?<=(?<![\w)\]])\[[^[\]]*\] *\* *)(?:\w+|\([^()]*\))/g;
const CONSTANT = /(?:#\s*define +(\w+) +|\b([A-Za-z_]\w*) *= *)([^,;]*)/g;
const IS_CONSTANT = /\b(?:const|constexpr|final|enum|define)\b|^[A-Z][A-Z_\d]* *=/;

const spansOf = (code: string, pattern: RegExp): Span[] =>
  [...code.matchAll(pattern)].map(({ 0: found, index }) => ({ start: index, end: index + found.length }));

/** The spans of the bracket pair that starts at `open` and of any `[…]` right after it, as in `new int[n][m]`. */
const dimensionsAt = (code: string, open: number): Span[] => {
  const end = afterClosingBracket(code, open);
  if (end === undefined) {
    return [];
  }
  return code[end] === '[' ? [{ start: open, end }, ...dimensionsAt(code, end)] : [{ start: open, end }];
};

/** The dimensions in a declaration. In `int a[9], b[9] = {c[0]}` these are both `[9]`, and not `[0]`. */
const declaredDimensions = (code: string, { start, end }: Span): Span[] => {
  const spans: Span[] = [];
  let isValue = false;
  for (let at = start + 1; at < end; at++) {
    const character = code.charAt(at);
    isValue = character === '=' || (isValue && character !== ',');
    if ('([{'.includes(character)) {
      const after = afterClosingBracket(code, at) ?? end;
      if (character === '[' && !isValue) {
        spans.push({ start: at, end: after });
      }
      at = after - 1;
    }
  }
  return spans;
};

/** An allocation's size is its first argument. A second is the value to fill it with. */
const firstArgument = (code: string, { start, end }: Span): Span => {
  const comma = code.indexOf(',', start);
  return { start, end: comma === -1 ? end : Math.min(comma, end) };
};

const sizesIn = (code: string, dialect: Dialect): Span[] => [
  ...(dialect === 'c' ? spansOf(code, DECLARATION).flatMap((span) => declaredDimensions(code, span)) : []),
  ...spansOf(code, ALLOCATION).flatMap(({ end }) => dimensionsAt(code, end - 1).map((at) => firstArgument(code, at))),
  ...spansOf(code, dialect === 'python' ? REPETITION : TYPE_SIZE),
];

/** The names that masked lines use in the size of an array. */
export const sizeNamesOf = (lines: readonly string[], dialect: Dialect): Set<string> =>
  new Set(
    lines.flatMap((code) =>
      sizesIn(code, dialect).flatMap(({ start, end }) => code.slice(start, end).match(/\b[A-Za-z_]\w*/g) ?? []),
    ),
  );

/** The values of the constants on this line that are used as sizes. */
const sizeConstantsIn = (code: string, sizeNames: ReadonlySet<string>): Span[] => {
  if (!IS_CONSTANT.test(code)) {
    return [];
  }
  return [...code.matchAll(CONSTANT)].flatMap((match) => {
    const name = required(match[1] ?? match[2], "a constant's name");
    const value = itemAt(match, 3);
    const end = match.index + match[0].length;
    return sizeNames.has(name) && !/[[(].*[A-Za-z]{2}|\[/.test(value) ? { start: end - value.length, end } : [];
  });
};

/** For one masked line, a function that tells whether an edit enlarges an array or the constant that sizes one. */
export const enlargementDetector = (
  code: string,
  dialect: Dialect,
  sizeNames: ReadonlySet<string>,
): ((edit: Edit) => boolean) => {
  const sizes = [...sizesIn(code, dialect), ...sizeConstantsIn(code, sizeNames)];
  return ({ start, end, text }) => {
    const old = code.slice(start, end).replace(/['_ ]/g, '');
    const sign = /- *$/.test(code.slice(0, start)) ? -1 : 1;
    const grows = old === '-' ? text === '+' : sign * (Number(text) - Number(old)) > 0;
    return grows && sizes.some((size) => size.start <= start && end <= size.end);
  };
};
