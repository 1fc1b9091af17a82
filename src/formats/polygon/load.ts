// A Polygon package: a folder with a problem.xml.

import { basename, resolve } from 'node:path';
import { DEFAULT_LIMITS, type ProblemSpec } from '../../model/problem.js';
import { printableLine, quoted } from '../../support/text.js';
import type { Format } from '../format.js';
import { checkFeatures } from './features.js';
import { readGraders } from './graders.js';
import { readScoring } from './groups.js';
import { Manifest } from './manifest.js';
import { readProgramTests } from './program-tests.js';
import { readPrograms } from './programs.js';
import { findStatement } from './statement.js';
import { type PolygonTest, readTests, testsetArguments } from './tests.js';
import { all, type Element, first } from './xml.js';

const PLAIN_NAME = /^\w[\w.-]*$/;

export const chooseTestset = (manifest: Manifest): Element => {
  const testsets = all(manifest.root, 'judging/testset');
  const chosen = testsets.length === 1 ? testsets[0] : testsets.find(({ attributes }) => attributes.name === 'tests');
  if (chosen === undefined) {
    throw manifest.error('has no testset named "tests" under <judging>. Add one, or rename the one to judge on.');
  }
  for (const { attributes } of testsets.filter((other) => other !== chosen)) {
    manifest.warnings.push(`The testset ${quoted(attributes.name ?? '')} is left out: only "tests" is judged.`);
  }
  return chosen;
};

const readIo = (manifest: Manifest): ProblemSpec['io'] => {
  const [inputFile, outputFile] = ['input-file', 'output-file'].map((key) => {
    const name = first(manifest.root, 'judging')?.attributes[key] ?? '';
    if (name !== '' && !PLAIN_NAME.test(name)) {
      throw manifest.error(`must give ${key} as a plain file name, like input.txt; got ${quoted(name)}.`);
    }
    return name.replace(/^std(in|out)$/, '');
  });
  return { ...(inputFile && { inputFile }), ...(outputFile && { outputFile }) };
};

const englishFirst = (elements: readonly Element[]): Element['attributes'][] =>
  elements
    .map(({ attributes }) => attributes)
    .toSorted((a, b) => Number(b.language === 'english') - Number(a.language === 'english'));

/** A standard package has the samples' answers only among the files of its statement. */
const readSamples = (
  manifest: Manifest,
  tests: readonly PolygonTest[],
  isInteractive: boolean,
): ProblemSpec['samples'] => {
  const languages = isInteractive ? [] : englishFirst(all(manifest.root, 'statements/statement'));
  return tests
    .filter(({ sample }) => sample)
    .flatMap(({ name, input, answerPath: stored }, index) => {
      const example = `example.${String(index + 1).padStart(2, '0')}`;
      const findInStatement = (file: string): string | undefined =>
        languages.map(({ language }) => manifest.find(`statements/${language}/${file}`)).find(Boolean);
      const inputPath = typeof input === 'string' ? input : findInStatement(example);
      const answerPath = stored ?? findInStatement(`${example}.a`);
      return inputPath === undefined || answerPath === undefined ? [] : [{ name, inputPath, answerPath }];
    });
};

const loadPolygon = (xmlPath: string): ProblemSpec => {
  const manifest = new Manifest(xmlPath);
  const { root, directory, warnings } = manifest;
  checkFeatures(manifest);
  const testset = chooseTestset(manifest);
  const programs = readPrograms(manifest);
  const { checker, interactor, validators, main, solutions } = programs;
  const planned = readTests(manifest, testset, programs);
  const { groups, hasPoints, defaultCheckerSettings, scoringOfTest } = readScoring(manifest, testset, planned);
  const unanswered = planned.filter(({ answerPath }) => answerPath === undefined);
  if (unanswered[0] !== undefined && unanswered.length < planned.length) {
    warnings.push(
      `Some answers are missing, first that of test ${unanswered[0].number}. The main solution gives them.`,
    );
  }
  const tests = planned.map((test) => {
    const { name, sample, input, answerPath, group } = test;
    const args = testsetArguments(testset.attributes.name, group);
    const scoring = scoringOfTest(test);
    const checkerSettings = { ...scoring.checkerSettings, testsetArgs: args };
    return { name, sample, input, answerPath, validatorArgs: validators.map(() => args), ...scoring, checkerSettings };
  });
  const { 'short-name': shortName = '' } = root.attributes;
  const id = PLAIN_NAME.test(shortName) ? shortName : basename(directory);
  const limit = (key: string): number => Math.ceil(manifest.number(first(testset, key)?.text, `<${key}>`));
  return {
    id,
    title: printableLine(englishFirst(all(root, 'names/name'))[0]?.value || id),
    directory,
    task: interactor === undefined ? 'batch' : 'interactive',
    limits: { ...DEFAULT_LIMITS, timeMs: limit('time-limit'), memoryBytes: limit('memory-limit') },
    io: readIo(manifest),
    graders: readGraders(manifest),
    groups,
    scoreType: 'subtasks',
    checker: checker ?? { kind: 'standard', name: 'tokens' },
    // Where a checker gives points, the main solution need not earn them all.
    answersAreHints: hasPoints || interactor !== undefined,
    interactor,
    defaultCheckerSettings,
    warnings,
    statementPath: englishFirst(all(root, 'statements/statement'))
      .filter(({ type }) => type === 'application/pdf')
      .map(({ path = '' }) => manifest.find(path))
      .find(Boolean),
    statement: findStatement(manifest),
    samples: readSamples(manifest, planned, interactor !== undefined),
    validators,
    validatorsNotRun: programs.validatorsNotRun,
    reference: typeof main === 'string' ? undefined : main,
    solutions,
    programTests: readProgramTests(manifest, programs),
    // A test that problem.xml does not list would never be judged.
    testsFolder: undefined,
    polygonManifest: resolve(xmlPath),
    testPlan: { tests, order: 'as-listed', lineEnds: 'unix' },
  };
};

export const polygon: Format = {
  fileNames: ['problem.xml'],
  matches: (path) => /\.xml$/i.test(path),
  isPackage: true,
  testFolder: 'tests',
  load: loadPolygon,
};
