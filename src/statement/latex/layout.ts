// Commands for spaces and breaks, and those that matter only on paper.
import { element, text } from '../tree.js';
import { PARAGRAPH_BREAK } from './blocks.js';
import { forEach, fromTable, type Handlers } from './converter.js';
import { LENGTH } from './lengths.js';
import type { Reader } from './reader.js';

/** With their arguments. Leaving them out changes no word of a statement. */
const FOR_PAPER = {
  [`noindent indent relax protect leavevmode null strut unskip ignorespaces global long / @ ! vfill hfil hss nobreak
    allowbreak sloppy raggedright raggedbottom frenchspacing makeatletter makeatother selectfont sf sffamily rmfamily
    tightlist maketitle FloatBarrier onehalfspacing singlespacing arraybackslash boldmath unboldmath columnbreak`]: '',
  'pagebreak nopagebreak nolinebreak': 'o',
  'vspace enlargethispage vphantom': 'sm',
  [`pagestyle thispagestyle selectlanguage hyphenation hypersetup lstset tikzset usetikzlibrary pgfplotsset geometry
    linespread noalign newlength newcounter index fontfamily fontencoding urlstyle sisetup author date SetUnicodeOption inputencoding`]:
    'm',
  'documentclass usepackage captionsetup setlist': 'om',
  'setlength addtolength settowidth fontsize': 'mm',
};

/** `\\[2mm]` has an option, but a line may also start with a bracket. */
export const skipBreakOptions = (reader: Reader): void => {
  reader.match(/^\*?( ?\[ ?-?[\d.]* ?([a-z]{2}|\\[a-z]+) ?\])?/);
};

export const LAYOUT_COMMANDS: Handlers = {
  ...fromTable(FOR_PAPER, (signature) => (reader) => {
    reader.skip(signature);
    return [];
  }),
  ...forEach('par smallskip medskip bigskip newpage clearpage cleardoublepage', () => PARAGRAPH_BREAK),
  ...forEach('\\ newline linebreak break', (reader) => {
    skipBreakOptions(reader);
    return element('br', {});
  }),
  ...forEach('vskip kern itemsep parskip parsep topsep parindent tabcolsep baselineskip', (reader) => {
    reader.match(LENGTH);
    return [];
  }),
  hskip: (reader) => {
    reader.match(LENGTH);
    return text('\u2002');
  },
  hspace: (reader) => {
    reader.accept('*');
    return reader.word().startsWith('-') ? [] : text('\u2002');
  },
  ...forEach('hrule hrulefill', () => element('hr', {})),
  rule: (reader) => {
    reader.option();
    const [width, height] = [reader.word(), reader.word()];
    if ([width, height].some((length) => Number.parseFloat(length) === 0)) {
      return [];
    }
    return width.includes('width') ? element('hr', {}) : text(width === height ? '■' : '▁▁');
  },
};
