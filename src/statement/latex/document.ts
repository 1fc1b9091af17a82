// Sections, links, notes and quotations.
import { readTextFile } from '../../formats/text-file.js';
import { quoted } from '../../support/text.js';
import { type Content, element, gap, text } from '../tree.js';
import { block, inParagraphs, PARAGRAPH_BREAK, styled } from './blocks.js';
import { type Converter, countUp, forEach, fromTable, type Handlers } from './converter.js';
import type { Reader } from './reader.js';
import { sourceOf } from './tokens.js';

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

export const DOCUMENT_COMMANDS: Handlers = {
  ...fromTable(
    { title: 'h1', section: 'h2', subsection: 'h3', subsubsection: 'h4' },
    (tagName) => (reader, converter) => {
      reader.skip('so');
      converter.current = undefined;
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
  // Several marks may come before their texts, as in a table.
  footnotemark: (reader, converter) => {
    const { length } = converter.footnotes;
    return footnoteMark(Number(sourceOf(reader.option())) || length + countUp(converter, `Marks after note ${length}`));
  },
  footnotetext: (reader, { convert, footnotes }) => {
    reader.option();
    footnotes.push(convert(reader.argument()));
    return [];
  },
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
  ...fromTable(
    { 'quote quotation verse framed': '', 'displayquote mdframed tcolorbox': 'o' },
    (signature) =>
      (reader, { convert }) => {
        reader.skip(signature);
        return block('blockquote', {}, convert(reader.rest()));
      },
  ),
  ...fromTable(
    { 'samepage sloppypar tasktext small footnotesize': '', 'multicols spacing otherlanguage adjustbox': 'm' },
    (signature) =>
      (reader, { convert }) => {
        reader.skip(signature);
        return [PARAGRAPH_BREAK, ...convert(reader.rest()), PARAGRAPH_BREAK];
      },
  ),
};

export const listFootnotes = ({ footnotes }: Converter): Content[] => {
  const notes = footnotes.map((note, index) => block('li', { id: `note-${index + 1}` }, note));
  return notes.length === 0 ? [] : [element('ol', { className: ['footnotes'] }, ...notes)];
};
