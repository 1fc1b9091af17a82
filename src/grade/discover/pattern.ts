import { AssizeError } from '../../support/errors.js';
import { type NameParser, personKey, withoutExtension, withoutZip } from './names.js';
import type { PathInfo, PathParser } from './path-info.js';

const TOKENS = /\{[^{}]*\}|\*\*\/?|[*?]|[^{*?]+|\{/g;
const WILDCARDS: Readonly<Record<string, string>> = { '**/': '(?:[^/]+/)*', '**': '.*', '*': '[^/]*', '?': '[^/]' };
const MAX_WILDCARDS = 6;

const badPattern = (pattern: string, cause: string): AssizeError =>
  new AssizeError('usage', `--pattern "${pattern}" ${cause}. Write it like "{contestant}/task-{problem}/*".`);

const compilePattern = (pattern: string, repeat: string): RegExp => {
  const tokens: string[] =
    pattern
      .normalize('NFC')
      .replaceAll('\\', '/')
      .replace(/^\.?\/|\/$/g, '')
      .match(TOKENS) ?? [];
  const fragments = tokens.map((token, at) => {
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
  return new RegExp(`^${fragments.join('')}(?=/|$)`, 'disu');
};

/** A pattern may leave out the extension, and one that matches a folder takes all that is in it. */
export const patternParser = (pattern: string, parseName: NameParser): PathParser => {
  // `{contestant}_{problem}` can split `ana_petrova_willows` at either underscore.
  const expressions = [compilePattern(pattern, '+?'), compilePattern(pattern, '+')];

  const infoOfMatch = (match: RegExpExecArray, parts: readonly string[]): PathInfo => {
    const { contestant = '', problem } = match.groups ?? {};
    const at = match.input.slice(0, match.indices?.groups?.contestant?.[0]).split('/').length - 1;
    const isSingleFile = at === parts.length - 1;
    const parsed = parseName(problem ?? '');
    const isUnknown = problem !== undefined && (parsed.problems.length === 0 || personKey(parsed.rest) !== '');
    return {
      contestant,
      problems: parsed.problems,
      innerPath: parts.slice(isSingleFile ? at : at + 1),
      isSingleFile,
      isExplicit: true,
      ...(isUnknown && {
        ignoreReason: `"${problem}" is none of the problems. Rename it, or add that one with --problem.`,
      }),
    };
  };

  return (parts) => {
    const bare = [...parts.slice(0, -1).map(withoutZip), withoutExtension(parts.at(-1) ?? '')];
    const paths = [bare, [...bare.slice(0, -1), parts.at(-1)], parts].map((names) => names.join('/'));
    const infos = paths
      .flatMap((path) => expressions.map((expression) => expression.exec(path)))
      .flatMap((match) => (match === null ? [] : infoOfMatch(match, parts)));
    return infos.find(({ ignoreReason }) => ignoreReason === undefined) ?? infos[0];
  };
};
