import katex from 'katex';
import markdownIt from 'markdown-it';

const MATHS = /^(?:\$\$([\s\S]+?)\$\$|\$(?!\s)((?:\\.|[^$\\])+?)(?<!\s)\$(?!\d))/;

// Raw HTML stays text. Images are off, since nothing beside a statement is served.
const markdown = markdownIt({ html: false }).disable('image');

markdown.inline.ruler.before('escape', 'maths', (state, silent) => {
  const match = state.src[state.pos] === '$' ? MATHS.exec(state.src.slice(state.pos, state.posMax)) : null;
  if (match === null) {
    return false;
  }
  if (!silent) {
    Object.assign(state.push('maths', 'math', 0), { content: match[1] ?? match[2], block: match[1] !== undefined });
  }
  state.pos += match[0].length;
  return true;
});

// MathML needs no fonts and no styles from elsewhere.
markdown.renderer.rules.maths = (tokens, index): string => {
  const { content, block } = tokens[index]!;
  try {
    return katex.renderToString(content, { output: 'mathml', displayMode: block, strict: 'ignore' });
  } catch {
    return `<code>${markdown.utils.escapeHtml(content)}</code>`;
  }
};

/** Markdown with `$maths$` as HTML that holds no markup of its author's own. */
export const renderStatement = (text: string): string => markdown.render(text);
