// The families of random and edge-case tests that follow from a notation alone. docs/derived-tests.md describes each.
import { unlessInvalid } from './errors.js';
import { maxAbsolute } from './exact.js';
import type { Family } from './family.js';
import { type Field, isInteger } from './field.js';
import { analyzeFields, boundDependencies } from './field-usage.js';
import { buildInput, isValid } from './generate/build.js';
import type { Distribution } from './generate/distributions.js';
import * as distributions from './generate/distributions.js';
import type { FamilySettings } from './generate/draw-plan.js';
import { moveToAnswerChange } from './generate/on-edge.js';
import { setTargets, targetParameters } from './generate/on-target.js';
import { SizePlanner } from './generate/size-planner.js';
import { KINDS } from './kinds/index.js';
import type { Notation } from './notation.js';
import type { Values } from './values.js';

export interface DerivedFamily extends Family {
  /** Set if `build` calls the reference solution. */
  solves?: true;
}

type SizeClass = 'smallest' | 'tiny' | 'small' | 'middle' | 'full';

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

const ON_TARGET_FAMILIES: readonly (readonly [name: string, distribution: Distribution, size: SizeClass])[] = [
  ['on-target-extremes', distributions.extremes, 'small'],
  ['on-target-mixed', distributions.mixed, 'middle'],
  ['on-target-near-bound', distributions.nearBound, 'full'],
  ['on-target-random', distributions.uniform, 'full'],
];

/** Each `on-edge` input takes dozens of runs of the reference, so they stay short. */
const MAX_ON_EDGE_SIZE = 64;

const ON_EDGE_FAMILIES: readonly (readonly [name: string, distribution: Distribution, size: number])[] = [
  ['on-edge-random', distributions.uniform, 8],
  ['on-edge-uneven', distributions.randomScale, MAX_ON_EDGE_SIZE],
];

/** How many counts get a test in which they alone are large. */
const MAX_LOPSIDED = 3;

/** How many tests the patterns of strings, permutations and graphs may share. Each pattern gets at least one. */
const MAX_PATTERN_TESTS = 20;

/** The size of each test case in `many-cases`. */
const SMALL_CASE = 12;

/** What the families of one notation share. Its `planner` grows every count but the number of test cases. */
type SharedSettings = Omit<FamilySettings, 'name' | 'distribution'>;

const createFamily = (settings: FamilySettings, sizes: number[]): Family => ({
  name: settings.name,
  sizes,
  build: (random, size) => buildInput(settings, random, size),
});

/** The distinct sizes that the classes come to for this notation, in rising order. */
const sizesOf = ({ smallest, full }: SizePlanner, classes: readonly SizeClass[]): number[] => {
  const wanted = { smallest, tiny: 3, small: 7, middle: Math.min(1000, full >> 1) };
  const sizes = classes.map((name) => Math.max(smallest, name === 'full' ? full : Math.min(wanted[name], full - 1)));
  return [...new Set(sizes)].sort((a, b) => a - b);
};

/** Whether some data can pass 32 bits. Beside a string, permutation or graph, it is enough that a product can. */
const canOverflow = ({ notation, usage }: SharedSettings, hasPatterns: boolean): boolean => {
  const threshold = hasPatterns ? 1e6 : 2 ** 31;
  return notation.body.fields.some(
    (field) => isInteger(field) && !usage.counts.has(field) && maxAbsolute(field.range) >= threshold,
  );
};

const numberFamilies = (shared: SharedSettings, patternCount: number): Family[] => {
  const families = canOverflow(shared, patternCount > 0) ? [...NUMBER_FAMILIES, OVERFLOW_FAMILY] : NUMBER_FAMILIES;
  // To keep the test set small, many patterns leave only one size for each of these families.
  const hasManyPatterns = patternCount > MAX_PATTERN_TESTS - 2;
  const hasLengths = shared.notation.body.lengths.length > 0;
  return families.map(([name, distribution, classes, scalarTests]) => {
    const kept = hasManyPatterns && name !== 'random' ? classes.slice(-1) : classes;
    const sizes = hasLengths ? sizesOf(shared.planner, kept) : Array.from({ length: scalarTests }, () => 1);
    return createFamily({ ...shared, name, distribution }, sizes);
  });
};

