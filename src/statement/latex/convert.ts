// The text of a LaTeX statement as HTML. No TeX is run.

import type { Source } from '../source.js';
import { type Content, classed, element, gap, MARKS, text } from '../tree.js';
import { inParagraphs, PARAGRAPH_BREAK } from './blocks.js';
import { CONTEST_COMMANDS, CONTEST_ENVIRONMENTS } from './contest-classes.js';
import { type Converter, within } from './converter.js';
import { DOCUMENT_COMMANDS, DOCUMENT_ENVIRONMENTS, listFootnotes } from './document.js';
import { expand } from './expand.js';
import { FIGURE_COMMANDS, FIGURE_ENVIRONMENTS } from './figures.js';
import { LAYOUT_COMMANDS } from './layout.js';
import { LIST_ENVIRONMENTS } from './lists.js';
import { tokenise } from './parse.js';
import { Reader } from './reader.js';
import { fillReferences, labelEquations, REFERENCE_COMMANDS } from './references.js';
import { structure } from './structure.js';
import { STYLE_COMMANDS } from './styles.js';
import { SYMBOL_COMMANDS, typesetText } from './symbols.js';
import { TABLE_ENVIRONMENTS } from './tables.js';
import { type Environment, isCommand, type Token } from './tokens.js';

const COMMANDS = new Map(
  [
    SYMBOL_COMMANDS,
    STYLE_COMMANDS,
    LAYOUT_COMMANDS,
    FIGURE_COMMANDS,
    DOCUMENT_COMMANDS,
    REFERENCE_COMMANDS,
    CONTEST_COMMANDS,
  ].flatMap((handlers) => Object.entries(handlers)),
);

const ENVIRONMENTS = new Map(
  [TABLE_ENVIRONMENTS, LIST_ENVIRONMENTS, FIGURE_ENVIRONMENTS, DOCUMENT_ENVIRONMENTS, CONTEST_ENVIRONMENTS].flatMap(
    (handlers) => Object.entries(handlers),
  ),
);

const UNPAIRED = ['$', '{', '}', '\\(', '\\)', '\\[', '\\]', '\\begin', '\\end'];

const isCharacter = (token: Token | undefined): boolean =>
  typeof token === 'string' && !isCommand(token) && !UNPAIRED.includes(token);

/** It is shown as it was typed, with what may be its arguments. */
const unknownCommand = (name: string, reader: Reader, { source, convert }: Converter): Content[] => {
  source.warn(
    UNPAIRED.includes(name)
      ? `A ${name} has no partner, and is shown as it was typed. Add the other, or a backslash for the character.`
      : `${name} is not known, and is shown as it was typed. Define it in the statement with \\newcommand.`,
  );
  const shown: Content[] = [gap(name)];
  while (Array.isArray(reader.peek())) {
    shown.push(gap('{'), ...convert(reader.argument()), gap('}'));
  }
  return shown.length === 1 && /\w$/.test(name) ? [...shown, text(' ')] : shown;
};

const convertEnvironment = ({ name, body }: Environment, converter: Converter): Content | Content[] => {
  const handler = ENVIRONMENTS.get(name);
  if (handler !== undefined) {
    return within(converter, name, () => handler(new Reader(body), converter));
  }
  converter.source.warn(
    `The environment ${name} is not known, so its content is shown plain. Define it in the statement.`,
  );
  return [PARAGRAPH_BREAK, gap(`\\begin{${name}}`), ...converter.convert(body), gap(`\\end{${name}}`), PARAGRAPH_BREAK];
};

const convertToken = (token: Token, reader: Reader, converter: Converter): Content | Content[] => {
  if (typeof token === 'string') {
    if (!isCharacter(token)) {
      const handler = isCommand(token) ? COMMANDS.get(token.slice(1)) : undefined;
      return handler === undefined ? unknownCommand(token, reader, converter) : handler(reader, converter);
    }
    let characters = token;
    while (isCharacter(reader.peek())) {
      characters += reader.next();
    }
    return text(typesetText(characters, converter.open.includes('texttt')));
  }
  if (Array.isArray(token)) {
    return converter.convert(token);
  }
  switch (token.kind) {
    case 'formula':
      labelEquations(token.tex, converter);
      return classed('span', token.isDisplayed ? MARKS.displayedMaths : MARKS.maths, token.tex);
    case 'environment':
      return convertEnvironment(token, converter);
    case 'code':
      return element('code', { style: 'white-space:pre-wrap' }, token.text);
    case 'listing':
      return element('pre', {}, element('code', {}, token.text));
  }
};

export const convertLatex = (latex: string, source: Source): Content[] => {
  const converter: Converter = {
    source,
    convert: (tokens) => {
      const reader = new Reader(tokens);
      const parts: (Content | Content[])[] = [];
      for (let token = reader.next(); token !== undefined; token = reader.next()) {
        parts.push(convertToken(token, reader, converter));
      }
      return parts.flat();
    },
    open: [],
    counts: new Map(),
    current: undefined,
    labels: new Map(),
    references: [],
    footnotes: [],
    colors: new Map(),
    imageFolders: [],
  };
  const body = converter.convert(structure(expand(tokenise(latex), source)));
  fillReferences(converter);
  return [...inParagraphs(body), ...listFootnotes(converter)];
};
