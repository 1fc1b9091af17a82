import { printable } from '../../support/text.js';
import { indent, paragraphs, table, wrap } from './layout.js';
import type { Style } from './style.js';
import { plainMaths } from './tex.js';

const INLINE =
  /\\([$*_`])|`([^`]+)`|\$\$([^$]+)\$\$|\$([^$\s](?:[^$]*[^$\s])?)\$(?!\d)|\*\*(.+?)\*\*|\*(\w[^*]*)\*(?!\w)/g;
const ITEM = /^\s*(?:[-*+]|(\d+\.)) +/;

/** Keeps a short formula on one line. */
const NO_BREAK_SPACE = '\u00a0';

const inline = (text: string, style: Style): string =>
  text.replace(INLINE, (_, escaped, code, display, maths, strong, emphasis) => {
    if ((display ?? maths) !== undefined) {
      const formula = plainMaths(display ?? maths);
      return formula.length < 40 ? formula.replaceAll(' ', NO_BREAK_SPACE) : formula;
    }
    if (strong !== undefined) {
      return style.paint.bold(inline(strong, style));
    }
    return escaped ?? (code === undefined ? style.paint.italic(inline(emphasis, style)) : style.paint.cyan(code));
  });

const renderProse = (text: string, style: Style): string[] => {
  const item = ITEM.exec(text);
  const bullet = item ? `${item[1] ?? '•'} ` : '';
  const body = inline(text.slice(item?.[0].length).replace(/\s+/g, ' '), style);
  const lines = wrap(body, style.width - bullet.length);
  return lines.map((line, index) => (index === 0 ? bullet : ' '.repeat(bullet.length)) + line);
};

const renderBlock = (block: string, style: Style): string[] => {
  const lines = block.split('\n');
  const heading = /^#+ +(.*)/.exec(block);
  if (heading) {
    return [style.paint.bold.underline(inline(heading[1]!, style)), ...renderProse(lines.slice(1).join('\n'), style)];
  }
  if (lines.every((line) => line.startsWith('|'))) {
    const cells = (row: string): string[] => inline(row.replace(/^\||\| *$/g, ''), style).split('|');
    const rows = lines.filter((line) => !/^[-|: ]+$/.test(line));
    return indent(table(rows.map((row) => cells(row).map((cell) => cell.trim()))));
  }
  return block.split(/\n(?= *(?:[-*+]|\d+\.) )/).flatMap((text) => renderProse(text, style));
};

/** The Markdown that statements use, with `$maths$`, as wrapped text. Other markup stays as it was typed. */
export const renderMarkdown = (markdown: string, style: Style): string[] => {
  const parts = printable(markdown).split(/^```.*$/m);
  const blocks = parts.flatMap((part, index) =>
    index % 2 === 1
      ? [indent(part.replace(/^\n|\n$/g, '').split('\n'))]
      : part.split(/\n\s*\n|\n(?=#+ )/).map((block) => renderBlock(block.trim(), style)),
  );
  return paragraphs(...blocks).map((line) => line.replaceAll(NO_BREAK_SPACE, ' '));
};
