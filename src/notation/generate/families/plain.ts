// The families that vary one thing: the distribution of all numbers, one pattern, or the lengths.
import { maxAbsolute } from '../../exact.js';
import { isInteger } from '../../field.js';
import { boundDependencies } from '../../field-usage.js';
import { coveringRecipes } from '../combine/recipe.js';
import type { Distribution } from '../distributions.js';
import * as distributions from '../distributions.js';
import { SizePlanner } from '../size-planner.js';
import {
  type DerivedFamily,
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

const numberFamilies = (shared: SharedSettings, patternCount: number): DerivedFamily[] => {
  const families = canOverflow(shared, patternCount > 0) ? [...NUMBER_FAMILIES, OVERFLOW_FAMILY] : NUMBER_FAMILIES;
  // To keep the test set small, many patterns leave only one size for each of these families.
  const hasManyPatterns = patternCount > MAX_PATTERN_TESTS - 2;
  const hasLengths = shared.notation.body.lengths.length > 0;
  return families.map(([name, distribution, classes, scalarTests]) => {
    const kept = hasManyPatterns && name !== 'random' ? classes.slice(-1) : classes;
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
  const { usage, choices } = shared;
  const patterns = [...new Set(choices.patterns.flat())];
  return [
    ...numberFamilies(shared, patterns.length),
    ...patternFamilies(shared, patterns),
    ...(usage.caseCounts.size > 0 ? [manyCasesFamily(shared)] : []),
    ...(usage.counts.size > 1 ? lopsidedFamilies(shared) : []),
  ].filter(({ sizes }) => sizes.length > 0);
};
