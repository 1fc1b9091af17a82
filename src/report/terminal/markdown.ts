import {
  alignmentOf,
  areAdjacent,
  firstNumberOf,
  type MarkdownNode,
  parseMarkdownTree,
  tableRowsOf,
  urlOf,
} from '../../support/markdown.js';
import { printable, printableLine } from '../../support/text.js';
import { indent, table, wrap } from './layout.js';
import type { Style } from './style.js';
import { plainMaths } from './tex.js';

const NO_BREAK_SPACE = '\u00a0';
const MAX_UNBROKEN_LENGTH = 40;

const keepOnOneLine = (text: string): string =>
  text.length < MAX_UNBROKEN_LENGTH ? text.replaceAll(' ', NO_BREAK_SPACE) : text;

const renderSpan = ({ type, token, children }: MarkdownNode, style: Style): string => {
  const { paint } = style;
  const inner = renderSpans(children, style);
  switch (type) {
    case 'maths': {
      const formula = keepOnOneLine(printableLine(plainMaths(token.content)));
      return token.markup === '$$' ? `\n${formula}\n` : formula;
    }
    case 'code_inline':
      return paint.cyan(keepOnOneLine(printableLine(token.content)));
    case 'strong':
      return paint.bold(inner);
    case 'em':
      return paint.italic(inner);
    case 's':
      return token.markup + inner + token.markup;
    case 'link':
      return token.markup === 'autolink' ? inner : `${inner} (${printableLine(urlOf(token))})`;
    case 'image':
      return `[${inner || 'Image'}] (${printableLine(urlOf(token))})`;
    case 'softbreak':
      return ' ';
    case 'hardbreak':
      return '\n';
    default:
      return printableLine(token.content);
  }
};

const renderSpans = (spans: readonly MarkdownNode[], style: Style): string =>
  spans.map((span) => renderSpan(span, style)).join('');

const renderProse = (spans: readonly MarkdownNode[], style: Style): string[] =>
  renderSpans(spans, style)
    .split('\n')
    .flatMap((line) => wrap(line, style.width));

const renderTable = (node: MarkdownNode, style: Style): string[] => {
  const rows = tableRowsOf(node);
  const [header = []] = rows;
  const rightColumns = header.flatMap(({ token }, column) => (alignmentOf(token) === 'right' ? column : []));
  const cells = rows.map((row) =>
    row.map(({ children }) =>
      renderSpans(children, style)
        .replace(/\s*\n\s*/g, ' ')
        .trim(),
    ),
  );
  return indent(table(cells, rightColumns));
};

const renderList = (list: MarkdownNode, style: Style): string[] => {
  // markdown-it hides the paragraphs of a list that has no blank lines.
  const isLoose = list.children.some((item) =>
    item.children.some(({ type, token }) => type === 'paragraph' && !token.hidden),
  );
  return list.children.flatMap((item, index) => {
    const marker = list.type === 'bullet_list' ? '• ' : `${firstNumberOf(list) + index}. `;
    const [first = '', ...rest] = renderBlocks(item.children, { ...style, width: style.width - marker.length });
    const lines = [marker + first, ...indent(rest, ' '.repeat(marker.length))];
    return isLoose && index > 0 ? ['', ...lines] : lines;
  });
};

const renderBlock = (block: MarkdownNode, style: Style): string[] => {
  const { type, token, children } = block;
  const { paint, width } = style;
  switch (type) {
    case 'heading':
      return renderProse(children, style).map((line) => paint.bold.underline(line));
    case 'fence':
    case 'code_block':
      return indent(printable(token.content).replace(/\n$/, '').split('\n'));
    case 'blockquote':
      return renderBlocks(children, { ...style, width: width - 2 }).map((line) => `> ${line}`.trimEnd());
    case 'bullet_list':
    case 'ordered_list':
      return renderList(block, style);
    case 'table':
      return renderTable(block, style);
    case 'hr':
      return [paint.dim('---')];
    default:
      return renderProse(children, style);
  }
};

const isProse = ({ type }: MarkdownNode): boolean => type === 'heading' || type === 'paragraph';

const renderBlocks = (blocks: readonly MarkdownNode[], style: Style): string[] =>
  blocks.flatMap((block, index) => {
    const previous = blocks[index - 1];
    const lines = renderBlock(block, style);
    const continuesProse = previous && isProse(previous) && block.type !== 'heading' && areAdjacent(previous, block);
    return previous === undefined || continuesProse ? lines : ['', ...lines];
  });

/** Markdown with `$maths$` as wrapped text. */
export const renderMarkdown = (markdown: string, style: Style): string[] =>
  renderBlocks(parseMarkdownTree(markdown), style).map((line) => line.replaceAll(NO_BREAK_SPACE, ' '));
