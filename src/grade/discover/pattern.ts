import { AssizeError } from '../../support/errors.js';
import { fold, type ReadName, withoutExtension, withoutZip } from './names.js';
import type { Place } from './place.js';

const TOKENS = /\{[^{}]*\}|\*\*\/?|[*?]|[^{*?]+|\{/g;
const WILDCARDS: Readonly<Record<string, string>> = { '**/': '(?:[^/]+/)*', '**': '.*', '*': '[^/]*', '?': '[^/]' };
const MAX_WILDCARDS = 6;

const badPattern = (pattern: string, cause: string): AssizeError =>
  new AssizeError('usage', `--pattern "${pattern}" ${cause}. Write it like "{contestant}/task-{problem}/*".`);

const compile = (pattern: string, repeat: string): RegExp => {
  const tokens: string[] =
    pattern
      .normalize('NFC')
      .replaceAll('\\', '/')
      .replace(/^\.?\/|\/$/g, '')
      .match(TOKENS) ?? [];
  const pieces = tokens.map((token, at) => {
    const field = /^\{(contestant|problem)\}$/.exec(token)?.[1];
    if (field !== undefined) {
      return tokens.indexOf(token) === at ? `(?<${field}>[^/]${repeat})` : `\\k<${field}>`;
    }
    if (token.startsWith('{')) {
      throw badPattern(pattern, `has ${token}, but only {contestant} and {problem} are known`);
    }
    return WILDCARDS[token] ?? token.replace(/[$()+.[\]^|}]/g, '\\$&');
  });
  if (!tokens.includes('{contestant}')) {
    throw badPattern(pattern, 'lacks {contestant}');
  }
  if (tokens.filter((token) => token.startsWith('*')).length > MAX_WILDCARDS) {
    throw badPattern(pattern, `has more than ${MAX_WILDCARDS} stars`);
  }
  return new RegExp(`^${pieces.join('')}(?=/|$)`, 'disu');
};

/** A pattern may leave out the extension, and one that matches a folder takes all that is in it. */
export const patternPlacer = (
  pattern: string,
  readName: ReadName,
): ((parts: readonly string[]) => Place | undefined) => {
  // `{contestant}_{problem}` can cut `ana_petrova_willows` at either end.
  const expressions = [compile(pattern, '+?'), compile(pattern, '+')];

  const placeMatch = (match: RegExpExecArray, parts: readonly string[]): Place => {
    const { contestant = '', problem } = match.groups ?? {};
    const at = match.input.slice(0, match.indices?.groups?.contestant?.[0]).split('/').length - 1;
    const isLone = at === parts.length - 1;
    const naming = readName(problem ?? '');
    const isUnknown = problem !== undefined && (naming.problems.length === 0 || fold(naming.rest) !== '');
    return {
      contestant,
      problems: naming.problems,
      inside: parts.slice(isLone ? at : at + 1),
      isLone,
      isStated: true,
      ...(isUnknown && { refusal: `"${problem}" is none of the problems. Rename it, or add that one with --problem.` }),
    };
  };

  return (parts) => {
    const bare = [...parts.slice(0, -1).map(withoutZip), withoutExtension(parts.at(-1) ?? '')];
    const paths = [bare, [...bare.slice(0, -1), parts.at(-1)], parts].map((names) => names.join('/'));
    const places = paths
      .flatMap((path) => expressions.map((expression) => expression.exec(path)))
      .flatMap((match) => (match === null ? [] : placeMatch(match, parts)));
    return places.find(({ refusal }) => refusal === undefined) ?? places[0];
  };
};
