// The one sanitiser. Every statement passes through it, whatever its format.
import { type Schema, sanitize } from 'hast-util-sanitize';
import type { Source } from './source.js';
import { keepSafeStyle } from './styles.js';
import { type Content, gap, MARKS, replaceElements, textOf } from './tree.js';

/** Keeps a statement's ids apart from the page's. */
export const ID_PREFIX = 'statement-';

const TAGS = `a abbr b big blockquote br caption center cite code dd del details dfn div dl dt em figcaption figure font
  h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s samp section small span strike strong sub summary
  sup table tbody td tfoot th thead tr tt u ul var wbr`.split(/\s+/);

/** Their content would mean nothing as text. */
const EMBEDDED = [
  'svg',
  'math',
  'iframe',
  'object',
  'embed',
  'video',
  'audio',
  'canvas',
  'input',
  'select',
  'textarea',
];
const UNSEEN = ['script', 'style', 'title', 'template', 'noscript'];
const HIDING = /display\s*:\s*none/i;

export const isHtmlTag = (name: string): boolean => [TAGS, EMBEDDED, UNSEEN].some((tags) => tags.includes(name));

const CLASSES = [
  ...Object.values(MARKS),
  /^(gap|illustration|box|labelled|footnotes|tabular|rule-(top|right|bottom|left))$/,
  // Polygon's.
  /^(tex-font-style-\w+|section-title)$/,
];

const SCHEMA: Schema = {
  tagNames: TAGS,
  attributes: {
    '*': ['id', 'title', 'lang', 'dir', 'style', 'align', ['className', ...CLASSES]],
    a: ['href'],
    img: ['src', 'alt', 'width', 'height'],
    ol: ['start', 'type', 'reversed'],
    li: ['value'],
    td: ['colSpan', 'rowSpan'],
    th: ['colSpan', 'rowSpan', 'scope'],
    details: ['open'],
  },
  ancestors: Object.fromEntries(['tbody', 'td', 'tfoot', 'th', 'thead', 'tr'].map((tag) => [tag, ['table']])),
  // Hydro names a package's own files `file://name`. links.ts replaces every such address.
  protocols: { href: ['http', 'https', 'mailto', 'file'], src: ['http', 'https', 'data', 'file'] },
  clobber: ['id'],
  clobberPrefix: ID_PREFIX,
  strip: UNSEEN,
  required: {},
};

export const sanitise = (nodes: readonly Content[], { warn }: Source): Content[] => {
  const children = replaceElements(nodes, (node) => {
    if (EMBEDDED.includes(node.tagName)) {
      warn(`<${node.tagName}> cannot be shown. Use text, or an image in a file.`);
      return gap(`[${node.tagName} not shown]`);
    }
    const { style = '', color, bgColor, hidden } = node.properties;
    // It would still be in the page's source.
    if (hidden || HIDING.test(String(style))) {
      return [];
    }
    if (node.tagName === 'style' && HIDING.test(textOf(node))) {
      warn('Its style sheet is not used, so what that hides is shown. Remove such text, or mark it `hidden`.');
    }
    const declarations = [color && `color:${color}`, bgColor && `background-color:${bgColor}`, style];
    return { ...node, properties: { ...node.properties, style: keepSafeStyle(declarations.join(';')) } };
  });
  const root = sanitize({ type: 'root', children }, SCHEMA);
  return root.type === 'root' ? root.children.filter((node) => node.type === 'element' || node.type === 'text') : [];
};
