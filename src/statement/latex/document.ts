// Sections, links, notes and quotations.
import type { Text } from 'hast';
import { readTextFile } from '../../formats/text-file.js';
import { quoted } from '../../support/text.js';
import { type Content, element, gap, text } from '../tree.js';
import { block, inParagraphs, PARAGRAPH_BREAK, styled } from './blocks.js';
import { type Converter, forEach, fromTable, type Handler, type Handlers } from './converter.js';
import type { Reader } from './reader.js';

const readAddress = (reader: Reader): string => reader.word().replace(/\\(?=\W|_)/g, '');

const link = (address: string, content: Content[]): Content[] =>
  styled('a', { href: address.replace(/^www\./, 'https://$&') }, content);

export const missingFile = (name: string, { source }: Converter): Content => {
  source.warn(
    `${quoted(name)} is not among the statement's files. Put it beside the statement, away from tests and solutions.`,
  );
  return gap(`[File not shown: ${name}]`);
};

const footnoteMark = (number: number): Content =>
  element('sup', {}, element('a', { href: `#note-${number}` }, String(number)));

const reference: Handler = (reader, { references }) => {
  const node: Text = { type: 'text', value: '??' };
  references.push({ label: reader.word(), node });
  return node;
};

export const DOCUMENT_COMMANDS: Handlers = {
  ...fromTable(
    { title: 'h1', section: 'h2', subsection: 'h3', subsubsection: 'h4' },
    (tagName) => (reader, converter) => {
      reader.skip('so');
      converter.currentNumber = undefined;
      return block(tagName, {}, converter.convert(reader.argument()));
    },
  ),
  ...forEach('paragraph subparagraph', (reader, { convert }) => {
    reader.skip('so');
    return [PARAGRAPH_BREAK, ...styled('strong', {}, convert(reader.argument())), text(' ')];
  }),
  url: (reader) => {
    const address = readAddress(reader);
    return link(address, [text(address)]);
  },
  href: (reader, { convert }) => link(readAddress(reader), convert(reader.argument())),
  footnote: (reader, { convert, footnotes }) => {
    reader.option();
    return footnoteMark(footnotes.push(convert(reader.argument())));
  },
  footnotemark: (_, { footnotes }) => footnoteMark(footnotes.length + 1),
  footnotetext: (reader, { convert, footnotes }) => {
    footnotes.push(convert(reader.argument()));
    return [];
  },
  label: (reader, { labels, currentNumber }) => {
    labels.set(reader.word(), currentNumber);
    return [];
  },
  ref: reference,
  epigraph: (reader, { convert }) => {
    const [quotation, author] = [inParagraphs(convert(reader.argument())), convert(reader.argument())];
    return element('blockquote', {}, ...quotation, block('div', { style: 'text-align:right' }, author));
  },
  // One that names a file of the statement's has been expanded.
  ...forEach('input include', (reader, converter) => missingFile(reader.word(), converter)),
  ...forEach('verbatiminput VerbatimInput lstinputlisting', (reader, converter) => {
    reader.option();
    const name = reader.word();
    const path = converter.source.files.find(name);
    return path === undefined
      ? missingFile(name, converter)
      : element('pre', {}, element('code', {}, readTextFile(path)));
  }),
};

export const DOCUMENT_ENVIRONMENTS: Handlers = {
  ...fromTable(
    { center: 'center', flushleft: 'left', flushright: 'right' },
    (side) =>
      (reader, { convert }) =>
        block('div', { style: `text-align:${side}` }, convert(reader.rest())),
  ),
  ...forEach('quote quotation verse displayquote framed mdframed tcolorbox', (reader, { convert }) => {
    reader.option();
    return block('blockquote', {}, convert(reader.rest()));
  }),
  ...fromTable(
    { 'document samepage sloppypar tasktext small footnotesize': '', 'multicols spacing otherlanguage adjustbox': 'm' },
    (signature) =>
      (reader, { convert }) => {
        reader.skip(signature);
        return [PARAGRAPH_BREAK, ...convert(reader.rest()), PARAGRAPH_BREAK];
      },
  ),
};

/** Fills in the references, and returns the footnotes. */
export const finishDocument = ({ references, labels, footnotes, source }: Converter): Content[] => {
  for (const { label, node } of references) {
    const number = labels.get(label);
    if (number === undefined) {
      source.warn(
        `The reference to ${quoted(label)} is shown as ??. Only figures, tables and items can be referred to.`,
      );
    }
    node.value = number ?? node.value;
  }
  const notes = footnotes.map((note, index) => block('li', { id: `note-${index + 1}` }, note));
  return notes.length === 0 ? [] : [element('ol', { className: ['footnotes'] }, ...notes)];
};
