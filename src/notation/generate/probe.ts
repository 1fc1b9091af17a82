// Finds once at which sizes a notation yields inputs, so that no family spends its time where there are none.
import { itemAt } from '../../support/required.js';
import type { Field } from '../field.js';
import { analyzeFields, type FieldUsage } from '../field-usage.js';
import type { Notation } from '../notation.js';
import { Random } from '../random.js';
import { findContradiction, listRules } from '../solve/contradiction.js';
import { buildAtSize, costAt } from './attempts.js';
import { allEqual, ascending, type Distribution, maximum, minimum, smallValues, uniform } from './distributions.js';
import type { FamilySettings } from './draw-plan.js';
import { searchSizes } from './search-sizes.js';
import { LARGE_INPUT, SizePlanner } from './size-planner.js';

export interface WorkingSizes {
  /** No input was found well below this size. */
  readonly least: number;
  /** Repairs of data failed above this size. */
  readonly most: number;
}

type Finding = WorkingSizes | { readonly fault: string };

const TINY_INPUT_DISTRIBUTIONS = [uniform, minimum, maximum, allEqual, ascending, smallValues];
/** An input that takes at most this many steps to check is tried with each distribution. */
const TINY_INPUT = 40;
/** Each size is tried up to this far above the smallest. */
const EVERY_SIZE = 8;

/** The first few sizes, then sizes that about double and are odd and even in turn, and past small inputs the full size. */
const sizesToProbe = (notation: Notation, planner: SizePlanner): number[] => {
  const { smallest, full } = planner;
  const sizes: number[] = [];
  for (let size = smallest; size < full && costAt({ notation, planner }, size) <= LARGE_INPUT; ) {
    sizes.push(planner.nearestValidSize(size));
    size = size < smallest + EVERY_SIZE ? size + 1 : 2 * size + 1 - (size % 2);
  }
  return [...new Set([...sizes, full])];
};

/** `works` tells whether an input of a size was found. Undefined if none was. */
const findWorkingSizes = (sizes: readonly number[], works: (size: number) => boolean): WorkingSizes | undefined => {
  const first = sizes.findIndex(works);
  if (first < 0) {
    return undefined;
  }
  const full = sizes.length - 1;
  // What works on the largest small inputs is taken to work at any size.
  const isUnlimited = first >= full - 2 || [full - 1, full - 2, full].some((index) => works(itemAt(sizes, index)));
  const last = isUnlimited
    ? full
    : sizes.findLastIndex((size, index) => index === first || (index < full - 2 && works(size)));
  return {
    least: first > EVERY_SIZE && first < full ? itemAt(sizes, first) : 0,
    most: isUnlimited ? Number.POSITIVE_INFINITY : itemAt(sizes, last + 1),
  };
};

const usualCounts = ({ counts, caseCounts }: FieldUsage): Set<Field> =>
  new Set([...counts].filter((count) => !caseCounts.has(count)));

const search = (notation: Notation, usage: FieldUsage): Finding => {
  const contradiction = findContradiction(notation);
  if (contradiction !== undefined) {
    return { fault: `No input is valid: ${contradiction.reason}` };
  }
  const growing = usualCounts(usage);
  const random = new Random('probe');
  const faults = new Map<string, number>();
  const onFault = (rule: string): void => {
    faults.set(rule, (faults.get(rule) ?? 0) + 1);
  };
  for (const counts of usage.caseCounts.size > 0 ? [growing, usage.counts] : [growing]) {
    const planner = new SizePlanner(notation, usage, counts);
    const works = (size: number): boolean => {
      const cost = costAt({ notation, planner }, size);
      const options = { onFault, ...(cost > LARGE_INPUT && { maxAttempts: 1 }) };
      return (cost <= TINY_INPUT ? TINY_INPUT_DISTRIBUTIONS : [uniform]).some((distribution) => {
        const settings = { name: 'random', notation, usage, planner, distribution, accepts: (): boolean => true };
        return buildAtSize(settings, random, size, options) !== undefined;
      });
    };
    const working = findWorkingSizes(sizesToProbe(notation, planner), works);
    if (working !== undefined) {
      return working;
    }
  }
  const rules = [...faults].sort((a, b) => b[1] - a[1]).map(([rule]) => rule);
  const broken = rules.length === 0 ? 'a rule' : listRules(rules, 'disjunction');
  const cure = 'Check that the rules can hold together. If valid inputs are only rare, write a generator.';
  return { fault: `No valid input was found, though there may be one: each try broke ${broken}. ${cure}` };
};

const findings = new WeakMap<Notation, Finding>();

/** The result depends only on the notation. */
export const probe = (notation: Notation, usage?: FieldUsage): Finding => {
  const finding = findings.get(notation) ?? search(notation, usage ?? analyzeFields(notation));
  findings.set(notation, finding);
  return finding;
};

/** Each step halves the ratio between a size that works and one that does not, on a logarithmic scale. */
const CEILING_STEPS = 6;

const findCeiling = (notation: Notation, usage: FieldUsage): number => {
  const planner = new SizePlanner(notation, usage, usualCounts(usage));
  const random = new Random('ceiling');
  const buildWith = (distribution: Distribution, size: number): boolean => {
    const settings = { name: 'random', notation, usage, planner, distribution, accepts: (): boolean => true };
    return buildAtSize(settings, random, planner.nearestValidSize(size, size)) !== undefined;
  };
  // The second try has the other parity, and the most room within bounds that depend on other fields.
  const works = (size: number): number | undefined =>
    buildWith(uniform, size) || buildWith(maximum, size - 1) ? size : undefined;
  const { full, largestSmall } = planner;
  return works(full) ?? searchSizes(largestSmall, full, CEILING_STEPS, works) ?? largestSmall;
};

const ceilings = new WeakMap<Notation, number>();

/**
 * About the largest size at which the notation's rules can be met. It takes large inputs to find, so it is found only
 * when asked for, and once for all families. It depends on none of them, so they may be built in any order.
 */
export const ceilingOf = ({ notation, usage, planner }: FamilySettings): number => {
  const growing = usualCounts(usage);
  // A boundary has only one large test, so a search would save nothing. With other counts growing, sizes do not compare.
  if (notation.isBoundary || [...usage.counts].some((count) => planner.grows(count) !== growing.has(count))) {
    return planner.full;
  }
  const ceiling = ceilings.get(notation) ?? findCeiling(notation, usage);
  ceilings.set(notation, ceiling);
  return ceiling;
};

/** The rules at fault and the cure, if the notation itself yields no input. */
export const explainNoInput = (notation: Notation): string | undefined => {
  const finding = probe(notation);
  return 'fault' in finding ? finding.fault : undefined;
};
