import type { Problem } from '../model/problem.js';
import { derivedFamilies } from '../notation/derive.js';
import { InputError } from '../notation/errors.js';
import type { Family } from '../notation/family.js';
import type { Notation } from '../notation/notation.js';
import type { Random } from '../notation/random.js';
import type { Values } from '../notation/values.js';
import { writeInput } from '../notation/write.js';
import { AssizeError } from '../support/errors.js';
import { brokenGuarantee, copyOf } from './inspector.js';
import type { BundledModule } from './modules/bundle.js';
import { defaultExport } from './modules/evaluate.js';
import { guarded, watched } from './modules/guard.js';
import { solveByModule } from './solver.js';

/** A family of this problem, whose inputs come as bytes. */
export interface InputFamily extends Omit<Family, 'build'> {
  /** The generator module that it comes from. Undefined if it is derived from the notation. */
  path: string | undefined;
  build(random: Random, size: number): Buffer | undefined;
}

const isFamily = (family: Partial<Family> | undefined): family is Family =>
  /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,59}$/u.test(family?.name ?? '') &&
  typeof family?.build === 'function' &&
  Array.isArray(family.sizes) &&
  family.sizes.every((size) => Number.isInteger(size) && size >= 0);

export const invalidFromFamily = (
  { path, name }: Pick<InputFamily, 'path' | 'name'>,
  size: number,
  error: InputError,
): AssizeError =>
  new AssizeError(
    'problem',
    `${path}: the family "${name}" made invalid input at size ${size}: ${error.message}. Mend it, or return undefined for such a draw.`,
  );

const ownFamilies = (module: BundledModule, notation: Notation): InputFamily[] => {
  const families = defaultExport(module);
  if (!Array.isArray(families) || !families.every(isFamily)) {
    const wanted = 'a list of { name, sizes, build }, with names in kebab case and whole sizes';
    const which = Array.isArray(families)
      ? `; entry ${families.findIndex((one) => !isFamily(one)) + 1} is not one`
      : '';
    throw new AssizeError(
      'problem',
      `${module.path} must export ${wanted}, as its default${which}. See the type Generator in 'assize'.`,
    );
  }
  return families.map((family) => ({
    name: family.name,
    sizes: family.sizes,
    path: module.path,
    build: (random, size) => {
      const values = guarded(module, () => family.build(random, size));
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

/** Where the reference fails, the input gets no answer here. The failure is reported when a test needs one. */
const quickSolver = ({ reference, validators }: Problem): ((values: Values) => string) | undefined => {
  if (reference?.kind !== 'module' || validators.some(({ kind }) => kind === 'program')) {
    return undefined;
  }
  return (values) => {
    try {
      return solveByModule(reference, copyOf(values)).toString();
    } catch (error) {
      if (error instanceof AssizeError) {
        return '';
      }
      throw error;
    }
  };
};

/** The families derived from the notation, then the problem's own. */
export const familiesOf = (problem: Problem, notation: Notation): InputFamily[] => {
  const hasModule = problem.validators.some((code) => code.kind === 'module');
  const derived = derivedFamilies(
    notation,
    hasModule ? (values) => brokenGuarantee(problem, values) === undefined : undefined,
    quickSolver(problem),
  );
  return [
    ...derived.map((family): InputFamily => {
      const build: InputFamily['build'] = (random, size) => {
        const values =
          hasModule || family.solves ? watched(() => family.build(random, size)) : family.build(random, size);
        return values && writeInput(notation, values);
      };
      return { name: family.name, sizes: family.sizes, path: undefined, build };
    }),
    ...(problem.generator === undefined ? [] : ownFamilies(problem.generator, notation)),
  ];
};
