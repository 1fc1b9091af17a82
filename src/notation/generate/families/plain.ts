// The families that vary one thing: the distribution of all numbers, one pattern, or the lengths.
import { add, least, maxAbsolute, subtract } from '../../exact.js';
import { isInteger } from '../../field.js';
import { boundDependencies } from '../../field-usage.js';
import { buildInput } from '../build.js';
import { coveringRecipes } from '../combine/recipe.js';
import type { Distribution } from '../distributions.js';
import * as distributions from '../distributions.js';
import { SizePlanner } from '../size-planner.js';
import {
  type DerivedFamily,
  hasCostlyTests,
  plainFamily,
  recipeFamily,
  type SharedSettings,
  type SizeClass,
  sizesOf,
} from './derived-family.js';

/** `scalarTests` is how many tests the family gives when the input has no lengths, only a few single numbers. */
type NumberFamily = readonly [name: string, distribution: Distribution, sizes: SizeClass[], scalarTests: number];

const NUMBER_FAMILIES: readonly NumberFamily[] = [
  ['all-minimum', distributions.minimum, ['smallest', 'full'], 1],
  ['all-maximum', distributions.maximum, ['smallest', 'full'], 1],
  ['random', distributions.uniform, ['tiny', 'small', 'middle', 'full'], 3],
  ['small-values', distributions.smallValues, ['tiny', 'small', 'middle'], 2],
  ['all-equal', distributions.allEqual, ['small', 'full'], 0],
  ['sorted', distributions.ascending, ['small', 'full'], 0],
  ['reversed', distributions.descending, ['small', 'full'], 0],
  ['few-distinct', distributions.fewDistinct, ['small', 'full'], 0],
  ['extremes', distributions.extremes, ['small', 'full'], 2],
  ['mixed-magnitudes', distributions.magnitudes, ['small', 'middle', 'full'], 3],
  ['one-outlier', distributions.outlier, ['small', 'middle'], 0],
];

const OVERFLOW_FAMILY: NumberFamily = ['overflow', distributions.nearOverflow, ['small', 'full'], 3];

/** How many counts get a test in which they alone are large. */
const MAX_LOPSIDED = 3;

/** How many tests the patterns of strings, permutations and graphs may share. Each pattern gets at least one. */
const MAX_PATTERN_TESTS = 20;

/** The size of each test case in `many-cases`. */
const SMALL_CASE = 12;

/** Whether some data can pass 32 bits. Beside a string, permutation or graph, it is enough that a product can. */
const canOverflow = ({ notation, usage }: SharedSettings, hasPatterns: boolean): boolean => {
  const threshold = hasPatterns ? 1e6 : 2 ** 31;
  return notation.body.fields.some(
    (field) => isInteger(field) && !usage.counts.has(field) && maxAbsolute(field.range) >= threshold,
  );
};

/** Over so few values, `extremes` and its like are much the same as `random`, or as a string's patterns. */
const FEW_VALUES = 3;

/** Whether the family's large test would differ from those of the others in more than a few single numbers. */
const deservesLargeTest = ({ choices }: SharedSettings, name: string): boolean => {
  const lists = choices.variables.filter(({ isSingle }) => !isSingle);
  switch (name) {
    case 'all-equal':
      // `all-minimum` and `all-maximum` have equal numbers too.
      return false;
    case 'sorted':
    case 'reversed':
      return lists.length > 0;
    case 'few-distinct':
    case 'extremes':
    case 'mixed-magnitudes':
      return lists.some(
        ({ draws, field: { range } }) => draws === 'numbers' && subtract(range.max, range.min) >= FEW_VALUES,
      );
    default:
      return true;
  }
};

