// Turns task.md, with its two languages and its @{...} macros, into plain Markdown.

import type { ProblemSpec } from '../../model/problem.js';
import type { StatementFile } from '../../model/statement.js';
import type { PlannedTest } from '../../model/test-plan.js';
import { cachedFile } from '../../support/cache.js';
import { hashOf } from '../../support/hash.js';
import { readTextFile } from '../text-file.js';
import type { Param } from './info.js';

const KEYWORDS: ReadonlyMap<string, string> = new Map([
  ['statement', 'Problem'],
  ['constraints', 'Constraints'],
  ['input', 'Input'],
  ['output', 'Output'],
  ['sample', 'Samples'],
]);

/** The parts in one language, and those for every language. */
const inOneLanguage = (text: string, language: string): string =>
  text.replace(RegExp(String.raw`@\{lang\.(?!${language}\}|end\})\w+\}[\s\S]*?(?=@\{lang\.|$)`, 'g'), '');

/** Input formats are code with formulas in it, which Markdown would show with their dollar signs. */
const withFormulasOutsideCode = (text: string): string =>
  text
    .replace(/^(```|~~~)[ \t]*\n([\s\S]*?)\n\1[ \t]*$/gm, (block, _, body: string) =>
      body.includes('$')
        ? `\n> ${body
            .trim()
            .split('\n')
            .map((line) => line.trim())
            .filter(Boolean)
            .join('  \n> ')}\n`
        : block,
    )
    .replace(/`([^`\n]+)`/g, (span, body: string) => (/\$.+\$/.test(body) ? body : span));

/** Library Checker reads Markdown's escapes inside formulas too, so authors write `\\{` and `a\_i` there. */
const withPlainFormulas = (text: string): string =>
  text.replace(/(\$\$?)[^$]+\1/g, (formula) => formula.replace(/\\(\\[{}#]|[_[\]])|\\\\(\\\\)/g, '$1$2'));

/** A bound as TeX, like `5 \times 10^{5}` or `998{,}244{,}353`. */
const texOf = (value: Param): string => {
  if (typeof value !== 'bigint') {
    return String(value);
  }
  const [, sign, digit, zeros] = /^(-?)([1-9])(0{5,})$/.exec(String(value)) ?? [];
  return zeros === undefined
    ? value.toLocaleString('en').replaceAll(',', '{,}')
    : `${sign}${digit === '1' ? '' : `${digit} \\times `}10^{${zeros.length}}`;
};

const renderTask = (
  text: string,
  params: ReadonlyMap<string, Param>,
  showExample: (name: string) => string | undefined,
): string => {
  const expand = (kind: string, name: string): string | undefined => {
    if (kind === 'param') {
      const value = params.get(name);
      return value === undefined ? undefined : texOf(value);
    }
    if (kind === 'example') {
      return showExample(name);
    }
    return kind === 'lang' ? '' : KEYWORDS.get(name);
  };
  return withPlainFormulas(withFormulasOutsideCode(text))
    .replace(/@\{(param|example|lang|keyword)\.(\w+)\}/g, (macro, kind, name) => expand(kind, name) ?? macro)
    .replace(/\n{3,}/g, '\n\n');
};

/** The terminal shows an example's input only, since its answer has yet to be made. The site has both. */
export const readTask = (
  path: string,
  params: ReadonlyMap<string, Param>,
  tests: readonly PlannedTest[],
): Pick<ProblemSpec, 'statementPath' | 'statement'> => {
  const text = readTextFile(path);
  const markdownIn = (language: string, showExample: (name: string) => string | undefined): string =>
    renderTask(inOneLanguage(text, language), params, showExample);
  const showInput = (name: string): string | undefined => {
    const input = tests.find((test) => test.name === name)?.input;
    return typeof input === 'string' ? `\n\`\`\`\n${readTextFile(input).trimEnd()}\n\`\`\`\n` : undefined;
  };
  const named = ['en', 'ja'].filter((language) => text.includes(`@{lang.${language}}`));
  const files = (named.length > 0 ? named : [undefined]).map(
    (language): StatementFile => ({
      path,
      content: markdownIn(language ?? 'en', () => '\n{{nextsample}}\n'),
      format: 'markdown',
      language,
    }),
  );
  const forTerminal = markdownIn(named[0] ?? 'en', showInput);
  const statementPath = cachedFile('data', `${hashOf(forTerminal)}.md`, Buffer.from(forTerminal));
  return { statementPath, statement: { files, attachments: [] } };
};
