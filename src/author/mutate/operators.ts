import { type Rule, swap } from './edit.js';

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

// A whole run of signs is matched, so that shifts and arrows are told from comparisons.
export const changeComparison: Rule = (code) =>
  /\boperator\b/.test(code) && !/\breturn\b/.test(code)
    ? []
    : swap(code, /(?<!-)->|!=+|[<>=]+/g, (found) => COMPARISONS[found]);

const EXTREMES: Record<string, string> = { min: 'max', max: 'min', Min: 'Max', Max: 'Min' };

export const swapMinMax: Rule = (code) =>
  swap(
    code,
    /(?<!\b(?:define|def|function|int|long|ll|void|double) )\b(?:f|ch|ck)?[Mm](?:in|ax)(?:_element)?(?=\s*[(`])/g,
    (found) => [found.replace(/m(?:in|ax)/i, (word) => EXTREMES[word] ?? word)],
  );

const CONNECTIVES: Record<string, string[]> = { '&&': ['||'], '||': ['&&'], and: ['or'], or: ['and'] };

export const swapAndOr: Rule = (code) =>
  swap(code, /(?<!auto ?)&&|\|\||\b(?:and|or)\b/g, (found) => CONNECTIVES[found]);

export const swapPlusMinus: Rule = (code) =>
  swap(code, /[+-](?<=[\w)\]] *.)(?<!\b[\d.]+[eE].|\b(?:return|else|case|operator) *.)(?![+\->]| *")/g, (found) => [
    found === '+' ? '-' : '+',
  ]);
