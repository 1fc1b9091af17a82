import { type Rule, replaceEach } from './edit.js';

const COMPARISONS: Record<string, string[]> = {
  '<': ['<=', '>'],
  '<=': ['<', '=='],
  '>': ['>=', '<'],
  '>=': ['>', '=='],
  '==': ['!=', '<=', '>='],
  '!=': ['==', '<', '>'],
  '===': ['!=='],
  '!==': ['==='],
};

// A whole run of symbols is matched, so that shifts and arrows are not taken for comparisons.
export const changeComparison: Rule = (code) =>
  /\boperator\b/.test(code) && !/\breturn\b/.test(code)
    ? []
    : replaceEach(code, /(?<!-)->|!=+|[<>=]+/g, (found) => COMPARISONS[found]);

const OPPOSITES: Record<string, string> = { min: 'max', max: 'min', Min: 'Max', Max: 'Min' };

export const swapMinMax: Rule = (code) =>
  replaceEach(
    code,
    /(?<!\b(?:define|def|function|int|long|ll|void|double) )\b(?:f|ch|ck)?[Mm](?:in|ax)(?:_element)?(?=\s*[(`])/g,
    (found) => [found.replace(/m(?:in|ax)/i, (word) => OPPOSITES[word] ?? word)],
  );

const LOGICAL_OPERATORS: Record<string, string[]> = { '&&': ['||'], '||': ['&&'], and: ['or'], or: ['and'] };

export const swapAndOr: Rule = (code) =>
  replaceEach(code, /(?<!auto ?)&&|\|\||\b(?:and|or)\b/g, (found) => LOGICAL_OPERATORS[found]);

export const swapPlusMinus: Rule = (code) =>
  replaceEach(
    code,
    /[+-](?<=[\w)\]] *.)(?<!\b[\d.]+[eE].|\b(?:return|else|case|operator) *.)(?![+\->]| *")/g,
    (found) => [found === '+' ? '-' : '+'],
  );
