// Every format of statement is first turned into a tree of HTML, as hast. These are the tools for it.
import type { Element, ElementContent, Properties } from 'hast';

export type Content = ElementContent;

export const text = (value: string): Content => ({ type: 'text', value });

export const element = (tagName: string, properties: Properties, ...children: (Content | string)[]): Element => ({
  type: 'element',
  tagName,
  properties,
  children: children.map((child) => (typeof child === 'string' ? text(child) : child)),
});

export const textOf = (node: Content): string => {
  if (node.type === 'element') {
    return node.children.map(textOf).join('');
  }
  return node.type === 'text' ? node.value : '';
};

export const hasClass = ({ properties: { className } }: Element, name: string): boolean =>
  Array.isArray(className) && className.includes(name);

/** In the document's order. */
export const elementsIn = (nodes: readonly Content[]): Element[] =>
  nodes.flatMap((node) => (node.type === 'element' ? [node, ...elementsIn(node.children)] : []));

/** Puts what `replace` returns in the place of each element, the inner ones first. Undefined keeps it. */
export const replaceElements = (
  nodes: readonly Content[],
  replace: (node: Element) => Content | Content[] | undefined,
): Content[] =>
  nodes.flatMap((node) => {
    if (node.type !== 'element') {
      return node;
    }
    const rebuilt = { ...node, children: replaceElements(node.children, replace) };
    return replace(rebuilt) ?? rebuilt;
  });

/** Classes that mark what is filled in after the sanitiser has run. */
export const MARKS = {
  /** Holds TeX. */
  maths: 'maths',
  displayedMaths: 'displayed-maths',
  nextSample: 'next-sample',
  remainingSamples: 'remaining-samples',
  /** Holds an input and an output that the statement itself gives. */
  ownSample: 'own-sample',
} as const;

export const classed = (tagName: string, name: string, ...children: (Content | string)[]): Element =>
  element(tagName, { className: [name] }, ...children);

/** Stands where something cannot be shown, so that a reader sees that it is missing. */
export const gap = (...children: (Content | string)[]): Element => classed('span', 'gap', ...children);
