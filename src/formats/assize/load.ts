// Our own format: a folder with a problem.yaml.

import { basename, dirname, join, resolve } from 'node:path';
import type { Group } from '../../model/groups.js';
import { WHOLE_GROUP } from '../../model/groups.js';
import { type Code, DEFAULT_GENERATOR_ARGS, DEFAULT_LIMITS, type Limits, type Problem } from '../../model/problem.js';
import type { Notation } from '../../notation/notation.js';
import { parseCondition, parseNotation } from '../../notation/parse.js';
import { AssizeError } from '../../support/errors.js';
import { listFolder } from '../../support/files.js';
import { nearest } from '../../support/suggest.js';
import { parseDuration, parseSize } from '../../support/units.js';
import type { KeyPath } from '../../support/yaml-file.js';
import { loadTestSet, remakeTestSet } from '../../testset/test-set.js';
import { findPath, loadChecker, loadCode } from '../code.js';
import { findSolutions } from '../solutions.js';
import { findStoredTests, requireAnswer } from '../stored-tests.js';
import { type Description, readDescription } from './file.js';
import type { ProblemFile } from './schema.js';

/** Gives a usage error from `read` the file and the line of its key. */
const atKey = async <Result>(
  file: Description,
  keys: KeyPath,
  read: () => Result | Promise<Result>,
): Promise<Result> => {
  try {
    return await read();
  } catch (error) {
    throw error instanceof AssizeError && error.fault === 'usage'
      ? await file.errorAt(keys, `is wrong. ${error.message}`)
      : error;
  }
};

const readLimits = ({ time, memory, output }: NonNullable<ProblemFile['limits']>): Limits => ({
  timeMs: time === undefined ? DEFAULT_LIMITS.timeMs : parseDuration(time, 'time'),
  memoryBytes: memory === undefined ? DEFAULT_LIMITS.memoryBytes : parseSize(memory, 'memory'),
  outputBytes: output === undefined ? DEFAULT_LIMITS.outputBytes : parseSize(output, 'output'),
});

const readGroups = async (file: Description, notation: Notation): Promise<Group[]> => {
  const groups: Group[] = [];
  for (const [index, { name, points, where, needs = [], scoring = 'all' }] of (file.data.groups ?? []).entries()) {
    const earlier = groups.map((group) => group.name);
    if ([...earlier, 'sample'].includes(name)) {
      throw await file.errorAt(['groups', index, 'name'], `cannot be "${name}": that name is taken. Choose another.`);
    }
    const unknown = needs.find((need) => !earlier.includes(need));
    if (unknown !== undefined) {
      const near = nearest(unknown, earlier);
      const cure = near === undefined ? 'List that group before this one.' : `Did you mean ${near}?`;
      throw await file.errorAt(
        ['groups', index, 'needs'],
        `names "${unknown}", which is not an earlier group. ${cure}`,
      );
    }
    if (where !== undefined) {
      await atKey(file, ['groups', index, 'where'], () => parseCondition(notation, where));
    }
    groups.push({ name, points, needs, scoring, ...(where !== undefined && { where }) });
  }
  return groups.length === 0 ? [WHOLE_GROUP] : groups;
};

const readCode = async (
  file: Description,
  directory: string,
  key: 'validator' | 'reference' | 'brute' | 'generator' | 'interactor',
): Promise<Code | undefined> => {
  const name = file.data[key];
  if (name === undefined) {
    return undefined;
  }
  const wanted = resolve(directory, name);
  const path = findPath(wanted);
  if (path === undefined || path === directory) {
    const near = nearest(basename(wanted), listFolder(dirname(wanted)));
    throw await file.errorAt(
      [key],
      `names "${name}", which does not exist. ${near === undefined ? 'Paths start from this file.' : `Did you mean ${near}?`}`,
    );
  }
  return loadCode(path);
};

export const loadOwnFormat = async (path: string): Promise<Problem> => {
  const directory = dirname(path);
  const file = await readDescription(path);
  const { data } = file;
  const notation = await atKey(file, ['input'], () => parseNotation(data.input));
  const [validator, reference, brute, generator, interactor] = await Promise.all(
    (['validator', 'reference', 'brute', 'generator', 'interactor'] as const).map((key) =>
      readCode(file, directory, key),
    ),
  );
  if (data.generatorArgs !== undefined && generator?.kind !== 'program') {
    throw await file.errorAt(['generatorArgs'], 'needs a `generator` that is a program. Name one, or remove this key.');
  }
  if (interactor?.kind === 'module') {
    throw await file.errorAt(['interactor'], 'must be a program, not a module. Remove its default export.');
  }
  if (interactor !== undefined && reference?.kind === 'module') {
    throw await file.errorAt(
      ['reference'],
      'must be a program, not a module, so that it can talk with the interactor.',
    );
  }
  if (interactor !== undefined && data.files !== undefined) {
    throw await file.errorAt(
      ['files'],
      'cannot go with `interactor`, which talks over the standard streams. Remove one.',
    );
  }
  const recipe = {
    groupsText: JSON.stringify(data.groups?.map(({ name, where }) => [name, where]) ?? []),
    derivedTests: data.derivedTests ?? true,
    generator:
      generator?.kind === 'program'
        ? { code: generator, lines: data.generatorArgs ?? DEFAULT_GENERATOR_ARGS }
        : undefined,
  };
  const samples = findStoredTests(findPath(join(directory, 'samples')) ?? '');
  return {
    id: basename(directory),
    title: data.title ?? basename(directory),
    directory,
    task: interactor === undefined ? 'batch' : 'interactive',
    limits: readLimits(data.limits ?? {}),
    io: {
      ...(data.files?.input && { inputFile: data.files.input }),
      ...(data.files?.output && { outputFile: data.files.output }),
    },
    groups: await readGroups(file, notation),
    scoringRules: 'subtasks',
    checker: await atKey(file, ['checker'], () => loadChecker(data.checker ?? 'tokens', directory)),
    interactor,
    answersAreHints: interactor !== undefined,
    statementPath: findPath(join(directory, 'statement.md')),
    samples: samples.map((sample) => requireAnswer({ ...sample, name: `sample/${sample.name}` })),
    notation,
    validators: validator === undefined ? [] : [validator],
    reference,
    brute,
    generator: generator?.kind === 'module' ? generator : undefined,
    solutions: findSolutions(directory),
    testsFolder: findPath(join(directory, 'tests')) ?? join(directory, 'tests'),
    loadTests: (problem, runtime, options) => loadTestSet(problem, runtime, recipe, options),
    remakeTests: (problem, runtime, remake) => remakeTestSet(problem, runtime, recipe, remake),
  };
};
