// LaTeX as TeX sees it: a list of tokens, here nested by their braces.

export interface Verbatim {
  kind: 'code' | 'listing';
  text: string;
}

export interface Environment {
  kind: 'environment';
  name: string;
  body: Token[];
}

export interface Formula {
  kind: 'formula';
  tex: string;
  isDisplayed: boolean;
}

/** A string is one character, or a command with its backslash. An array is a group in braces. */
export type Token = string | Token[] | Verbatim | Environment | Formula;

export const PARAGRAPH = '\\par';

export const isCommand = (token: Token | undefined): token is `\\${string}` =>
  typeof token === 'string' && token.startsWith('\\');

const sourceOfToken = (token: Token, next: Token | undefined): string => {
  if (typeof token === 'string') {
    return /^\\[a-zA-Z]/.test(token) && typeof next === 'string' && /^\p{L}/u.test(next) ? `${token} ` : token;
  }
  if (Array.isArray(token)) {
    return `{${sourceOf(token)}}`;
  }
  if (token.kind === 'environment') {
    return `\\begin{${token.name}}${sourceOf(token.body)}\\end{${token.name}}`;
  }
  if (token.kind === 'formula') {
    return `$${token.tex}$`;
  }
  const delimiter = [...'|!+='].find((character) => !token.text.includes(character)) ?? '|';
  return `\\verb${delimiter}${token.text}${delimiter}`;
};

export const sourceOf = (tokens: readonly Token[] = []): string =>
  tokens.map((token, index) => sourceOfToken(token, tokens[index + 1])).join('');

/** The parts between the separators. */
export const splitAt = (tokens: readonly Token[], ...separators: string[]): Token[][] => {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (typeof token === 'string' && separators.includes(token)) {
      parts.push([]);
    } else {
      parts.at(-1)?.push(token);
    }
  }
  return parts;
};
