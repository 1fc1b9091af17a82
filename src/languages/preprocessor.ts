// Blanks the code that conditional compilation leaves out, such as a freopen under `#ifndef ONLINE_JUDGE`.
import { fill } from './mask.js';

const DIRECTIVE = /^\s*#\s*(if|ifdef|ifndef|elif|else|endif|define|undef)\b(.*)/;
const PREDEFINED = ['ONLINE_JUDGE', '__GNUC__', '__linux__', '__unix__', '__cplusplus', 'FPC', 'LINUX', 'UNIX'];

/** An `#if` that is still open. */
interface Conditional {
  isActive: boolean;
  /** No later branch can be taken. */
  isSettled: boolean;
}

/** Undefined for a condition that is more than one name or number. */
const evaluate = (directive: string, condition: string, defined: ReadonlySet<string>): boolean | undefined => {
  if (directive === 'else') {
    return true;
  }
  const [, not, name] = /^(!?)(?:defined)?(\w+)$/.exec(condition.replace(/[\s()]/g, '')) ?? [];
  if (name === undefined) {
    return undefined;
  }
  const isTrue = defined.has(name) || name === 'true' || /^[1-9]/.test(name);
  return not === '!' || directive === 'ifndef' ? !isTrue : isTrue;
};

/** A condition that is not understood leaves out all of its branches, so that no hint rests on code that may not be compiled. */
const branchOf = (holds: boolean | undefined, isReachable: boolean): Conditional => ({
  isActive: isReachable && holds === true,
  isSettled: !isReachable || holds !== false,
});

/** `directives` has the same lines as `code`, with each directive written as C writes it. */
export const blankInactiveCode = (code: string, directives = code): string => {
  const defined = new Set(PREDEFINED);
  const open: Conditional[] = [];
  const directiveLines = directives.split('\n');
  const isActive = (): boolean => open.at(-1)?.isActive ?? true;
  const lines = code.split('\n').map((line, index) => {
    const [, directive, rest = ''] = DIRECTIVE.exec(directiveLines[index] ?? '') ?? [];
    const name = /\w+/.exec(rest)?.[0] ?? '';
    if (directive?.startsWith('if')) {
      open.push(branchOf(evaluate(directive, rest, defined), isActive()));
    } else if (directive === 'elif' || directive === 'else') {
      const isReachable = open.pop()?.isSettled === false;
      open.push(branchOf(evaluate(directive, rest, defined), isReachable));
    } else if (directive === 'endif') {
      open.pop();
    } else if (directive === 'define' && isActive()) {
      defined.add(name);
    } else if (directive === 'undef' && isActive()) {
      defined.delete(name);
    }
    return isActive() ? line : fill(line, ' ');
  });
  return lines.join('\n');
};

/** Pascal's directives are comments, so they are read from the `text`. A line with several of them is left out whole. */
export const blankInactivePascal = (code: string, text: string): string => {
  const hasBothEnds = (line: string): boolean => /\{\$if/i.test(line) && /\{\$endif/i.test(line);
  const lines = text.split('\n');
  const directives = lines.map((line) => {
    const [, directive = '', rest = ''] = /\{\$(\w{1,8})([^}]{0,80})\}/.exec(line) ?? [];
    return hasBothEnds(line) ? '' : `#${directive.toLowerCase()}${rest.toUpperCase()}`;
  });
  const kept = code.split('\n').map((line, index) => (hasBothEnds(lines[index] ?? '') ? fill(line, ' ') : line));
  return blankInactiveCode(kept.join('\n'), directives.join('\n'));
};
