import hljs from 'highlight.js/lib/core';
import c from 'highlight.js/lib/languages/c';
import cpp from 'highlight.js/lib/languages/cpp';
import csharp from 'highlight.js/lib/languages/csharp';
import pascal from 'highlight.js/lib/languages/delphi';
import go from 'highlight.js/lib/languages/go';
import haskell from 'highlight.js/lib/languages/haskell';
import java from 'highlight.js/lib/languages/java';
import javascript from 'highlight.js/lib/languages/javascript';
import kotlin from 'highlight.js/lib/languages/kotlin';
import plaintext from 'highlight.js/lib/languages/plaintext';
import python from 'highlight.js/lib/languages/python';
import ruby from 'highlight.js/lib/languages/ruby';
import rust from 'highlight.js/lib/languages/rust';
import typescript from 'highlight.js/lib/languages/typescript';
import { packageLanguageOf } from '../../languages/included.js';
import { printable } from '../../support/text.js';

const GRAMMARS = {
  c,
  cpp,
  csharp,
  go,
  haskell,
  java,
  javascript,
  kotlin,
  pascal,
  plaintext,
  python,
  ruby,
  rust,
  typescript,
};
for (const [id, grammar] of Object.entries(GRAMMARS)) {
  hljs.registerLanguage(id, grammar);
}

// Some grammars take quadratic time on a long run of words, so such a source is shown plain.
const MAX_LENGTH = 32_000;
const MAX_LINE_LENGTH = 500;
const LONG_RUN = /(?<![\w\s])[\w\s]{1500}/;

const isQuickToHighlight = (text: string): boolean =>
  text.length <= MAX_LENGTH &&
  text.split('\n').every(({ length }) => length <= MAX_LINE_LENGTH) &&
  !LONG_RUN.test(text);

/** Escaped HTML with a span for each line. A token that runs over several lines is closed and opened again. */
export const highlightLines = (source: string, language: string): string => {
  const text = printable(source.replace(/\n$/, ''));
  const id = packageLanguageOf(language);
  const grammar = Object.hasOwn(GRAMMARS, id) && isQuickToHighlight(text) ? id : 'plaintext';
  const open: string[] = [];
  const { value } = hljs.highlight(text, { language: grammar, ignoreIllegals: true });
  const html = value.replace(/<[^>]*>|\n/g, (token) => {
    if (token === '\n') {
      return `${'</span>'.repeat(open.length)}\n</span><span>${open.join('')}`;
    }
    if (token === '</span>') {
      open.pop();
    } else {
      open.push(token);
    }
    return token;
  });
  return `<span>${html}</span>`;
};
