// Finds the formulas and the environments among expanded tokens.
import { Reader } from './reader.js';
import { type Formula, PARAGRAPH, sourceOf, type Token } from './tokens.js';

const DISPLAYED = /^(equation|align|alignat|flalign|gather|multline|eqnarray)\*?$/;

const formula = (body: readonly Token[], isDisplayed: boolean): Formula => ({
  kind: 'formula',
  tex: sourceOf(body.filter((token) => token !== PARAGRAPH)),
  isDisplayed,
});

/** Undefined if the formula never ends. As in TeX, one in a line cannot pass the end of its paragraph. */
const readFormula = (start: string, reader: Reader): Formula | undefined => {
  if (start !== '$') {
    const body = reader.until((token) => token === (start === '\\(' ? '\\)' : '\\]'));
    return body && formula(body, start === '\\[');
  }
  if (reader.peek() === '$') {
    const body = reader.until((token, ahead) => ahead > 1 && token === '$' && reader.peek(ahead - 1) === '$');
    return body && formula(body.slice(1, -1), true);
  }
  let hasLeftParagraph = false;
  const body = reader.until((token) => {
    hasLeftParagraph ||= token === PARAGRAPH;
    return token === '$' && !hasLeftParagraph;
  });
  return body && formula(body, false);
};

const readEnvironment = (reader: Reader): Token | undefined => {
  const argument = reader.argument();
  const name = sourceOf(argument);
  let depth = 0;
  const body = reader.until((token, ahead) => {
    if ((token === '\\begin' || token === '\\end') && sourceOf([reader.peek(ahead + 1) ?? []]) === `{${name}}`) {
      depth += token === '\\begin' ? 1 : -1;
    }
    return depth < 0;
  });
  if (body === undefined) {
    reader.putBack([argument]);
    return undefined;
  }
  reader.next();
  if (name === 'math' || name === 'displaymath') {
    return formula(body, name === 'displaymath');
  }
  return DISPLAYED.test(name)
    ? formula([{ kind: 'environment', name, body }], true)
    : { kind: 'environment', name, body: structure(body) };
};

const readGroup = (reader: Reader): Token[] => {
  let depth = 0;
  const body = reader.until((token) => {
    depth += Number(token === '\\begingroup') - Number(token === '\\endgroup');
    return depth < 0;
  });
  return structure(body ?? reader.rest());
};

const readToken = (token: Token, reader: Reader): Token | undefined => {
  switch (token) {
    case '$':
    case '\\(':
    case '\\[':
      return readFormula(token, reader);
    case '\\ensuremath':
      return formula(reader.argument(), false);
    case '\\begin':
      return readEnvironment(reader);
    case '\\begingroup':
      return readGroup(reader);
    default:
      return Array.isArray(token) ? structure(token) : token;
  }
};

/** What starts one of them and has no end stays as it is. */
export const structure = (tokens: readonly Token[]): Token[] => {
  const reader = new Reader(tokens);
  const result: Token[] = [];
  for (let token = reader.next(); token !== undefined; token = reader.next()) {
    result.push(readToken(token, reader) ?? token);
  }
  return result;
};
