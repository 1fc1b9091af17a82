// Problems that are named at the start, as by --problem. They are trusted, and are read where they lie.
import { resolve } from 'node:path';
import { builtInProblems } from '../../../formats/built-in.js';
import { loadProblem, type ProblemOptions } from '../../../formats/load.js';
import { loadProblems } from '../../../grade/grade.js';
import type { ProblemSpec } from '../../../model/problem.js';
import type { NamedOrigin } from '../../db/problems.js';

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
