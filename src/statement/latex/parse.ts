// Parses LaTeX into tokens. Formulas and environments are flattened, since a macro may open one that another closes.
import type { Node } from '@unified-latex/unified-latex-types';
import { parseMinimal } from '@unified-latex/unified-latex-util-parse';
import { printRaw } from '@unified-latex/unified-latex-util-print-raw';
import { PARAGRAPH, type Token } from './tokens.js';

const PLAIN_ARGUMENT = String.raw`(?:\\[\s\S]|[^{}\\])*`;

const asVerbatim = (text: string): string => `\\begin{verbatim}${text}\\end{verbatim}`;

const exampleText = (source: string): string =>
  asVerbatim(source.replace(/(?<!\\)%.*\n?/g, '').replace(/\\([#$%&_{}])/g, '$1'));

/** One pattern, so that nothing is found inside a comment or a listing. */
const VERBATIM = new RegExp(
  [
    String.raw`\\begin\{(?<kept>verbatim\*?|comment)\}[\s\S]*?\\end\{\k<kept>\}`,
    String.raw`\\verb\*?(?<bar>[^a-zA-Z]).*?\k<bar>`,
    String.raw`\\begin\{(?<name>Verbatim|lstlisting|minted)\}(?:\[[^\]]*\])?(?:(?<=minted\}(?:\[[^\]]*\])?)\{[^{}]*\})?(?<listing>[\s\S]*?)\\end\{\k<name>\}`,
    String.raw`\\(?:lstinline(?:\[[^\]\n]*\])?|mintinline\{\w+\})(?:\{(?<inBraces>[^\n}]*)\}|(?<inBars>(?<mark>\S).*?\k<mark>))`,
    String.raw`(?<link>\\(?:url|href)\s*\{[^{}]*\})`,
    String.raw`\\exmp\s*\{(?<input>${PLAIN_ARGUMENT})\}[\s%]*\{(?<output>${PLAIN_ARGUMENT})\}`,
    String.raw`\\[\\%]|%.*`,
  ].join('|'),
  'g',
);

/** Rewrites what packages read verbatim into the forms that the parser reads so. */
const protectVerbatim = (source: string): string =>
  source
    // The parser ends a command's name at an @.
    .replace(/\\makeatletter[\s\S]*?\\makeatother/g, (definitions) => definitions.replaceAll('@', 'AT'))
    .replace(VERBATIM, (whole, ...rest) => {
      const { listing, inBraces, inBars, link, input, output = '' }: Record<string, string | undefined> = rest.at(-1);
      if (listing !== undefined) {
        return asVerbatim(listing);
      }
      if (input !== undefined) {
        return `\\exmp${exampleText(input)}${exampleText(output)}`;
      }
      const code = inBraces === undefined ? inBars : `}${inBraces}}`;
      return code === undefined ? (link?.replace(/(?<!\\)[%$]/g, '\\$&') ?? whole) : `\\verb${code}`;
    });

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
