import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { decodeText } from '../../support/decode.js';
import { AssizeError } from '../../support/errors.js';
import { readBounded } from '../../support/files.js';
import { printableLine, shorten } from '../../support/text.js';
import { MIB } from '../../support/units.js';

const MAX_XML_BYTES = 8 * MIB;
const MAX_DEPTH = 32;
const ESCAPES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));

export interface Element {
  name: string;
  attributes: Readonly<Record<string, string | undefined>>;
  children: readonly Element[];
  text: string;
}

/** An element as the parser gives it: its children are under its name, and its attributes under `:@`. */
type Node = Record<string, unknown>;

/** The elements at a path like `assets/checker/source`. */
export const all = (element: Element | undefined, path: string): Element[] =>
  path
    .split('/')
    .reduce(
      (found, name) => found.flatMap(({ children }) => children.filter((child) => child.name === name)),
      element === undefined ? [] : [element],
    );

export const first = (element: Element | undefined, path: string): Element | undefined => all(element, path)[0];

const decodeEscapes = (text: string): string =>
  text.replace(/&(#?\w+);/g, (whole, name: string) => {
    const character = name.startsWith('#') ? String.fromCodePoint(Number(`0${name.slice(1)}`)) : ESCAPES.get(name);
    if (character === undefined) {
      throw new Error(`it uses the entity ${whole}, and entities are refused`);
    }
    return character;
  });

const elementsOf = (nodes: readonly Node[]): Element[] =>
  nodes.flatMap(({ ':@': attributes = {}, '#text': _, ...rest }) =>
    Object.entries(rest as Record<string, Node[]>).map(([name, inner]) => ({
      name,
      attributes: Object.fromEntries(
        Object.entries(attributes as Record<string, string>).map(([key, value]) => [key, decodeEscapes(value)]),
      ),
      children: elementsOf(inner),
      text: decodeEscapes(inner.map((node) => node['#text'] ?? '').join('')),
    })),
  );

const parse = (text: string): Element => {
  if (/<!(DOCTYPE|ENTITY)/i.test(text)) {
    throw new Error('it has a DOCTYPE or declares an entity, and those are refused');
  }
  const validity = XMLValidator.validate(text);
  if (validity !== true) {
    throw new Error(`on line ${validity.err.line}, ${validity.err.msg}`);
  }
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    parseTagValue: false,
    parseAttributeValue: false,
    processEntities: false,
    ignoreDeclaration: true,
    ignorePiTags: true,
    maxNestedTags: MAX_DEPTH,
  });
  const [root] = elementsOf(parser.parse(text));
  if (root?.name !== 'problem') {
    throw new Error('it does not start with <problem>');
  }
  return root;
};

export const readXml = (path: string): Element => {
  const text = decodeText(readBounded(path, MAX_XML_BYTES, 'problem'));
  try {
    return parse(text.trimStart());
  } catch (error) {
    const cause = shorten(printableLine((error as Error).message), 200).replace(/\.$/, '');
    throw new AssizeError('problem', `${path} is not valid Polygon XML: ${cause}. Fix it, or download it again.`);
  }
};
