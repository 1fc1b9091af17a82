// Images, figures and their captions.
import { posix } from 'node:path';
import type { Element } from 'hast';
import { quoted } from '../../support/text.js';
import { IMAGE_TYPES } from '../files.js';
import { translateHeading } from '../languages.js';
import { element, gap, text } from '../tree.js';
import { block } from './blocks.js';
import { type Converter, countUp, forEach, fromTable, type Handler, type Handlers } from './converter.js';
import { DRAWINGS } from './expand.js';
import { cssLength, widthStyle } from './lengths.js';
import { sourceOf, splitAt, type Token } from './tokens.js';

const image = (name: string, style: string, { source, imageFolders }: Converter, page?: string): Element => {
  const typed = name.replace(/["{}]|\\(?=_)/g, '');
  const extensions = ['', ...IMAGE_TYPES.keys(), '.pdf'];
  const found = imageFolders
    .map((folder) => posix.join(folder, typed))
    .find((path) => source.files.find(path, extensions));
  const address = (found ?? typed).split('/').map(encodeURIComponent).join('/');
  return element('img', { src: page === undefined ? address : `${address}#page=${page}`, style });
};

const readOptions = (tokens: readonly Token[] = []): Map<string, string> =>
  new Map(
    splitAt(tokens, ',').map((option) => {
      const [key = '', value = ''] = sourceOf(option).split('=');
      return [key.trim(), value.trim()];
    }),
  );

const includeGraphics: Handler = (reader, converter) => {
  reader.accept('*');
  const [options, name] = [readOptions(reader.option()), reader.word()];
  if (Number(options.get('angle') ?? 0) % 360 !== 0 || options.has('clip')) {
    converter.source.warn(`The image ${quoted(name)} is shown whole and unturned. Crop or turn it in its file.`);
  }
  const [width, height] = ['width', 'height'].map((key) => cssLength(options.get(key) ?? '') ?? '');
  return image(
    name,
    `width:${width};max-height:${height};zoom:${options.get('scale') ?? ''}`,
    converter,
    options.get('page'),
  );
};

const drawing: Handler = (_, { source }) => {
  source.warn('A drawing in TikZ or the like cannot be shown. Save it as PNG or SVG, and use \\includegraphics.');
  return gap('[Drawing not shown]');
};

/** Gives the next number to a figure, a table or a part of a figure, and returns the start of its caption. */
const nextNumber = (environment: string, converter: Converter): string => {
  if (environment === 'subfigure') {
    const figure = (converter.counts.get('Figure') ?? 0) + 1;
    const letter = String.fromCharCode(96 + countUp(converter, `Figure ${figure}`));
    converter.current = { kind: 'Figure', number: `${figure}${letter}` };
    return `(${letter}) `;
  }
  const kind = environment.includes('table') ? 'Table' : 'Figure';
  converter.current = { kind, number: String(countUp(converter, kind)) };
  return `${translateHeading(kind, converter.source.language)} ${converter.current.number}: `;
};

const caption = (start: string, tokens: readonly Token[], { convert }: Converter): Element =>
  block('figcaption', {}, [text(start), ...convert(tokens)]);

const SIDE_BY_SIDE = 'display:inline-block;vertical-align:top';

export const FIGURE_COMMANDS: Handlers = {
  includegraphics: includeGraphics,
  graphicspath: (reader, { imageFolders }) => {
    imageFolders.push(
      ...reader
        .argument()
        .filter(Array.isArray)
        .map((folder) => sourceOf(folder)),
    );
    return [];
  },
  illustration: (reader, converter) => {
    reader.option();
    const properties = { className: ['illustration'], style: widthStyle(`${reader.word()}\\textwidth`) };
    const picture = image(reader.word(), 'width:100%', converter);
    return element('figure', properties, picture, caption('', reader.argument(), converter));
  },
  caption: (reader, converter) => {
    const float = converter.open.findLast((name) => /figure|table/.test(name)) ?? 'figure';
    const start = reader.accept('*') ? '' : nextNumber(float, converter);
    reader.option();
    return caption(start, reader.argument(), converter);
  },
  captionof: (reader, converter) => caption(nextNumber(reader.word(), converter), reader.argument(), converter),
  ...forEach('subfigure subfloat', (reader, converter) => {
    const below = caption(nextNumber('subfigure', converter), reader.option() ?? [], converter);
    return block('div', { style: SIDE_BY_SIDE }, [...converter.convert(reader.argument()), below]);
  }),
  tikz: (reader, converter) => {
    reader.option();
    if (Array.isArray(reader.peek()) || reader.until((token) => token === ';') === undefined) {
      reader.argument();
    }
    return drawing(reader, converter);
  },
};

export const FIGURE_ENVIRONMENTS: Handlers = {
  ...forEach(DRAWINGS.join(' '), drawing),
  ...forEach('figure figure* table table*', (reader, { convert }) => {
    reader.option();
    return block('figure', {}, convert(reader.rest()));
  }),
  ...forEach('wrapfigure wraptable', (reader, { convert }) => {
    reader.skip('omo');
    const width = reader.word();
    const style = Number.parseFloat(width) === 0 ? '' : widthStyle(width);
    return block('figure', { className: ['illustration'], style }, convert(reader.rest()));
  }),
  ...fromTable({ minipage: 'ooo', subfigure: 'o' }, (signature) => (reader, { convert }) => {
    reader.skip(signature);
    return block('div', { style: `${SIDE_BY_SIDE};${widthStyle(reader.word())}` }, convert(reader.rest()));
  }),
};
