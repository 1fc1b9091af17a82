import katex from 'katex';
import markdownIt from 'markdown-it';
import { alignmentOf, parseMarkdown, urlOf } from '../../support/markdown.js';
import { itemAt } from '../../support/required.js';

const { renderer, options, utils } = markdownIt();

// MathML needs no fonts and no styles from elsewhere.
renderer.rules.maths = (tokens, index): string => {
  const { content, markup } = itemAt(tokens, index);
  try {
    return katex.renderToString(content, { output: 'mathml', displayMode: markup === '$$', strict: 'ignore' });
  } catch {
    return `<code>${utils.escapeHtml(content)}</code>`;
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
