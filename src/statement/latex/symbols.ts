// Commands that stand for characters.
import { gap, text, textOf } from '../tree.js';
import { forEach, fromTable, type Handlers } from './converter.js';

// biome-ignore format: a table
const SYMBOLS: Record<string, string> = {
  '#': '#', $: '$', '%': '%', '&': '&', _: '_', '{': '{', '}': '}', textunderscore: '_', textdollar: '$',
  ',': '\u202f', thinspace: '\u202f', '; : > space': ' ', enspace: '\u2002', 'quad hfill': '\u2003', qquad: '\u2003\u2003',
  nobreakspace: '\u00a0', '-': '\u00ad', slash: '/', 'ldots dots textellipsis': '…', textendash: '–', textemdash: '—',
  textbackslash: '\\', textasciitilde: '~', textasciicircum: '^', textasciigrave: '`', textbar: '|',
  textless: '<', textgreater: '>', textbraceleft: '{', textbraceright: '}', lbrack: '[', rbrack: ']',
  textquotesingle: "'", 'textquotedbl dq': '"', 'textquoteleft lq grq': '‘', 'textquoteright rq': '’', glq: '‚',
  'textquotedblleft grqq': '“', textquotedblright: '”', 'glqq quotedblbase': '„',
  'guillemotleft guillemetleft flqq og': '«', 'guillemotright guillemetright frqq fg': '»',
  textbullet: '•', textperiodcentered: '·', textasteriskcentered: '∗', textvisiblespace: '␣', checkmark: '✓',
  'textdegree degree': '°', textcelsius: '℃', texttimes: '×', textdiv: '÷', textpm: '±', textminus: '−', textmu: 'µ',
  textonehalf: '½', textperthousand: '‰', textrightarrow: '→', textleftarrow: '←', 'textnumero No': '№',
  'copyright textcopyright': '©', textregistered: '®', texttrademark: '™', 'S textsection': '§', P: '¶',
  'dag textdagger': '†', 'ddag textdaggerdbl': '‡', 'euro texteuro': '€', 'pounds textsterling': '£', textyen: '¥', textcent: '¢',
  textexclamdown: '¡', textquestiondown: '¿', LaTeX: 'LaTeX', TeX: 'TeX',
  aa: 'å', AA: 'Å', ae: 'æ', AE: 'Æ', oe: 'œ', OE: 'Œ', o: 'ø', O: 'Ø', l: 'ł', L: 'Ł', ss: 'ß', i: 'ı', j: 'ȷ',
  dh: 'ð', DH: 'Ð', th: 'þ', TH: 'Þ', dj: 'đ', DJ: 'Đ',
};

// biome-ignore format: a table
const ACCENTS: Record<string, string> = {
  '`': '\u0300', "'": '\u0301', '^': '\u0302', '~': '\u0303', '=': '\u0304', u: '\u0306', '.': '\u0307', '"': '\u0308',
  r: '\u030a', H: '\u030b', v: '\u030c', d: '\u0323', c: '\u0327', k: '\u0328', b: '\u0331',
};

const ACCENTS_ALONE: Record<string, string> = { '\u0300': '`', '\u0302': '^', '\u0303': '~', '\u0308': '¨' };

const DINGBATS = new Map(Object.entries({ 42: '☛', 43: '☞', 51: '✓', 52: '✔', 55: '✗', 56: '✘', 72: '★' }));

const LIGATURES = new Map(
  Object.entries({ '---': '—', '--': '–', '``': '“', "''": '”', '`': '‘', "'": '’', '<<': '«', '>>': '»' }),
);

/** Typewriter text has no ligatures, so that `--` in a format stays two hyphens. */
export const typesetText = (characters: string, isTypewriter: boolean): string => {
  const spaced = characters.replaceAll('~', '\u00a0');
  return isTypewriter ? spaced : spaced.replace(/---?|``?|''?|<<|>>/g, (typed) => LIGATURES.get(typed) ?? typed);
};

/** TeX's forms of a number: decimal, `"` and hexadecimal, `'` and octal, or a backquote and the character itself. */
const characterOf = (code: string): string | undefined => {
  if (code.startsWith('`')) {
    return code.at(-1);
  }
  const number = Number(code.replace('"', '0x').replace("'", '0o'));
  return number >= 32 && number < 127 ? String.fromCodePoint(number) : undefined;
};

export const SYMBOL_COMMANDS: Handlers = {
  ...fromTable(SYMBOLS, (symbol) => () => text(symbol)),
  ' ': (_, { open }) => text(open.includes('texttt') ? '\u00a0' : ' '),
  ...fromTable(ACCENTS, (accent) => (reader, { convert }) => {
    const [letter, ...rest] = convert(reader.argument()).map(textOf).join('').replace('ı', 'i').replace('ȷ', 'j');
    return text(
      letter === undefined ? (ACCENTS_ALONE[accent] ?? accent) : `${letter}${accent}${rest.join('')}`.normalize(),
    );
  }),
  ding: (reader, { source }) => {
    const code = reader.word();
    const dingbat = DINGBATS.get(code);
    if (dingbat === undefined) {
      source.warn(`\\ding{${code}} is not known. Type the character itself.`);
    }
    return dingbat === undefined ? gap(`\\ding{${code}}`) : text(dingbat);
  },
  xspace: (reader) => (reader.match(/^(?=[.,;:!?')/-]|$)/) === undefined ? text(' ') : []),
  ...forEach('char symbol', (reader, { source }) => {
    const code = reader.match(/^(`\\?.|"[\dA-F]+|'?\d+) ?/)?.trim() ?? reader.word();
    const character = characterOf(code);
    if (character === undefined) {
      source.warn(`The character with the code ${code} depends on the font. Type the character itself.`);
    }
    return character === undefined ? gap(`\\char${code}`) : text(character);
  }),
};
