// Commands for fonts, sizes, colours and boxes.
import { quoted } from '../../support/text.js';
import { type Content, text } from '../tree.js';
import { block, styled } from './blocks.js';
import { type Converter, forEach, fromTable, type Handler, type Handlers, within } from './converter.js';
import { cssLength } from './lengths.js';
import type { Reader } from './reader.js';
import { sourceOf, type Token } from './tokens.js';

/** A tag, or CSS. */
const applyStyle = (style: string, tokens: readonly Token[], converter: Converter): Content[] => {
  const content = within(converter, style === 'code' ? 'texttt' : 'text', () => converter.convert(tokens));
  return style.includes(':') ? styled('span', { style }, content) : styled(style, {}, content);
};

/** A switch holds to the end of its group. Polygon also takes `\bf{text}`, and authors mean only that text by it. */
const scopeOf = (reader: Reader): Token[] => (Array.isArray(reader.peek()) ? reader.argument() : reader.rest());

const UPRIGHT = 'font-style:normal';
const PLAIN = 'font-style:normal;font-weight:normal';
const SMALL_CAPITALS = 'font-variant:small-caps';

const WITH_ARGUMENT = {
  textbf: 'strong',
  'emph textit textsl': 'em',
  'texttt t path': 'code',
  'underline uline ul': 'u',
  'sout st': 's',
  textsuperscript: 'sup',
  textsubscript: 'sub',
  hl: 'mark',
  textsc: SMALL_CAPITALS,
  textup: UPRIGHT,
  'textnormal textmd': PLAIN,
  'phantom hphantom': 'visibility:hidden',
};

const SWITCHES = {
  'bf bfseries': 'strong',
  'it em sl itshape slshape': 'em',
  'tt ttfamily': 'code',
  'sc scshape': SMALL_CAPITALS,
  upshape: UPRIGHT,
  'rm normalfont mdseries': PLAIN,
  // Sizes do not multiply, and are kept large enough to read.
  'tiny scriptsize': 'font-size:.8rem',
  'footnotesize small': 'font-size:.9rem',
  normalsize: 'font-size:1rem',
  'large Large': 'font-size:1.2rem',
  'LARGE huge Huge': 'font-size:1.5rem',
};

const BASE_COLORS =
  /^(red|green|blue|cyan|magenta|yellow|black|white|(dark|light)?gray|brown|lime|olive|orange|pink|purple|teal|violet|(forest|lime|sea)green|(royal|sky|midnight)blue|maroon)$/i;

const colorInModel = (model: string, value: string): string | undefined => {
  const parts = value.split(',').map((part) => Math.round(Number(part) * (model === 'RGB' ? 1 : 255)));
  if (model === 'HTML') {
    return `#${value}`;
  }
  return /^(rgb|gray)$/i.test(model) ? `rgb(${[0, 1, 2].map((index) => parts[index] ?? parts[0])})` : undefined;
};

/** Reads a colour as xcolor writes it. `red!20` is a tint. */
export const readColor = (reader: Reader, { colors, source }: Converter): string | undefined => {
  const [model, value] = [reader.option(), reader.word()];
  const [name = '', percent] = value.split('!');
  const named = colors.get(name) ?? (BASE_COLORS.test(name) ? name : undefined);
  const color = model === undefined ? named : colorInModel(sourceOf(model), value);
  if (color === undefined) {
    source.warn(`The colour ${quoted(value)} is not known, and is left out. Define it with \\definecolor, as RGB.`);
  }
  return color && percent ? `color-mix(in srgb,${color} ${Number(percent)}%,white)` : color;
};

const colored =
  (property: string, readScope: (reader: Reader) => Token[]): Handler =>
  (reader, converter) =>
    applyStyle(`${property}:${readColor(reader, converter) ?? ''}`, readScope(reader), converter);

/** By their arguments before the content. They only place or scale it. */
const BOXES = {
  'mbox hbox text textrm textsf': '',
  makebox: 'oo',
  raisebox: 'moo',
  scalebox: 'mo',
  resizebox: 'smm',
  'adjustbox foreignlanguage': 'm',
  hyperref: 'o',
};

export const STYLE_COMMANDS: Handlers = {
  ...fromTable(WITH_ARGUMENT, (style) => (reader, converter) => applyStyle(style, reader.argument(), converter)),
  ...fromTable(SWITCHES, (style) => (reader, converter) => applyStyle(style, scopeOf(reader), converter)),
  ...fromTable(BOXES, (signature) => (reader, { convert }) => {
    reader.skip(signature);
    return convert(reader.argument());
  }),
  ...fromTable(
    { centering: 'center', raggedleft: 'right' },
    (side) =>
      (reader, { convert }) =>
        block('div', { style: `text-align:${side}` }, convert(reader.rest())),
  ),
  centerline: (reader, { convert }) => block('div', { style: 'text-align:center' }, convert(reader.argument())),
  ...forEach('fbox framebox frame', (reader, { convert }) => {
    reader.skip('oo');
    return styled('span', { className: ['box'] }, convert(reader.argument()));
  }),
  ...forEach('parbox shortstack makecell', (reader, { convert }) => {
    reader.skip('ooo');
    const first = reader.argument();
    const isWidth = cssLength(sourceOf(first)) !== undefined && Array.isArray(reader.peek());
    return block('div', {}, convert(isWidth ? reader.argument() : first));
  }),
  texorpdfstring: (reader, { convert }) => {
    const shown = convert(reader.argument());
    reader.argument();
    return shown;
  },
  enquote: (reader, { convert }) => [text('“'), ...convert(reader.argument()), text('”')],
  textcolor: colored('color', (reader) => reader.argument()),
  color: colored('color', (reader) => reader.rest()),
  colorbox: colored('background-color', (reader) => reader.argument()),
  definecolor: (reader, { colors }) => {
    const [name, color] = [reader.word(), colorInModel(reader.word(), reader.word())];
    if (color !== undefined) {
      colors.set(name, color);
    }
    return [];
  },
};
