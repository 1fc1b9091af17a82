// Assize's own format: a folder with a problem.yaml.

import { basename, dirname, join } from 'node:path';
import type { Signature } from '../../model/function.js';
import { type Group, WHOLE_GROUP } from '../../model/groups.js';
import { DEFAULT_LIMITS, type Limits, type ProblemSpec, type Sample } from '../../model/problem.js';
import type { CodeSpec, ProgramSpec } from '../../model/program.js';
import { DEFAULT_GENERATOR_ARGS, type PlannedTest } from '../../model/test-plan.js';
import type { Notation } from '../../notation/notation.js';
import { parseNotation } from '../../notation/parse.js';
import { requireSatisfiable } from '../../notation/satisfiable.js';
import { nearest } from '../../support/suggest.js';
import { parseDuration, parseSize } from '../../support/units.js';
import { readYaml, type YamlFile } from '../../support/yaml-file.js';
import { splitArguments } from '../arguments.js';
import { checkerNamed, findPath } from '../code.js';
import { findTests, warningsAbout } from '../folder/find-tests.js';
import type { Format } from '../format.js';
import { findSolutions } from '../solutions.js';
import { solverAt } from '../solver-code.js';
import { findPlainStatement } from '../statement-files.js';
import { requireAnswer } from '../stored-tests.js';
import { atKey } from './at-key.js';
import { findListed } from './find-listed.js';
import { asFunctionExercise, quoteArrayTypes, readSignature } from './function.js';
import { readGraders } from './graders.js';
import { withManager } from './manager.js';
import { asOutputOnly } from './output-only.js';
import { type ProblemFile, problemSchema, USUAL_KEYS } from './schema.js';

type ProblemYaml = YamlFile<ProblemFile>;

export const readLimits = ({ time, memory, output }: NonNullable<ProblemFile['limits']>): Limits => ({
  timeMs: time === undefined ? DEFAULT_LIMITS.timeMs : parseDuration(time, 'time'),
  memoryBytes: memory === undefined ? DEFAULT_LIMITS.memoryBytes : parseSize(memory, 'memory'),
  outputBytes: output === undefined ? DEFAULT_LIMITS.outputBytes : parseSize(output, 'output'),
});

export const readIo = (files: ProblemFile['files']): ProblemSpec['io'] => ({
  ...(files?.input && { inputFile: files.input }),
  ...(files?.output && { outputFile: files.output }),
});

const readGroups = (file: ProblemYaml, notation: Notation | undefined): Group[] => {
  const groups: Group[] = [];
  for (const [index, { name, points, where, needs = [], scoring = 'all' }] of (file.data.groups ?? []).entries()) {
    const earlier = groups.map((group) => group.name);
    if ([...earlier, 'sample'].includes(name)) {
      throw file.errorAt(['groups', index, 'name'], `cannot be "${name}": that name is taken. Choose another.`);
    }
    const unknown = needs.find((need) => !earlier.includes(need));
    if (unknown !== undefined) {
      const near = nearest(unknown, earlier);
      const advice = near === undefined ? 'List that group before this one.' : `Did you mean ${near}?`;
      throw file.errorAt(['groups', index, 'needs'], `names "${unknown}", which is not an earlier group. ${advice}`);
    }
    if (where !== undefined && notation !== undefined) {
      atKey(file, ['groups', index, 'where'], () => requireSatisfiable(notation, where));
    }
    groups.push({ name, points, needs, scoring, ...(where !== undefined && { where }) });
  }
  return groups.length === 0 ? [WHOLE_GROUP] : groups;
};

const readCode = (
  file: ProblemYaml,
  directory: string,
  key: 'validator' | 'reference' | 'brute' | 'generator' | 'interactor',
  signature?: Signature,
): CodeSpec | undefined => {
  const name = file.data[key];
  return name === undefined ? undefined : solverAt(findListed(file, [key], directory, name), signature);
};

const readInteractor = (
  file: ProblemYaml,
  directory: string,
  reference: CodeSpec | undefined,
): ProgramSpec | undefined => {
  const interactor = readCode(file, directory, 'interactor');
  if (interactor === undefined) {
    return undefined;
  }
  if (interactor.kind === 'module') {
    throw file.errorAt(['interactor'], 'must be a program, not a module. Remove its default export.');
  }
  if (reference?.kind === 'module') {
    throw file.errorAt(['reference'], 'must be a program, not a module, so that it can be run with the interactor.');
  }
  if (file.data.files !== undefined) {
    throw file.errorAt(['files'], 'cannot go with `interactor`, which uses the standard streams. Remove one.');
  }
  return interactor;
};

const readSolvable = (file: ProblemYaml, { timeMs }: Limits): ProblemSpec['solvable'] => {
  const { solvable, interactor } = file.data;
  if (!solvable) {
    return undefined;
  }
  if (interactor !== undefined) {
    throw file.errorAt(['solvable'], 'cannot go with `interactor`. State the guarantee in a `validator`.');
  }
  return solvable === true ? { timeMs } : { timeMs, not: String(solvable.not).trim() };
};

