// Parses LaTeX into tokens. Formulas and environments are flattened, since a macro may open one that another closes.
import type { Node } from '@unified-latex/unified-latex-types';
import { parseMinimal } from '@unified-latex/unified-latex-util-parse';
import { printRaw } from '@unified-latex/unified-latex-util-print-raw';
import { PARAGRAPH, type Token } from './tokens.js';

const PLAIN_ARGUMENT = String.raw`((?:\\[\s\S]|[^{}\\])*)`;
const EXAMPLE = new RegExp(String.raw`^([^%\n]*?\\exmp)\s*\{${PLAIN_ARGUMENT}\}[\s%]*\{${PLAIN_ARGUMENT}\}`, 'gm');
const LISTING = /\\begin\{(Verbatim|lstlisting|minted)\}(?:\[[^\]]*\])?(?:\{\w+\})?([\s\S]*?)\\end\{\1\}/g;
const INLINE_LISTING = /\\(?:lstinline(?:\[[^\]\n]*\])?|mintinline\{\w+\})(?:\{([^\n}]*)\})?/g;

const asVerbatim = (text: string): string => `\\begin{verbatim}${text}\\end{verbatim}`;

const exampleText = (source: string): string =>
  asVerbatim(source.replace(/(?<!\\)%.*\n?/g, '').replace(/\\([#$%&_{}])/g, '$1'));

/** Rewrites what packages read verbatim into the forms that the parser reads so. */
const protectVerbatim = (source: string): string =>
  source
    .replace(/\\(url|href)\s*\{[^{}]*\}/g, (link) => link.replace(/(?<!\\)[%$]/g, '\\$&'))
    // The parser ends a command's name at an @.
    .replace(/\\makeatletter[\s\S]*?\\makeatother/g, (definitions) => definitions.replaceAll('@', 'AT'))
    .replace(LISTING, (_, _name, text) => asVerbatim(text))
    .replace(INLINE_LISTING, (_, text) => (text === undefined ? '\\verb' : `\\verb}${text}}`))
    .replace(EXAMPLE, (_, command, input, output) => command + exampleText(input) + exampleText(output));

const isWordCommand = (node: Node | undefined): boolean => node?.type === 'macro' && /^[a-z]/i.test(node.content);

const tokensOfNode = (node: Node, previous: Node | undefined): Token[] => {
  // TeX skips the spaces after a command's name.
  const space = isWordCommand(previous) ? [] : [' '];
  switch (node.type) {
    case 'string':
      return [...node.content];
    case 'whitespace':
      return space;
    case 'comment':
      return node.leadingWhitespace ? space : [];
    case 'parbreak':
      return [PARAGRAPH];
    case 'macro':
      return [(node.escapeToken ?? '\\') + node.content.replace(/\s/, ' ')];
    case 'group':
      return [tokensOf(node.content)];
    case 'inlinemath':
      return ['\\(', ...tokensOf(node.content), '\\)'];
    case 'displaymath':
      return ['\\[', ...tokensOf(node.content), '\\]'];
    case 'environment':
    case 'mathenv': {
      const name = [...printRaw(node.env)];
      return ['\\begin', name, ...tokensOf(node.content), '\\end', name];
    }
    case 'verb':
      return [{ kind: 'code', text: node.content }];
    case 'verbatim':
      return node.env === 'comment' ? [] : [{ kind: 'listing', text: node.content.replace(/^[ \t]*\n|[ \t]*$/g, '') }];
    default:
      return tokensOf(node.content);
  }
};

const tokensOf = (nodes: readonly Node[]): Token[] =>
  nodes.flatMap((node, index) => tokensOfNode(node, nodes[index - 1]));

export const tokenise = (source: string): Token[] => tokensOf(parseMinimal(protectVerbatim(source)).content);
