// The site's content security policy forbids style attributes, which authors and KaTeX both need.
import { type Content, elementsIn } from './tree.js';

/** None of these can load anything, or place something over the rest of the page. */
const SAFE_PROPERTY =
  /^(color|background-color|text-(align|decoration)|vertical-align|font-(family|size|style|variant|weight)|(max-)?(width|height)|zoom|float|display|visibility|white-space|list-style-type)$/;
const PLAIN_VALUE = String.raw`[\w\s#%.,-]`;
const SAFE_VALUE = new RegExp(
  String.raw`^(${PLAIN_VALUE}+|(rgba?|hsla?|color-mix)\((${PLAIN_VALUE}|rgb\(${PLAIN_VALUE}+\))+\))$`,
);

const declarationsOf = (style: string): { property: string; value: string }[] =>
  style.split(';').flatMap((declaration) => {
    const [property = '', value] = declaration.split(':').map((part) => part.trim().toLowerCase());
    return value === undefined ? [] : { property, value };
  });

/** The part of an author's style attribute that is kept. */
export const keepSafeStyle = (style: string): string | undefined =>
  declarationsOf(style)
    .filter(({ property, value }) => SAFE_PROPERTY.test(property) && SAFE_VALUE.test(value))
    .map(({ property, value }) => `${property}:${value}`)
    .join(';') || undefined;

/**
 * Authors choose colours for white paper, and with no thought of contrast. Text is darkened on a light page and lightened
 * on a dark one, except on a background of its own.
 */
const forBothThemes = (style: string): string => {
  const declarations = declarationsOf(style);
  const last = (name: string): string =>
    declarations.findLast(({ property }) => property === name)?.value ?? 'transparent';
  const color = last('color');
  if (last('background-color') !== 'transparent') {
    return `color-scheme:light;--lightest:1;color:#000;${style}`;
  }
  // On paper, nobody sees white text unless it has a background.
  if (/^(white|#fff|#ffffff|rgb\(255,255,255\))$/.test(color)) {
    return `${style};color:light-dark(white,transparent)`;
  }
  const withLightness = (lightness: string): string => `oklch(from ${color} ${lightness} c h)`;
  return color === 'transparent'
    ? style
    : `${style};color:light-dark(${withLightness('min(l,var(--lightest,.51))')},${withLightness('max(l,.78)')})`;
};

/** Takes the style attributes out of the tree, and returns a style sheet for the element with the id `statement`. */
export const extractStyles = (nodes: readonly Content[]): string => {
  const numbers = new Map<string, number>();
  for (const { properties } of elementsIn(nodes)) {
    const { style } = properties;
    if (typeof style === 'string' && !/[<{}\\]/.test(style)) {
      numbers.set(style, numbers.get(style) ?? numbers.size);
      properties.dataStyle = numbers.get(style);
    }
    properties.style = undefined;
  }
  return [...numbers].map(([style, number]) => `#statement [data-style="${number}"]{${forBothThemes(style)}}`).join('');
};
