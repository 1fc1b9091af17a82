import { stripVTControlCharacters } from 'node:util';
import { itemAt } from '../../support/required.js';

/** Columns that text takes on screen: none for colours and combining marks, two for East Asian letters and emoji. */
export const widthOf = (text: string): number => {
  if (/^[ -~]*$/.test(text)) {
    return text.length;
  }
  const wide = /[\u3000-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/gu;
  const spacing = stripVTControlCharacters(text).replace(/[\p{Mn}\p{Cf}]/gu, '');
  return [...spacing.replace(wide, '..')].length;
};

export const indent = (lines: readonly string[], prefix = '  '): string[] =>
  lines.map((line) => (line === '' ? line : prefix + line));

/** Joins the blocks that have any lines, with a blank line between them. */
export const paragraphs = (...blocks: readonly (readonly string[])[]): string[] =>
  blocks.filter((block) => block.length > 0).flatMap((block, index) => (index === 0 ? block : ['', ...block]));

/** Lines up cells in columns. The columns in `right` are aligned right. */
export const table = (rows: readonly (readonly string[])[], right: readonly number[] = []): string[] => {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) {
      widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
    }
  }
  const pad = (cell: string, column: number): string => {
    const padding = ' '.repeat(itemAt(widths, column) - widthOf(cell));
    return right.includes(column) ? padding + cell : cell + padding;
  };
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
};

/** Breaks prose at spaces. A word longer than `width` gets a line of its own. */
export const wrap = (text: string, width: number): string[] => {
  const lines: string[] = [];
  for (const word of text.split(/ +/).filter(Boolean)) {
    const last = lines.at(-1);
    if (last !== undefined && widthOf(last) + 1 + widthOf(word) <= width) {
      lines[lines.length - 1] = `${last} ${word}`;
    } else {
      lines.push(word);
    }
  }
  return lines;
};