const onTargetFamilies = (shared: SharedSettings, parameters: readonly Field[]): Family[] =>
  ON_TARGET_FAMILIES.map(([name, distribution, sizeClass]) => {
    const settings = { ...shared, name, distribution };
    return {
      name,
      sizes: sizesOf(shared.planner, [sizeClass]),
      build: (random, size) => {
        const values = buildInput(settings, random, size);
        const changed = values && unlessInvalid(() => setTargets(random, parameters, values));
        return changed && isValid(settings, changed) ? changed : values;
      },
    };
  });

const onEdgeFamilies = (
  shared: SharedSettings,
  parameters: readonly Field[],
  solve: (values: Values) => string,
): DerivedFamily[] =>
  ON_EDGE_FAMILIES.map(([name, distribution, wantedSize]) => {
    const settings = { ...shared, name, distribution };
    const answerOf = (values: Values): string | undefined => (isValid(settings, values) ? solve(values) : undefined);
    return {
      name,
      sizes: [Math.max(shared.planner.smallest, Math.min(wantedSize, shared.planner.full))],
      build: (random, size) => {
        const values = buildInput(settings, random, Math.min(size, MAX_ON_EDGE_SIZE));
        return values && moveToAnswerChange(random, random.pick(parameters), values, answerOf);
      },
      solves: true,
    };
  });

const patternFamilies = (shared: SharedSettings, patterns: readonly string[]): Family[] => {
  const classes: SizeClass[] = 2 * patterns.length <= MAX_PATTERN_TESTS ? ['small', 'full'] : ['full'];
  return patterns.map((name) =>
    createFamily({ ...shared, name, distribution: distributions.uniform }, sizesOf(shared.planner, classes)),
  );
};

const manyCasesFamily = (shared: SharedSettings): Family => {
  const planner = new SizePlanner(shared.notation, shared.usage, shared.usage.caseCounts, SMALL_CASE);
  return createFamily({ ...shared, name: 'many-cases', distribution: distributions.uniform, planner }, [planner.full]);
};

const lopsidedFamilies = (shared: SharedSettings): Family[] => {
  const { notation, usage } = shared;
  return [...usage.counts].slice(0, MAX_LOPSIDED).map((count, index) => {
    const planner = new SizePlanner(notation, usage, boundDependencies([count], 'high').add(count));
    // A count inside a repeat is drawn from the distribution, and only `maximum` takes it to its bound.
    const distribution = usage.caseScalars.has(count) ? distributions.uniform : distributions.maximum;
    return createFamily({ ...shared, name: `lopsided-${index + 1}`, distribution, planner }, [planner.full]);
  });
};

/**
 * `accepts` is the problem's own validator. With `solve`, a quick reference, some tests lie where the answer changes.
 */
export const derivedFamilies = (
  notation: Notation,
  accepts: (values: Values) => boolean = (): boolean => true,
  solve?: (values: Values) => string,
): DerivedFamily[] => {
  const usage = analyzeFields(notation);
  const growing = new Set([...usage.counts].filter((count) => !usage.caseCounts.has(count)));
  const shared = { notation, usage, planner: new SizePlanner(notation, usage, growing), accepts };
  const patterns = [...KINDS.fields, ...KINDS.statements].flatMap((kind) => kind.patternsFor?.(notation) ?? []);
  const parameters = targetParameters(notation.body.fields, usage);

  const families: DerivedFamily[] = numberFamilies(shared, patterns.length);
  if (parameters.length > 0) {
    families.push(...onTargetFamilies(shared, parameters));
  }
  if (parameters.length > 0 && solve !== undefined) {
    families.push(...onEdgeFamilies(shared, parameters, solve));
  }
  families.push(...patternFamilies(shared, patterns));
  if (usage.caseCounts.size > 0) {
    families.push(manyCasesFamily(shared));
  }
  if (usage.counts.size > 1) {
    families.push(...lopsidedFamilies(shared));
  }
  return families.filter(({ sizes }) => sizes.length > 0);
};
