// Problems that are named at the start, as by --problem. They are trusted, and are read where they lie.
import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { builtInProblems } from '../../../formats/built-in.js';
import { loadProblem, type ProblemOptions } from '../../../formats/load.js';
import { loadProblems } from '../../../grade/grade.js';
import type { ProblemSpec } from '../../../model/problem.js';
import type { NamedOrigin, ProblemOrigin } from '../../db/problems.js';

export interface NamedProblem extends ProblemSpec {
  /** Undefined for a problem that was given as an object. */
  origin?: NamedOrigin | undefined;
}

/** Its paths are absolute, since a later start may be from another folder. */
const loadWithOrigin = async (name: string, options: ProblemOptions): Promise<NamedProblem> => {
  const spec = await loadProblem(name, options);
  const path = builtInProblems().includes(name.toLowerCase()) ? name : resolve(name);
  const checker = options.checker !== undefined && 'path' in spec.checker ? spec.checker.path : options.checker;
  return { ...spec, origin: { kind: 'named', path, options: { ...options, checker } } };
};

/** `options` apply to those that are given by id or path. */
export const loadNamedProblems = async (
  given: readonly (ProblemSpec | string)[] = [],
  options: ProblemOptions = {},
): Promise<NamedProblem[]> => {
  const loading = given.map((problem) => (typeof problem === 'string' ? loadWithOrigin(problem, options) : problem));
  return given.length === 0 ? [] : loadProblems(await Promise.all(loading));
};

/** Why a problem that an earlier start was given cannot be read now, or undefined if it may be. */
export const whyUnreadable = (id: string, origin: ProblemOrigin): string | undefined => {
  if (origin.kind === 'object') {
    return `${id} is not served, since it was given to serve() as an object, and this time it was not.`;
  }
  return origin.kind === 'named' && isAbsolute(origin.path) && !existsSync(origin.path)
    ? `${id} is not served, since ${origin.path} is gone. Put it back and restart, give its new path with --problem, or upload it.`
    : undefined;
};
