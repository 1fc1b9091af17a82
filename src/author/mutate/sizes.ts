// Spare room does no harm, so a mutant with more of it could never be caught and would only dilute the figures.
import type { Edit } from './edit.js';
import { type Dialect, pastBracket } from './mask.js';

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

/** The bracket at `open` and any square ones right after it. */
const dimensionsAt = (code: string, open: number): Span[] => {
  const end = pastBracket(code, open);
  return end === undefined ? [] : [{ start: open, end }, ...(code[end] === '[' ? dimensionsAt(code, end) : [])];
};

/** The brackets of `int a[9], b[9] = {c[0]}`, but not those of its values. */
const declared = (code: string, { start, end }: Span): Span[] => {
  const spans: Span[] = [];
  let isValue = false;
  for (let at = start + 1; at < end; at++) {
    const sign = code.charAt(at);
    isValue = sign === '=' || (isValue && sign !== ',');
    if ('([{'.includes(sign)) {
      const past = pastBracket(code, at) ?? end;
      spans.push(...(sign === '[' && !isValue ? [{ start: at, end: past }] : []));
      at = past - 1;
    }
  }
  return spans;
};

/** A second argument is a value to fill with. */
const firstArgument = (code: string, { start, end }: Span): Span => {
  const comma = code.indexOf(',', start);
  return { start, end: comma === -1 ? end : Math.min(comma, end) };
};

const sizesIn = (code: string, dialect: Dialect): Span[] => [
  ...(dialect === 'c' ? spansOf(code, DECLARATION).flatMap((span) => declared(code, span)) : []),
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

/** Tells, for one masked line, whether an edit makes an array or the constant that sizes one larger. */
export const enlargesIn = (code: string, dialect: Dialect, names: ReadonlySet<string>): ((edit: Edit) => boolean) => {
  const constants = [...(IS_CONSTANT.test(code) ? code.matchAll(CONSTANT) : [])]
    .filter(([, defined, assigned, value]) => names.has(defined ?? assigned!) && !/[[(].*[A-Za-z]{2}|\[/.test(value!))
    .map(({ 0: found, 3: value, index }) => ({
      start: index + found.length - value!.length,
      end: index + found.length,
    }));
  const sizes = [...sizesIn(code, dialect), ...constants];
  return ({ start, end, text }) => {
    const old = code.slice(start, end).replace(/['_ ]/g, '');
    const sign = /- *$/.test(code.slice(0, start)) ? -1 : 1;
    const grows = old === '-' ? text === '+' : sign * (Number(text) - Number(old)) > 0;
    return grows && sizes.some((size) => size.start <= start && end <= size.end);
  };
};
