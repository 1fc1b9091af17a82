// LaTeX is converted to a flat run of text, blocks and paragraph breaks. These make paragraphs of it.
import type { Element, Properties } from 'hast';
import { type Content, element } from '../tree.js';

export const PARAGRAPH_BREAK: Content = { type: 'comment', value: 'paragraph' };

const BLOCK = /^(p|div|h\d|ul|ol|li|pre|blockquote|figure|figcaption|table|tbody|tr|td|hr)$/;

const isBlock = (node: Content): boolean =>
  node === PARAGRAPH_BREAK || (node.type === 'element' && BLOCK.test(node.tagName));

const isBlank = (node: Content): boolean =>
  node.type === 'text' ? /^ *$/.test(node.value) : node.type === 'element' && node.tagName === 'br';

const trim = (run: readonly Content[]): Content[] =>
  run.slice(
    Math.max(
      0,
      run.findIndex((node) => !isBlank(node)),
    ),
    run.findLastIndex((node) => !isBlank(node)) + 1,
  );

/** Replaces each run of text between the blocks. */
const mapRuns = (nodes: readonly Content[], replace: (run: Content[]) => Content[]): Content[] => {
  const parts: Content[][] = [];
  let run: Content[] = [];
  for (const node of nodes) {
    if (isBlock(node)) {
      parts.push(replace(run), [node]);
      run = [];
    } else {
      run.push(node);
    }
  }
  return [...parts, replace(run)].flat();
};

export const inParagraphs = (nodes: readonly Content[]): Content[] =>
  mapRuns(nodes, (run) => (run.every(isBlank) ? [] : [{ ...element('p', {}), children: trim(run) }])).filter(
    (node) => node !== PARAGRAPH_BREAK,
  );

/** An element around content, which has paragraphs only if there is more to it than one run of text. */
export const block = (tagName: string, properties: Properties, nodes: readonly Content[]): Element => {
  const children = inParagraphs(nodes);
  const [only] = children;
  const isOneRun = children.length === 1 && only?.type === 'element' && only.tagName === 'p';
  return { ...element(tagName, properties), children: isOneRun ? only.children : children };
};

/** Puts an inline element, such as `strong`, around all the text, within whatever blocks there are. */
export const styled = (tagName: string, properties: Properties, nodes: readonly Content[]): Content[] =>
  mapRuns(nodes, (run) => (run.every(isBlank) ? run : [{ ...element(tagName, properties), children: run }])).map(
    (node) =>
      node.type === 'element' && isBlock(node) && node.tagName !== 'pre'
        ? { ...node, children: styled(tagName, properties, node.children) }
        : node,
  );
