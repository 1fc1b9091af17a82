import { fromHtml } from 'hast-util-from-html';
import katex from 'katex';
import { messageOf } from '../support/errors.js';
import { quoted } from '../support/text.js';
import type { Source } from './source.js';
import { type Content, element, gap, hasClass, MARKS, replaceElements, textOf } from './tree.js';

const MAX_FORMULA_LENGTH = 10_000;
const MAX_SIZE_EM = 50;

/** What LaTeX, MathJax or Polygon has, and KaTeX lacks. */
const MACROS = {
  '\\mbox': '\\text{#1}',
  '\\t': '\\texttt{#1}',
  '\\textsc': '\\text{#1}',
  '\\textsl': '\\textit{#1}',
  '\\textsuperscript': '{}^{\\text{#1}}',
  '\\num': '\\text{#1}',
  '\\ensuremath': '#1',
  '\\label': '\\@firstoftwo{}{#1}',
  '\\nicefrac': '{}^{#1}\\!/\\!_{#2}',
  '\\mathds': '\\mathbb{#1}',
  '\\mathbbm': '\\mathbb{#1}',
  '\\xspace': '',
  '\\hfill': '\\quad',
};

/** Environments that KaTeX lacks, and the nearest that it has. */
const ENVIRONMENTS = [
  [/\\begin\{eqnarray\*?\}/g, '\\begin{darray}{rcl}'],
  [/\\end\{eqnarray\*?\}/g, '\\end{darray}'],
  [/(\\begin|\\end)\{multline\*?\}/g, '$1{gathered}'],
  [/(\\begin|\\end)\{flalign(\*?)\}/g, '$1{align$2}'],
] as const;

/** KaTeX allocates as many columns as an `alignat` asks for. Names and counts must be written out, since a macro could hide them. */
const hasBoundedColumns = (formula: string): boolean =>
  formula
    .split(/\\begin\b/)
    .slice(1)
    .every((rest) => {
      const [, name, columns] = /^\s*\{([a-zA-Z]+)\*?\}\s*(\{\s*\d\d?\s*\}|\d)?/.exec(rest) ?? [];
      return name !== undefined && (columns !== undefined || !/^align(ed)?at$/.test(name));
    });

/** HTML for the eye, and MathML for a screen reader. */
const typeset = (formula: string, displayMode: boolean, macros: Record<string, string>): Content[] => {
  if (formula.length > MAX_FORMULA_LENGTH || !hasBoundedColumns(formula)) {
    throw new Error('it is too large');
  }
  const tex = ENVIRONMENTS.reduce((source, [name, nearest]) => source.replace(name, nearest), formula);
  const html = katex.renderToString(tex, {
    displayMode,
    macros,
    strict: 'ignore',
    maxSize: MAX_SIZE_EM,
    globalGroup: true,
    // Otherwise KaTeX prints the name of such a command in place of what it holds, and reports nothing.
    trust: ({ command }) => {
      throw new Error(`${command} is not allowed in maths`);
    },
  });
  return fromHtml(html, { fragment: true }).children.filter((node) => node.type === 'element');
};

export const typesetMaths = (nodes: readonly Content[], { warn }: Source): Content[] => {
  // As in MathJax, a macro that one formula defines holds in the later ones.
  const macros = { ...MACROS };
  return replaceElements(nodes, (node) => {
    const isDisplayed = hasClass(node, MARKS.displayedMaths);
    if (!isDisplayed && !hasClass(node, MARKS.maths)) {
      return undefined;
    }
    const formula = textOf(node);
    try {
      return typeset(formula, isDisplayed, macros);
    } catch (error) {
      const cause = error instanceof katex.ParseError ? error.rawMessage : messageOf(error);
      warn(`The formula ${quoted(formula)} is shown as it was typed: ${cause}. Write it in TeX that KaTeX knows.`);
      return gap(element('code', {}, formula));
    }
  });
};