const numberFamilies = (shared: SharedSettings, patternCount: number): DerivedFamily[] => {
  const families = canOverflow(shared, patternCount > 0) ? [...NUMBER_FAMILIES, OVERFLOW_FAMILY] : NUMBER_FAMILIES;
  // To keep the test set small, many patterns leave only one size for each of these families.
  const hasManyPatterns = patternCount > MAX_PATTERN_TESTS - 4;
  const hasLengths = shared.notation.body.lengths.length > 0;
  return families.map(([name, distribution, classes, scalarTests]) => {
    const useful =
      hasCostlyTests(shared) && !deservesLargeTest(shared, name) ? classes.filter((size) => size !== 'full') : classes;
    const kept = hasManyPatterns && name !== 'random' ? useful.slice(-1) : useful;
    const sizes = hasLengths ? sizesOf(shared.planner, kept) : Array.from({ length: scalarTests }, () => 1);
    return plainFamily({ ...shared, name, distribution }, sizes);
  });
};

const patternFamilies = (shared: SharedSettings, patterns: readonly string[]): DerivedFamily[] => {
  const classes: SizeClass[] = 2 * patterns.length <= MAX_PATTERN_TESTS ? ['small', 'full'] : ['full'];
  const sizes = sizesOf(shared.planner, classes);
  const recipeAt = coveringRecipes(shared.choices, 'patterns');
  const hasNumbers = shared.choices.variables.some(({ draws }) => draws === 'numbers');
  // Neighbours in the list are alike, so one of each two keeps uniform numbers.
  return patterns.map((name, index) =>
    hasNumbers && index % 2 === 1
      ? recipeFamily(shared, name, { ...recipeAt(index >> 1), patterns: [name] }, sizes)
      : plainFamily({ ...shared, name, distribution: distributions.uniform }, sizes),
  );
};

const SMALLEST_NUMBERS_TESTS = 16;

/** Every combination of the least few values. The smallest inputs are often special cases, each in its own way. */
const smallestNumbersFamily = (shared: SharedSettings): DerivedFamily => {
  const name = 'smallest-numbers';
  const base = Math.floor(SMALLEST_NUMBERS_TESTS ** (1 / shared.choices.variables.length));
  const count = base < 2 ? 0 : base ** shared.choices.variables.length;
  return {
    name,
    sizes: Array.from({ length: count }, () => 1),
    build(random, size, index = random.int(0, Math.max(0, count - 1))) {
      let place = 0;
      const distribution: Distribution = () => {
        const digit = Math.floor(index / base ** (place++ % shared.choices.variables.length)) % base;
        return (low, high) => least(high, add(low, digit));
      };
      return buildInput({ ...shared, name, distribution }, random, size);
    },
  };
};

const manyCasesFamily = (shared: SharedSettings): DerivedFamily => {
  const planner = new SizePlanner(shared.notation, shared.usage, shared.usage.caseCounts, SMALL_CASE);
  return plainFamily({ ...shared, name: 'many-cases', distribution: distributions.uniform, planner }, [planner.full]);
};

const lopsidedFamilies = (shared: SharedSettings): DerivedFamily[] => {
  const { notation, usage } = shared;
  return [...usage.counts].slice(0, MAX_LOPSIDED).map((count, index) => {
    const planner = new SizePlanner(notation, usage, boundDependencies([count], 'high').add(count));
    // A count inside a repeat is drawn from the distribution, and only `maximum` takes it to its bound.
    const distribution = usage.caseScalars.has(count) ? distributions.uniform : distributions.maximum;
    return plainFamily({ ...shared, name: `lopsided-${index + 1}`, distribution, planner }, [planner.full]);
  });
};

export const plainFamilies = (shared: SharedSettings): DerivedFamily[] => {
  const { notation, usage, choices } = shared;
  const patterns = [...new Set(choices.patterns.flat())];
  return [
    ...numberFamilies(shared, patterns.length),
    ...patternFamilies(shared, patterns),
    ...(notation.body.lengths.length === 0 && choices.variables.length > 0 ? [smallestNumbersFamily(shared)] : []),
    ...(usage.caseCounts.size > 0 ? [manyCasesFamily(shared)] : []),
    ...(usage.counts.size > 1 ? lopsidedFamilies(shared) : []),
  ].filter(({ sizes }) => sizes.length > 0);
};
