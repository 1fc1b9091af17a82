import katex from 'katex';
import markdownIt from 'markdown-it';
import { alignmentOf, parseMarkdown, urlOf } from '../../support/markdown.js';
import { itemAt } from '../../support/required.js';

const { renderer, options, utils } = markdownIt();

const MAX_FORMULA_LENGTH = 10_000;

/** KaTeX allocates as many columns as an `alignat` asks for. Names and counts must be written out, since a macro could hide them. */
const hasBoundedColumns = (formula: string): boolean =>
  formula
    .split(/\\begin\b/)
    .slice(1)
    .every((rest) => {
      const [, name, columns] = /^\s*\{([a-zA-Z]+)\*?\}\s*(\{\s*\d\d?\s*\}|\d)?/.exec(rest) ?? [];
      return name !== undefined && (columns !== undefined || !/^align(ed)?at$/.test(name));
    });

const showAsSource = (formula: string): string => `<code>${utils.escapeHtml(formula)}</code>`;

// MathML needs no fonts and no styles from elsewhere.
renderer.rules.maths = (tokens, index): string => {
  const { content, markup } = itemAt(tokens, index);
  if (content.length > MAX_FORMULA_LENGTH || !hasBoundedColumns(content)) {
    return showAsSource(content);
  }
  try {
    return katex.renderToString(content, { output: 'mathml', displayMode: markup === '$$', strict: 'ignore' });
  } catch {
    return showAsSource(content);
  }
};

// An image becomes a link, since the page may load none.
renderer.rules.image = (tokens, index): string => {
  const image = itemAt(tokens, index);
  return `<a href="${utils.escapeHtml(urlOf(image))}">${utils.escapeHtml(image.content || 'Image')}</a>`;
};

// A cell is aligned by a class, since the content security policy forbids style attributes.
for (const tag of ['th', 'td']) {
  renderer.rules[`${tag}_open`] = (tokens, index): string => {
    const alignment = alignmentOf(itemAt(tokens, index));
    return alignment === 'left' ? `<${tag}>` : `<${tag} class="align-${alignment}">`;
  };
}

/** Markdown with `$maths$` as HTML that holds no markup of its author's own. */
export const renderStatement = (text: string): string => renderer.render(parseMarkdown(text), options, {});
