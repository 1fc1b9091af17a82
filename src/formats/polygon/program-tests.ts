// The tests that a package has for its validators and its checker.

import type { CheckerTest, ProgramTests, ValidatorTest } from '../../model/program-tests.js';
import { readOrReport } from '../program-tests.js';
import type { Manifest } from './manifest.js';
import type { Programs } from './programs.js';
import { fillPattern, testsetArguments } from './tests.js';
import { all, type Element } from './xml.js';

const IS_VALID = new Map([
  ['valid', true],
  ['invalid', false],
]);

const IS_ACCEPTED = new Map([
  ['ok', true],
  ['wrong-answer', false],
  ['presentation-error', false],
]);

/** A case of a testset whose verdict is one of `verdicts`. */
interface Case {
  attributes: Element['attributes'];
  passes: boolean;
  pathOf(file: 'input' | 'output' | 'answer'): string;
}

const casesAt = (manifest: Manifest, path: string, verdicts: ReadonlyMap<string, boolean>): Case[] =>
  all(manifest.root, path).flatMap((testset) =>
    all(testset, 'tests/test').flatMap(({ attributes }, index): Case[] => {
      const passes = verdicts.get(attributes.verdict ?? '');
      const pathOf: Case['pathOf'] = (file) =>
        manifest.pathOf(fillPattern(manifest, testset, `${file}-path-pattern`, index + 1));
      return passes === undefined ? [] : [{ attributes, passes, pathOf }];
    }),
  );

export const readProgramTests = (manifest: Manifest, { validators, lacksValidator }: Programs): ProgramTests => {
  const validatorTestOf = ({ attributes, passes, pathOf }: Case): ValidatorTest => ({
    inputPath: pathOf('input'),
    validatorArgs: validators.map(() => testsetArguments(attributes.testset, attributes.group)),
    isValid: passes,
  });
  const checkerTestOf = ({ passes, pathOf }: Case): CheckerTest => ({
    inputPath: pathOf('input'),
    outputPath: pathOf('output'),
    answerPath: pathOf('answer'),
    isAccepted: passes,
  });
  return readOrReport(lacksValidator, () => ({
    validatorTests: ['assets/validators/validator/testset', 'assets/validator/testset']
      .flatMap((path) => casesAt(manifest, path, IS_VALID))
      .map(validatorTestOf),
    checkerTests: casesAt(manifest, 'assets/checker/testset', IS_ACCEPTED).map(checkerTestOf),
  }));
};
