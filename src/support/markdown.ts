// The one Markdown parser. The site, the terminal and the export to LaTeX each render its tokens.
import markdownIt, { type StateBlock, type StateCore, type StateInline, type Token } from 'markdown-it';

/** As in Pandoc, `$` opens before a non-space, and closes after a non-space unless a digit follows: "$5 or $6". */
const MATHS = String.raw`\$\$(?<display>[\s\S]+?)\$\$|\$(?!\s)(?<inline>(?:\\[\s\S]|[^$\\])+?)(?<!\s)\$(?!\d)`;
const MATHS_AT_START = new RegExp(`^(?:${MATHS})`);
const CODE_SPAN = '(?<!`)(?<ticks>`+)(?!`).+?(?<!`)\\k<ticks>(?!`)';
const ESCAPE_OR_CODE_OR_MATHS = new RegExp(String.raw`\\.|${CODE_SPAN}|${MATHS}`, 'g');

/** Makes a `maths` token, whose `markup` is `$`, or `$$` for a formula on a line of its own. */
const parseMaths = (state: StateInline, silent: boolean): boolean => {
  const match = state.src[state.pos] === '$' ? MATHS_AT_START.exec(state.src.slice(state.pos, state.posMax)) : null;
  if (match === null) {
    return false;
  }
  if (!silent) {
    const token = state.push('maths', 'math', 0);
    token.markup = match.groups?.display === undefined ? '$' : '$$';
    token.content = match[0].slice(token.markup.length, -token.markup.length);
  }
  state.pos += match[0].length;
  return true;
};

const HEADING_UNDERLINE = /^ {0,3}(=+|-+)\s*$/;

const leavesFormulaOpen = (text: string): boolean => text.replace(ESCAPE_OR_CODE_OR_MATHS, '').includes('$$');

/** The line after a paragraph in which a `$$` formula spans lines. Undefined for any other paragraph. */
const findEndOfMathsParagraph = (state: StateBlock, startLine: number, endLine: number): number | undefined => {
  const terminators = state.md.block.ruler.getRules('paragraph');
  let hasFormula = false;
  let isOpen = false;
  let mayHoldBlankLines = false;
  let line = startLine;
  for (; line < endLine; line++) {
    if (state.isEmpty(line) && !(isOpen && mayHoldBlankLines)) {
      break;
    }
    if (!isOpen && line > startLine && terminators.some((startsBlock) => startsBlock(state, line, endLine, true))) {
      break;
    }
    const text = state.getLines(line, line + 1, state.blkIndent, false);
    if (!isOpen && HEADING_UNDERLINE.test(text)) {
      return undefined;
    }
    if (!isOpen || text.includes('$$')) {
      isOpen = leavesFormulaOpen(isOpen ? text.slice(text.indexOf('$$') + 2) : text);
      hasFormula ||= isOpen;
      // A stray `$$` in a sentence must not swallow the paragraphs after it.
      mayHoldBlankLines = text.trimStart().startsWith('$$');
    }
  }
  return hasFormula && !isOpen ? line : undefined;
};

/** Keeps a `$$` formula in its paragraph, where a line such as `+ b` in it would start a list. */
const parseMathsParagraph = (state: StateBlock, startLine: number, endLine: number): boolean => {
  const end = findEndOfMathsParagraph(state, startLine, endLine);
  if (end === undefined) {
    return false;
  }
  state.line = end;
  state.push('paragraph_open', 'p', 1).map = [startLine, end];
  const inline = state.push('inline', '', 0);
  inline.content = state.getLines(startLine, end, state.blkIndent, false).trim();
  inline.children = [];
  state.push('paragraph_close', 'p', -1);
  return true;
};

// markdown-it splits a table's row at every `|` before it looks for code or maths, so those in code and maths are
// masked while it finds the blocks. The mask cannot be in the text: markdown-it has replaced every NUL by then.
const PIPE_MASK = '\0';
const UNESCAPED_PIPE = /(?<!\\)\|/g;

/** The columns of a table's delimiter row, such as `|---|--:|`. Undefined for any other line. */
const countColumns = (line = ''): number | undefined =>
  line.includes('|') && /^[\s>|:-]+$/.test(line) ? line.match(/-+/g)?.length : undefined;

const countCells = (row: string): number =>
  row
    .trimEnd()
    .replace(/^[\s>]*\||(?<!\\)\|$/g, '')
    .split(UNESCAPED_PIPE).length;

const maskPipes = (state: StateCore): void => {
  const lines = state.src.split('\n');
  const masked: string[] = [];
  let columns: number | undefined;
  for (const [index, line] of lines.entries()) {
    columns = line.trim() === '' ? undefined : (columns ?? countColumns(lines[index + 1]));
    // A row that fits as it is stays so: `|5$|6$|` is two prices.
    const isTooWide = columns !== undefined && countCells(line) > columns;
    masked.push(
      isTooWide ? line.replace(ESCAPE_OR_CODE_OR_MATHS, (span) => span.replace(UNESCAPED_PIPE, PIPE_MASK)) : line,
    );
  }
  state.src = masked.join('\n');
};

