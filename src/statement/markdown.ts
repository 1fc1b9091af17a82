import type { StateCore, StateInline, Token } from 'markdown-it';
import footnotes from 'markdown-it-footnote';
import { readTextFile } from '../formats/text-file.js';
import { fillConstants } from '../languages/constants.js';
import { createMarkdownParser } from '../support/markdown.js';
import { itemAt } from '../support/required.js';
import { markMaths, parseHtml } from './html.js';
import { isHtmlTag } from './sanitise.js';
import type { Source } from './source.js';
import { type Content, MARKS } from './tree.js';

const FRONT_MATTER = /^---\n[\w-]+:.*\n(?:.*\n){0,100}?---\n/;
/** The last group is a comment that starts after some text, which CommonMark ends with its paragraph. */
const CODE_OR_COMMENT = /^ *(```|~~~)[\s\S]*?^ *\1|^(?: {4}|\t).*|(`+).*?\2|^ *<!--[\s\S]*?-->|(<!--[\s\S]*?-->)/gm;
const SAMPLE_REQUEST = /\{\{\s*(nextsample|remainingsamples)\s*\}\}/g;
const TILDE_MATHS = /^~([^~\n]+)~/;
/** MathJax takes `$ n $` too. So that prices stay text, it must be ASCII, with a letter and no word between spaces. */
const SPACED_MATHS = /^\$(?=[^$]*[a-z])(?![^$]* [a-z]{2,}[ ,.])([ -#%-~]{1,500})\$(?!\d)/i;
const NEEDS_NO_END = ['br', 'hr', 'img', 'wbr', 'p', 'li', 'td', 'th', 'tr', 'input', 'embed'];
/** Pandoc's `![](a.png){width=50%}`. */
const IMAGE_SIZE = /^\{\s*((?:(?:width|height)="?[\d.]+(?:%|px|cm|mm|in|em)?"?\s*)+)\}/;

/** `vector<int>` and `a<b and c>d` have the form of tags, and would vanish. */
const keepFalseTagsAsText = ({ tokens, src }: StateCore): void => {
  const ended = new Set(src.toLowerCase().match(/(?<=<\/)\w+/g));
  for (const token of tokens.flatMap(({ children }) => children ?? []).filter(({ type }) => type === 'html_inline')) {
    const name = /^<\/?([\w-]+)/.exec(token.content)?.[1]?.toLowerCase();
    if (name !== undefined && !(isHtmlTag(name) && (ended.has(name) || NEEDS_NO_END.includes(name)))) {
      token.type = 'text';
    }
  }
};

const readImageSizes = ({ tokens }: StateCore): void => {
  for (const inline of tokens.map(({ children }) => children ?? [])) {
    for (const [index, token] of inline.entries()) {
      const [whole, size] = (token.type === 'text' && IMAGE_SIZE.exec(token.content)) || [];
      const image = inline[index - 1];
      if (whole !== undefined && size !== undefined && image?.type === 'image') {
        const style = size
          .replaceAll('"', '')
          .replace(/=([\d.]+)(\S*)/g, (_, number, unit) => `:${number}${unit || 'px'};`);
        image.attrSet('style', style);
        token.content = token.content.slice(whole.length);
      }
    }
  }
};

/** A rule for formulas that `pattern` matches, with the TeX in its first group. */
const mathsRule =
  (delimiter: string, pattern: RegExp) =>
  (state: StateInline, silent: boolean): boolean => {
    const isStart = state.src[state.pos] === delimiter;
    const [whole, formula] = (isStart && pattern.exec(state.src.slice(state.pos, state.posMax))) || [];
    if (whole === undefined || formula === undefined) {
      return false;
    }
    if (!silent) {
      state.push('maths', 'math', 0).content = formula;
    }
    state.pos += whole.length;
    return true;
  };

/** Hydro writes a sample as two blocks of code, `input1` and `output1`. */
const isSamplePair = (input: Token | undefined, output: Token | undefined): boolean =>
  /^input\d+$/.test(input?.info.trim() ?? '') && /^output\d+$/.test(output?.info.trim() ?? '');

const createRenderer = ({ format }: Source): ReturnType<typeof createMarkdownParser> => {
  const parser = createMarkdownParser({ html: true }).use(footnotes);
  const { escapeHtml } = parser.utils;
  const { rules } = parser.renderer;
  // The sanitiser judges addresses.
  parser.validateLink = (): boolean => true;
  parser.core.ruler.push('false_tags', keepFalseTagsAsText);
  parser.core.ruler.push('image_sizes', readImageSizes);
  parser.inline.ruler.after('maths', 'spaced_maths', mathsRule('$', SPACED_MATHS));
  if (format === 'dmoj') {
    parser.inline.ruler.after('strikethrough', 'tilde_maths', mathsRule('~', TILDE_MATHS));
  }
  rules.maths = (tokens, index): string => {
    const { content, markup } = itemAt(tokens, index);
    return `<span class="${markup === '$$' ? MARKS.displayedMaths : MARKS.maths}">${escapeHtml(content)}</span>`;
  };
  const markSamples = (html: string): string =>
    html.replace(
      SAMPLE_REQUEST,
      (_, name) => `<div class="${name === 'nextsample' ? MARKS.nextSample : MARKS.remainingSamples}"></div>`,
    );
  rules.text = (tokens, index): string => markSamples(escapeHtml(itemAt(tokens, index).content));
  rules.html_block = (tokens, index): string => {
    const { content } = itemAt(tokens, index);
    const name = /^\s*<([\w-]+)>\s*$/m.exec(content)?.[1]?.toLowerCase();
    const isFalseTag = name !== undefined && !isHtmlTag(name) && !content.toLowerCase().includes(`</${name}>`);
    return isFalseTag ? `<p>${escapeHtml(content)}</p>` : markSamples(markMaths(content));
  };
  rules.fence = (tokens, index): string => {
    const token = itemAt(tokens, index);
    if (token.info.trim() === 'math') {
      return `<p><span class="${MARKS.displayedMaths}">${escapeHtml(token.content)}</span></p>`;
    }
    const before = isSamplePair(token, tokens[index + 1]) ? `<div class="${MARKS.ownSample}">` : '';
    const after = isSamplePair(tokens[index - 1], token) ? '</div>' : '';
    return `${before}<pre><code>${escapeHtml(token.content)}</code></pre>${after}`;
  };
  return parser;
};

export const readMarkdown = (source: Source): Content[] => {
  const markdown = (source.content ?? readTextFile(source.path))
    .replace(FRONT_MATTER, '')
    .replace(CODE_OR_COMMENT, (whole, _fence, _ticks, comment?: string) => (comment?.match(/\n\s*\n/) ? '' : whole));
  return parseHtml(createRenderer(source).render(fillConstants(markdown, source.constants)));
};
