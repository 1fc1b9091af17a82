import { fromHtml } from 'hast-util-from-html';
import { readTextFile } from '../formats/text-file.js';
import type { Source } from './source.js';
import { type Content, MARKS } from './tree.js';

const NOT_TEXT = String.raw`<!--[\s\S]*?-->|<(?<tag>pre|code|script|style)\b[\s\S]*?</\k<tag>>|</?[a-z][^<>]*>`;
const BODY = String.raw`(?:(?!</[a-z])[\s\S]){1,10000}?`;
const DISPLAYED = String.raw`\${6}${BODY}\${6}|\$\$(?!\$)${BODY}\$\$|\\\[${BODY}\\\]`;
/** A single `$` follows Pandoc's rule, as in Markdown, so that prices stay text. */
const INLINE = String.raw`\${3}${BODY}\${3}|\\\(${BODY}\\\)|\$(?!\s)(?:(?!</[a-z])[^$]){1,10000}?(?<!\s)\$(?!\d)`;
const MATHS = new RegExp(`${NOT_TEXT}|(?<displayed>${DISPLAYED})|(?<inline>${INLINE})`, 'gi');

/** Marks the formulas that MathJax would find, with Polygon's `$$$` among its delimiters. */
export const markMaths = (html: string): string =>
  html.replace(MATHS, (whole, _tag, displayed?: string, inline?: string) => {
    const delimiter = /^(\$+|\\.)/.exec(displayed ?? inline ?? '')?.[0].length;
    if (delimiter === undefined) {
      return whole;
    }
    const formula = whole
      .slice(delimiter, -delimiter)
      .replace(/<br\s*\/?>/gi, ' ')
      .replaceAll('<', '&lt;');
    return `<span class="${displayed === undefined ? MARKS.maths : MARKS.displayedMaths}">${formula}</span>`;
  });

/** Of a whole document, the head's elements come too. The sanitiser drops them. */
export const parseHtml = (html: string): Content[] =>
  fromHtml(html, { fragment: true }).children.filter((node) => node.type !== 'doctype');

export const readHtml = ({ path }: Source): Content[] => parseHtml(markMaths(readTextFile(path)));