const unmaskPipes = ({ tokens }: StateCore): void => {
  for (const token of tokens) {
    token.content = token.content.replaceAll(PIPE_MASK, '|');
  }
};

/** CommonMark with tables and maths. Without `html`, raw HTML stays text. */
export const createMarkdownParser = ({ html }: { html: boolean }): ReturnType<typeof markdownIt> => {
  const created = markdownIt({ html });
  created.inline.ruler.before('escape', 'maths', parseMaths);
  created.block.ruler.before('lheading', 'maths_paragraph', parseMathsParagraph);
  created.core.ruler.before('block', 'mask_pipes', maskPipes);
  created.core.ruler.after('block', 'unmask_pipes', unmaskPipes);
  return created;
};

const parser = createMarkdownParser({ html: false });

export const parseMarkdown = (markdown: string): Token[] => parser.parse(markdown, {});

/** A token with what it encloses. `type` is the token's without `_open`, as in `paragraph` or `strong`. */
export interface MarkdownNode {
  type: string;
  token: Token;
  children: MarkdownNode[];
}

const nest = (tokens: readonly Token[]): MarkdownNode[] => {
  const roots: MarkdownNode[] = [];
  const open: MarkdownNode[] = [];
  for (const token of tokens.flatMap((token) => (token.type === 'inline' ? (token.children ?? []) : token))) {
    if (token.nesting === -1) {
      open.pop();
      continue;
    }
    const node = { type: token.type.replace(/_open$/, ''), token, children: nest(token.children ?? []) };
    (open.at(-1)?.children ?? roots).push(node);
    if (token.nesting === 1) {
      open.push(node);
    }
  }
  return roots;
};

export const parseMarkdownTree = (markdown: string): MarkdownNode[] => nest(parseMarkdown(markdown));

/** The cells of each row of a table, the header first. */
export const tableRowsOf = (table: MarkdownNode): MarkdownNode[][] =>
  table.children.flatMap((section) => section.children.map((row) => row.children));

export const alignmentOf = (cell: Token): 'left' | 'center' | 'right' =>
  (['center', 'right'] as const).find((side) => cell.attrGet('style') === `text-align:${side}`) ?? 'left';

/** The address of a link or an image, percent-encoded. */
export const urlOf = (token: Token): string => String(token.attrGet('href') ?? token.attrGet('src'));

/** The number of a numbered list's first item. */
export const firstNumberOf = (list: MarkdownNode): number => Number(list.token.attrGet('start') ?? 1);

/** Whether no blank line is between two blocks in the source. */
export const areAdjacent = (first: MarkdownNode, second: MarkdownNode): boolean =>
  first.token.map?.[1] === second.token.map?.[0];

/** A statement without the top-level heading that it starts with, for where the title is shown apart. */
export const withoutTitle = (markdown: string): string => {
  const [first] = parseMarkdown(markdown);
  if (first?.tag !== 'h1' || first.map === null) {
    return markdown;
  }
  const [start, end] = first.map;
  return markdown
    .split(/\r\n?|\n/)
    .toSpliced(start, end - start)
    .join('\n')
    .replace(/^\n+/, '');
};

/** Where an address may start: after `](`, or after the `]:` of a reference. */
const BEFORE_ADDRESS = /\][(:][ \t]*(?=\S)<?/g;

/** Where the images' addresses start in the text, in order. */
const findImageAddresses = (markdown: string): number[] => {
  // Inline tokens have no positions, so each possible address is prefixed with its own, and the parser picks the images.
  const marked = markdown.replace(BEFORE_ADDRESS, (before, index) => `${before}at-${index + before.length}/`);
  const starts = parseMarkdown(marked)
    .flatMap(({ children }) => children ?? [])
    .filter(({ type }) => type === 'image')
    .flatMap((image) => /^at-(\d+)\//.exec(urlOf(image))?.[1] ?? [])
    .map(Number)
    .map((start) => (markdown[start - 1] === '<' ? start - 1 : start));
  return [...new Set(starts)].sort((a, b) => a - b);
};

/** The same text with other addresses for its images. `replace` is given each decoded, as a file's path is written. */
export const replaceImageAddresses = (markdown: string, replace: (address: string) => string): string => {
  let result = '';
  let copiedTo = 0;
  for (const start of findImageAddresses(markdown)) {
    const { ok, str: address, pos: end } = parser.helpers.parseLinkDestination(markdown, start, markdown.length);
    if (ok) {
      result += markdown.slice(copiedTo, start) + replace(parser.utils.lib.mdurl.decode(address, ''));
      copiedTo = end;
    }
  }
  return result + markdown.slice(copiedTo);
};
