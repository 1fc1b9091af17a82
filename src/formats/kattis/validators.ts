import { existsSync } from 'node:fs';
import { basename, join, parse, relative } from 'node:path';
import type { ProblemSpec } from '../../model/problem.js';
import type { ProgramSpec } from '../../model/program.js';
import { hasScripts } from '../../programs/scripts.js';
import { AssizeError } from '../../support/errors.js';
import { isFolder } from '../../support/files.js';
import type { Arguments } from './arguments.js';
import type { Case } from './data.js';
import type { Metadata } from './metadata.js';
import { dialectOf, lackOf, listPrograms } from './programs.js';

const validatorAt = ({ constants }: Metadata, path: string): ProgramSpec => ({
  kind: 'program',
  protocol: 'kattis',
  path,
  language: dialectOf(path),
  wholeFolder: true,
  constants,
});

export const inputArgumentsFor = (path: string, { input, submission }: Arguments): string[] => [
  ...input([basename(path), parse(path).name]),
  ...submission,
];

export const readInputValidators = (metadata: Metadata, secretArguments: Arguments): ProgramSpec[] =>
  ['input_validators', 'input_format_validators']
    .flatMap((folder) => listPrograms(join(metadata.directory, folder)))
    .flatMap((path) => {
      if (!existsSync(path)) {
        metadata.warnings.push(`${relative(metadata.directory, path)} is not run: it is a link that leads nowhere.`);
        return [];
      }
      const lack = lackOf(path);
      if (lack !== undefined) {
        metadata.warnings.push(
          `${relative(metadata.directory, path)} is not run: Assize has no tool for ${lack} here.`,
        );
        return [];
      }
      return { ...validatorAt(metadata, path), args: inputArgumentsFor(path, secretArguments) };
    });

/** output_validator/ is itself the program, though drafts of the format put the program's folder inside it. */
const findOutputValidators = (directory: string): string[] => {
  const folder = join(directory, 'output_validator');
  const inside = listPrograms(folder);
  if (inside.length === 0) {
    return listPrograms(join(directory, 'output_validators'));
  }
  return inside.length === 1 && isFolder(inside[0]!) && !hasScripts(folder) ? inside : [folder];
};

export const readOutputValidators = (
  metadata: Metadata,
  cases: readonly Case[],
): Pick<ProblemSpec, 'checker' | 'interactor' | 'answersAreHints' | 'maxPasses'> => {
  const { path, directory, isLegacy, traits, maxPasses, warnings } = metadata;
  const refuse = (reason: string): AssizeError => new AssizeError('problem', `${path}: ${reason}`);
  const found = findOutputValidators(directory);
  const talks = traits.has('interactive') || traits.has('multi-pass');
  const isAskedFor = talks || traits.has('custom');
  if (isAskedFor && found.length === 0) {
    throw refuse(`this problem needs an output validator. Put it in output_validator${isLegacy ? 's' : ''}/.`);
  }
  if (found.length === 0 || (isLegacy && !isAskedFor)) {
    const unused = found.map((each) => relative(directory, each));
    warnings.push(...unused.map((name) => `${name} is not run: problem.yaml does not say "validation: custom".`));
    return { checker: { kind: 'kattis-default' } };
  }
  if (found.length > 1 && talks) {
    throw refuse('an interactive or multi-pass problem can have only one output validator. Remove the others.');
  }
  if (found.length > 1 && cases.some((test) => test.arguments.outputName !== undefined)) {
    throw refuse('Assize cannot choose an output validator by name in output_validator_flags. Merge them into one.');
  }
  const [first, ...chained] = found.map((each) => validatorAt(metadata, each));
  const validator = { ...first!, chained };
  return traits.has('interactive')
    ? { checker: { kind: 'kattis-default' }, interactor: validator, answersAreHints: true, maxPasses }
    : { checker: validator, answersAreHints: true, maxPasses };
};
