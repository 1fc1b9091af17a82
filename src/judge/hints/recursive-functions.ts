// The functions of a source that call themselves.
import { afterClosingBracket } from '../../languages/mask.js';
import { matchesIn, oncePerSource } from './search-source.js';
import type { BySyntax, SourceCode } from './source-code.js';

const MAX_BODY_LENGTH = 4000;

const TYPED_HEADER =
  /\b(?:void|u?int\w{0,4}|unsigned|size_t|long|ll|float|double|bool|boolean|[sS]tring|BigInteger) (\w{1,40}) ?\([^;{}()]{0,200}\)[\w\s]{0,40}(?=\{|=>)/g;

/** Each captures a function's name, and ends before its body. */
const HEADERS: BySyntax<RegExp> = {
  c: TYPED_HEADER,
  cpp: TYPED_HEADER,
  cs: TYPED_HEADER,
  go: /\b(?:func (\w{1,40})|(\w{1,40}) = func)\([^{\n]{0,200}(?=\{)/g,
  hs: /^([a-z]\w{0,40}) [^:=\n]{1,80}(?==|\n)/gm,
  java: TYPED_HEADER,
  js: /\b(?:function (\w{1,40})|(\w{1,40}) = (?:function ?)?)\([^{=\n]{0,200}(?:=> ?)?/g,
  kt: /\bfun (\w{1,40})\([^{=\n]{0,200}/g,
  py: /\bdef (\w{1,40})/g,
  rb: /\bdef (\w{1,40})/g,
};

/** What is in the braces after a header, or else the rest of its line and the lines below that are indented further. */
const bodyAfter = (code: string, start: number, end: number): string => {
  const rest = code.slice(end, end + MAX_BODY_LENGTH);
  if (rest.startsWith('{')) {
    return rest.slice(0, afterClosingBracket(rest, 0));
  }
  const indent = code.slice(code.lastIndexOf('\n', start) + 1, end).search(/\S/);
  const [first = '', ...below] = rest.split('\n');
  const count = below.findIndex((line) => /\S/.test(line) && line.search(/\S/) <= indent);
  return [first, ...below.slice(0, count < 0 ? undefined : count)].join('\n');
};

export interface RecursiveFunction {
  name: string;
  body: string;
  /** The call may be to another function of that name: the source's own, or one of the library's. */
  isOverloaded: boolean;
}

const LIBRARY_NAMES = /^(?:max|min|abs|pow|sqrt|gcd|lcm|swap|sort|find|count|read|write|size|round|log2?)$/;

export const recursiveFunctions: (source: SourceCode) => RecursiveFunction[] = oncePerSource((source) => {
  const functions = matchesIn(source, HEADERS[source.syntax]).map(({ index, 0: header, 1: name, 2: variable }) => ({
    name: name ?? variable ?? '',
    body: bodyAfter(source.code, index, index + header.length),
  }));
  return functions
    .filter(({ name, body }) =>
      new RegExp(`(?<![\\w.>:])(?:self\\.|this\\.)?${name}${source.syntax === 'hs' ? ' ' : ' ?\\('}`).test(body),
    )
    .map(({ name, body }) => ({
      name,
      body,
      isOverloaded: LIBRARY_NAMES.test(name) || functions.filter((other) => other.name === name).length > 1,
    }));
});
