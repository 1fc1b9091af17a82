import type { Element } from 'hast';
import { type Content, elementsIn, textOf } from './tree.js';

const isHeading = ({ tagName }: Element): boolean => /^h[1-6]$/.test(tagName);

const lettersOf = (title: string): string => title.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Fits the headings under the page's own `h1`, which is `title`, with no level skipped. */
export const fitHeadings = (nodes: readonly Content[], title: string): Content[] => {
  const first = nodes.find((node) => node.type === 'element' || textOf(node).trim() !== '');
  const ownTitle = first?.type === 'element' && first.tagName === 'h1' ? first : undefined;
  const repeatsTitle = ownTitle !== undefined && ['', lettersOf(title)].includes(lettersOf(textOf(ownTitle)));
  const kept = nodes.filter((node) => !repeatsTitle || node !== ownTitle);
  const above: string[] = [];
  for (const heading of elementsIn(kept).filter(isHeading)) {
    while ((above.at(-1) ?? '') >= heading.tagName) {
      above.pop();
    }
    const depth = above.length;
    // The sections under a translated title are still the statement's top ones.
    if (heading !== ownTitle) {
      above.push(heading.tagName);
    }
    heading.tagName = `h${Math.min(6, depth + 2)}`;
  }
  return kept;
};
