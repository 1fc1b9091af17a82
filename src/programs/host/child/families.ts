import { derivedFamilies, derivedVariations } from '../../../notation/derive.js';
import { InputError } from '../../../notation/errors.js';
import type { Family } from '../../../notation/family.js';
import type { Notation } from '../../../notation/notation.js';
import type { Random } from '../../../notation/random.js';
import { writeInput } from '../../../notation/write.js';
import { AssizeError } from '../../../support/errors.js';
import { required } from '../../../support/required.js';
import { refusePromise } from '../call-module.js';
import { invalidFromFamily } from '../errors.js';
import { FAMILY_NAME } from '../protocol.js';
import type { HostedModule } from './hosted-module.js';
import type { HostedProblem } from './hosted-problem.js';

/** A family of this problem, whose inputs come as bytes. */
export interface HostedFamily extends Omit<Family, 'build'> {
  /** Derived from the notation, and not from the generator module. */
  isDerived: boolean;
  build(random: Random, size: number, index: number | undefined): Buffer | undefined;
}

const isFamily = (family: Partial<Family> | undefined): family is Family =>
  FAMILY_NAME.test(family?.name ?? '') &&
  typeof family?.build === 'function' &&
  Array.isArray(family.sizes) &&
  family.sizes.every((size) => Number.isSafeInteger(size) && size >= 0);

const generatorFamilies = (module: HostedModule, notation: Notation): HostedFamily[] => {
  const families = module.defaultExport();
  if (!Array.isArray(families) || !families.every(isFamily)) {
    const wanted = 'a list of { name, sizes, build }, with names in kebab case and whole sizes';
    const which = Array.isArray(families)
      ? `; entry ${families.findIndex((entry) => !isFamily(entry)) + 1} is not one`
      : '';
    throw new AssizeError(
      'problem',
      `${module.path} must export ${wanted}, as its default${which}. See the type Generator in 'assize'.`,
    );
  }
  return families.map((family) => ({
    name: String(family.name),
    sizes: family.sizes,
    isDerived: false,
    build: (random, size) => {
      const values = module.run(() => refusePromise(module.path, family.build(random, size)));
      try {
        return values ? writeInput(notation, values) : undefined;
      } catch (error) {
        throw error instanceof InputError
          ? invalidFromFamily({ path: module.path, name: family.name }, size, error)
          : error;
      }
    },
  }));
};

/** The families derived from the notation, then those of the generator module. None without a notation. */
export const familiesOf = (problem: HostedProblem): HostedFamily[] => {
  const { notation, generator, subtasks } = problem;
  if (notation === undefined) {
    return [];
  }
  const own = generator === undefined ? [] : generatorFamilies(generator, notation);
  const derived = derivedFamilies(notation, (values) => problem.findBrokenRule(values) === undefined, {
    subtasks,
    ownTests: own.flatMap(({ sizes }) => sizes).length,
  }).map(
    (family): HostedFamily => ({
      name: family.name,
      sizes: family.sizes,
      isDerived: true,
      build: (random, size, index) => {
        const values = family.build(random, size, index);
        return values && writeInput(notation, values);
      },
    }),
  );
  return [...derived, ...own];
};

export const variationsOf = (problem: HostedProblem): ((steps: readonly number[]) => Buffer | undefined) => {
  const notation = required(problem.notation, 'the notation');
  const valuesOf = derivedVariations(notation, (values) => problem.findBrokenRule(values) === undefined);
  return (steps) => {
    const values = valuesOf(steps);
    return values && writeInput(notation, values);
  };
};
