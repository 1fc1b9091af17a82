// Points a statement's images and links at the files that the site serves for it.
import { basename } from 'node:path';
import type { Element } from 'hast';
import { quoted } from '../support/text.js';
import { extensionOf, IMAGE_TYPES } from './files.js';
import { ID_PREFIX } from './sanitise.js';
import type { Source } from './source.js';
import { type Content, element, gap, replaceElements } from './tree.js';

const REMOTE = /^(https?:|mailto:|\/\/)/i;
const INLINE_IMAGE = /^data:image\/[\w+]+[;,]/i;
const PRINT_FORMAT = /\.(pdf|eps|ps|mps)$/i;
const NOT_FOUND = "is not among the statement's files. Put it beside the statement, away from tests and solutions.";

const nameOf = (address: string): string => {
  const path = address.replace(/^file:\/\//, '').replace(/[?#].*/s, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
};

const linkTo = (href: string, ...children: (Content | string)[]): Element =>
  element('a', { href, rel: ['noreferrer'] }, ...children);

const resolveImage = (image: Element, { files, warn }: Source): Content => {
  const address = String(image.properties.src ?? '');
  const withAddress = (src: string): Element => ({ ...image, properties: { alt: 'Figure', ...image.properties, src } });
  if (INLINE_IMAGE.test(address)) {
    return withAddress(address);
  }
  if (REMOTE.test(address)) {
    warn(`The image ${quoted(address)} is on another site, so it is only linked to. Put a copy beside the statement.`);
    return gap(linkTo(address, `Image on another site: ${image.properties.alt || basename(nameOf(address))}`));
  }
  const name = nameOf(address);
  // LaTeX lets the extension be left out, and a figure for print often has a copy for the web beside it.
  const stem = name.replace(PRINT_FORMAT, '');
  const path = files.find(stem, ['', ...IMAGE_TYPES.keys(), '.pdf']);
  if (path !== undefined && IMAGE_TYPES.has(extensionOf(path))) {
    return withAddress(files.serve(path));
  }
  if (path !== undefined && extensionOf(path) === '.pdf') {
    const pdfPage = /#page=(\d+)$/.exec(address)?.[1] ?? '1';
    return { ...image, properties: { alt: 'Figure', ...image.properties, pdfPath: path, pdfPage } };
  }
  const isOtherFormat = files.find(name, ['', '.eps']) !== undefined;
  warn(`The image ${quoted(name)} ${isOtherFormat ? 'is in a format that browsers lack. Use PNG or SVG.' : NOT_FOUND}`);
  return gap(`[Image not shown: ${image.properties.alt || basename(name)}]`);
};

const resolveLink = (link: Element, { files, warn }: Source, attachments: ReadonlyMap<string, string>): Content => {
  const address = String(link.properties.href);
  const withAddress = (href: string): Element => ({
    ...link,
    properties: { ...link.properties, href, rel: ['noreferrer'] },
  });
  if (address.startsWith('#') || REMOTE.test(address)) {
    return withAddress(address.replace(/^#/, `#${ID_PREFIX}`));
  }
  const name = nameOf(address);
  const path = files.find(name);
  const href = path === undefined ? attachments.get(basename(name)) : files.serve(path);
  if (href === undefined) {
    warn(`The link to ${quoted(name)} is left out: it ${NOT_FOUND}`);
    return gap(...link.children);
  }
  return withAddress(href);
};

/** `attachments` are addresses by file name. */
export const resolveLinks = (
  nodes: readonly Content[],
  source: Source,
  attachments: ReadonlyMap<string, string>,
): Content[] =>
  replaceElements(nodes, (node) => {
    if (node.tagName === 'img') {
      return resolveImage(node, source);
    }
    return node.tagName === 'a' && node.properties.href ? resolveLink(node, source, attachments) : undefined;
  });