/** A generated test is named for its line of arguments: `-n 10 max` gives `n-10-max`. */
const nameOfLine = (line: string): string =>
  [...(line.match(/[\p{L}\p{N}]+/gu) ?? ['generated']).join('-')].slice(0, 50).join('');

const planGeneratedTests = (file: ProblemYaml, generator: CodeSpec | undefined): PlannedTest[] => {
  const { generatorArgs } = file.data;
  if (generator?.kind !== 'program') {
    if (generatorArgs !== undefined) {
      throw file.errorAt(['generatorArgs'], 'needs a `generator` that is a program. Name one, or remove this key.');
    }
    return [];
  }
  return (generatorArgs ?? DEFAULT_GENERATOR_ARGS).map((line) => ({
    name: nameOfLine(line),
    sample: false,
    input: { generator, args: splitArguments(line) },
  }));
};

const USUAL_NAMES = 'name the files like 1.in and 1.ans';

/** The tests in one folder of a problem, each named `prefix/NAME`. */
export const findAnsweredTests = (
  directory: string,
  folderName: string,
  prefix: string,
): { tests: Sample[]; warnings: string[] } => {
  const folder = findPath(join(directory, folderName)) ?? '';
  const found = findTests(folder);
  return {
    tests: found.tests.map((test) => requireAnswer({ ...test, name: `${prefix}/${test.name}` })),
    warnings: warningsAbout(found, folder, USUAL_NAMES),
  };
};

const readProblem = (file: ProblemYaml, directory: string): ProblemSpec => {
  const { data } = file;
  const { input } = data;
  const notation =
    input === undefined ? undefined : atKey(file, ['input'], () => requireSatisfiable(parseNotation(input)));
  const signature = readSignature(file, notation);
  const validator = readCode(file, directory, 'validator');
  const reference = readCode(file, directory, 'reference', signature);
  const brute = readCode(file, directory, 'brute', signature);
  const generator = readCode(file, directory, 'generator');
  const interactor = readInteractor(file, directory, reference);
  const limits = readLimits(data.limits ?? {});
  const generated = planGeneratedTests(file, generator);

  const { tests: samples, warnings } = findAnsweredTests(directory, 'samples', 'sample');
  const testsFolder = findPath(join(directory, 'tests')) ?? join(directory, 'tests');
  // A stored answer to an interactive test only shows the interaction. The checker needs the interactor's output file.
  const useAnswers = interactor === undefined;
  const sampleTests = samples.map(({ name, inputPath, answerPath }) => ({
    name,
    sample: true,
    input: inputPath,
    answerPath: useAnswers ? answerPath : undefined,
  }));

  const problem: ProblemSpec = {
    id: basename(directory),
    title: data.title ?? basename(directory),
    directory,
    statementPath: findPath(join(directory, 'statement.md')),
    statement: findPlainStatement(directory),
    samples,
    warnings: [...warnings, ...warningsAbout(findTests(testsFolder, { hasReference: true }), testsFolder, USUAL_NAMES)],
    task: interactor === undefined ? 'batch' : 'interactive',
    limits,
    io: readIo(data.files),
    groups: readGroups(file, notation),
    scoreType: 'subtasks',
    checker: atKey(file, ['checker'], () => checkerNamed(data.checker ?? 'tokens', directory)),
    interactor,
    graders: readGraders(file, directory),
    answersAreHints: interactor !== undefined,
    notation: data.input,
    validators: validator === undefined ? [] : [validator],
    solvable: readSolvable(file, limits),
    reference,
    brute,
    generator,
    solutions: findSolutions(directory),
    testPlan: {
      tests: [...sampleTests, ...generated],
      folder: { path: testsFolder, useAnswers },
      derived: data.derivedTests ?? true,
      order: 'by-group-and-size',
      lineEnds: 'unix-terminated',
    },
    testsFolder,
  };
  return signature === undefined
    ? withManager(file, problem)
    : asFunctionExercise(problem, signature, data.checker !== undefined);
};

const loadAssize = (path: string): ProblemSpec | Promise<ProblemSpec> => {
  const file = readYaml(path, problemSchema, 'problem', { repair: quoteArrayTypes });
  if (file.data.task === 'output-only') {
    return asOutputOnly(file, readProblem(file, dirname(path)));
  }
  const missing = USUAL_KEYS.find((key) => file.data[key] === undefined);
  if (missing !== undefined) {
    throw file.errorAt([missing], 'is missing. Add it.');
  }
  return readProblem(file, dirname(path));
};

export const assize: Format = {
  fileNames: ['problem.yaml', 'problem.yml'],
  matches: (path) => /\.ya?ml$/i.test(path),
  isPackage: false,
  load: loadAssize,
};
