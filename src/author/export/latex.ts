// The Markdown that statements use, in the subset of LaTeX that the format asks judges to show.
import {
  alignmentOf,
  areAdjacent,
  firstNumberOf,
  type MarkdownNode,
  parseMarkdownTree,
  tableRowsOf,
  urlOf,
} from '../../support/markdown.js';

const SYMBOLS: Readonly<Record<string, string>> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
};

export const escapeLatex = (text: string): string =>
  text.replace(/[\\~^<>|#$%&_{}]/g, (symbol) => SYMBOLS[symbol] ?? `\\${symbol}`);

const renderSpan = ({ type, token, children }: MarkdownNode): string => {
  switch (type) {
    case 'maths':
      // TeX allows no blank line in a formula.
      return token.markup + token.content.replace(/\n\s*\n/g, '\n') + token.markup;
    case 'code_inline':
      // TeX would join two hyphens into a dash.
      return `\\texttt{${escapeLatex(token.content).replace(/-(?=-)/g, '-{}')}}`;
    case 'strong':
      return `\\textbf{${renderSpans(children)}}`;
    case 'em':
      return `\\emph{${renderSpans(children)}}`;
    case 's':
      // Striking text out needs a package that a judge may lack.
      return escapeLatex(token.markup) + renderSpans(children) + escapeLatex(token.markup);
    case 'link':
      return `\\href{${urlOf(token).replace(/[%#]/g, '\\$&')}}{${renderSpans(children)}}`;
    case 'image':
      return `\\includegraphics[width=0.6\\textwidth]{${urlOf(token)}}`;
    case 'softbreak':
      return '\n';
    case 'hardbreak':
      return '\\newline\n';
    default:
      return escapeLatex(token.content);
  }
};

const renderSpans = (spans: readonly MarkdownNode[]): string => spans.map(renderSpan).join('');

const environment = (name: string, body: string, argument = ''): string =>
  `\\begin{${name}}${argument}\n${body}\n\\end{${name}}`;

const COLUMN_TYPES = { left: 'l', center: 'c', right: 'r' };

const renderTable = (table: MarkdownNode): string => {
  const rows = tableRowsOf(table);
  const [header = []] = rows;
  const columns = header.map(({ token }) => COLUMN_TYPES[alignmentOf(token)]);
  const lines = rows.map((cells) => `${cells.map(({ children }) => renderSpans(children)).join(' & ')} \\\\ \\hline`);
  return environment('center', environment('tabular', ['\\hline', ...lines].join('\n'), `{|${columns.join('|')}|}`));
};

const renderList = (name: string, list: MarkdownNode): string => {
  const first = firstNumberOf(list);
  const items = list.children.map(({ children }, index) => {
    // The braces keep a `[` that starts the text from being read as the item's label.
    const label = first === 1 ? '{}' : `[${first + index}.]`;
    return `\\item${label} ${renderBlocks(children)}`;
  });
  return environment(name, items.join('\n'));
};

const renderBlock = (block: MarkdownNode): string => {
  const { type, token, children } = block;
  switch (type) {
    case 'heading':
      return `\\${['h1', 'h2'].includes(token.tag) ? 'section' : 'subsection'}*{${renderSpans(children)}}`;
    case 'fence':
    case 'code_block':
      return environment('verbatim', token.content.replace(/\n$/, ''));
    case 'blockquote':
      return environment('quote', renderBlocks(children));
    case 'bullet_list':
      return renderList('itemize', block);
    case 'ordered_list':
      return renderList('enumerate', block);
    case 'table':
      return renderTable(block);
    case 'hr':
      return '\\noindent\\hrulefill';
    default:
      return renderSpans(children);
  }
};

const renderBlocks = (blocks: readonly MarkdownNode[]): string =>
  blocks
    .map((block, index) => {
      const next = blocks[index + 1];
      if (next === undefined) {
        return renderBlock(block);
      }
      const continuesParagraph = block.type === 'paragraph' && next.type !== 'hr' && areAdjacent(block, next);
      return renderBlock(block) + (continuesParagraph ? '\n' : '\n\n');
    })
    .join('');

export const markdownToLatex = (markdown: string): string => renderBlocks(parseMarkdownTree(markdown));
