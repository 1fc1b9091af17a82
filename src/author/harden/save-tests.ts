import { accessSync, constants, existsSync, linkSync, rmSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { planPolygonTests } from '../../formats/polygon/new-tests.js';
import { aggregationOf, allGroups } from '../../model/groups.js';
import type { ProblemSpec } from '../../model/problem.js';
import type { TestCase } from '../../model/test-plan.js';
import { AssizeError, fileError } from '../../support/errors.js';
import { isWithin, listFolder, uniqueName, writeAtomically } from '../../support/files.js';
import { itemAt, required } from '../../support/required.js';
import { type Candidate, describeCandidate } from './candidates.js';
import type { ChosenTest } from './choose-tests.js';
import type { AddedTest } from './result.js';

/** Where new tests go: beside the tests that they are like, or into the list in a Polygon package's problem.xml. */
export type Destination = { folderFor(like: TestCase | undefined): string } | { polygonManifest: string };

const requireWritable = (folder: string, shown: string): void => {
  try {
    accessSync(folder, constants.W_OK);
  } catch {
    throw new AssizeError('usage', `Cannot write to ${shown}. Name another folder for the new tests with --out.`);
  }
};

/** The problem's own folder is checked before the search starts, but not made: it may stay empty. */
export const destinationOf = (
  { id, testsFolder, polygonManifest, directory, testPlan }: ProblemSpec,
  { out, dryRun }: { out?: string | undefined; dryRun?: boolean | undefined },
): Destination => {
  if (out !== undefined) {
    return { folderFor: () => resolve(out) };
  }
  const ownFolder = polygonManifest === undefined ? testsFolder : directory;
  if (ownFolder === undefined) {
    throw new AssizeError('usage', `Tests cannot be added to ${id} where it is. Name a folder for them with --out.`);
  }
  if (!dryRun) {
    requireWritable(existsSync(ownFolder) ? ownFolder : directory, ownFolder);
  }
  if (polygonManifest !== undefined) {
    return { polygonManifest };
  }
  const folder = resolve(ownFolder);
  return {
    folderFor(like) {
      // In a Kattis package, a test's folder decides its group and the arguments of its validators.
      const { input, validatorArgs } = testPlan.tests.find(({ name }) => name === like?.name) ?? {};
      return validatorArgs && typeof input === 'string' && isWithin(input, folder) ? dirname(input) : folder;
    },
  };
};

/** A package's group that adds up its tests' scores is worth more with each new test. */
export const warnOfSummedGroups = ({ groups, scoreType }: ProblemSpec, chosen: readonly ChosenTest[]): string[] =>
  allGroups(scoreType === 'kattis-legacy' ? groups : [])
    .filter((group) => aggregationOf(group).method === 'sum')
    .filter(({ children = [] }) =>
      chosen.some(({ counterexample }) => children.includes(counterexample.like?.name ?? '')),
    )
    .map(
      ({ name }) => `The group ${name} adds up its tests' scores, so a new test raises its total. Check its settings.`,
    );

const wordsFor = ({ name, change }: Candidate): string =>
  [basename(name, extname(name)), ...(change === undefined ? [] : ['line', change.line, change.kind])].join('-');

const labelOf = ({ caught, reaches }: ChosenTest): string => {
  const words = reaches ? itemAt(reaches, 0).replace(/\.\w+:/, '-line-') : wordsFor(itemAt(caught, 0).candidate);
  return `${reaches ? 'reaches' : 'catches'}-${words
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 60)}`;
};

/** Writes a file atomically, and never over another one: unlike a rename, a link fails if the name is taken. */
const writeNew = (path: string, content: string | Buffer): void => {
  const temporary = join(dirname(path), `.${uniqueName()}.tmp`);
  writeAtomically(temporary, content);
  try {
    linkSync(temporary, path);
  } catch (error) {
    throw fileError('usage', 'write', path, error);
  } finally {
    rmSync(temporary, { force: true });
  }
};

interface SaveOptions {
  dryRun: boolean;
  isGuess: boolean;
}

type Place = Pick<AddedTest, 'name' | 'input' | 'answer'>;

const catchesOf = ({ caught }: ChosenTest): string[] =>
  caught.map(({ candidate, verdict }) => `${verdict} ${describeCandidate(candidate)}`);

const describeTest = (test: ChosenTest, { isGuess }: SaveOptions): string =>
  `Added by assize harden${isGuess ? ', and only checked against a guess' : ''}. It ${test.reaches ? 'reaches' : 'catches'}:\n${(test.reaches ?? catchesOf(test)).join('\n')}\n`;

const saveTest = (test: ChosenTest, place: Place, { dryRun }: SaveOptions): AddedTest => {
  const { input, answer } = test.counterexample;
  if (!dryRun) {
    writeNew(place.input, input);
    writeNew(place.answer, required(answer, "a counterexample's answer"));
  }
  return { ...place, bytes: input.length, catches: catchesOf(test), ...(test.reaches && { reaches: test.reaches }) };
};

/** Names each test after what it catches. Beside its `.in` and `.ans`, a `.desc` lists its catches. */
const saveInFolders = (
  folderFor: (like: TestCase | undefined) => string,
  chosen: readonly ChosenTest[],
  options: SaveOptions,
): AddedTest[] => {
  const taken = new Set<string>();
  return chosen.map((test) => {
    const folder = folderFor(test.counterexample.like);
    for (const file of listFolder(folder)) {
      taken.add(basename(file, extname(file)).toLowerCase());
    }
    const label = labelOf(test);
    let name = label;
    for (let number = 2; taken.has(name); number++) {
      name = `${label}-${number}`;
    }
    taken.add(name);
    if (!options.dryRun) {
      writeNew(join(folder, `${name}.desc`), describeTest(test, options));
    }
    return saveTest(test, { name, input: join(folder, `${name}.in`), answer: join(folder, `${name}.ans`) }, options);
  });
};

/** The manifest is written last, so that it never lists a test whose files are missing. */
const saveInPolygonPackage = (manifest: string, chosen: readonly ChosenTest[], options: SaveOptions): AddedTest[] => {
  const { places, xml } = planPolygonTests(
    manifest,
    chosen.map((test) => ({ like: test.counterexample.like?.name, description: describeTest(test, options) })),
  );
  const added = chosen.map((test, index) => saveTest(test, itemAt(places, index), options));
  if (!options.dryRun) {
    writeAtomically(manifest, xml);
  }
  return added;
};

export const saveTests = (
  destination: Destination,
  chosen: readonly ChosenTest[],
  options: SaveOptions,
): AddedTest[] => {
  if (chosen.length === 0) {
    return [];
  }
  return 'polygonManifest' in destination
    ? saveInPolygonPackage(destination.polygonManifest, chosen, options)
    : saveInFolders(destination.folderFor, chosen, options);
};
