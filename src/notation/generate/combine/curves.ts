// Makes each number a function of its partner: the one at the same position in the field before. As points, the pairs
// lie on a line or a circle. As weights and values, they have nearly equal ratios, or none dominates another.
import { add, clamp, exact, type Int, multiply, subtract } from '../../exact.js';
import type { Random } from '../../random.js';
import { between } from '../distributions.js';
import type { CaseDistribution, DrawnList } from './case-context.js';

/** `partners` is the list that `partner` is in. */
type Curve = (random: Random) => (partner: Int, partners: DrawnList, low: Int, high: Int) => Int;

const along =
  (createCurve: Curve): CaseDistribution =>
  (random, context, field) => {
    const curve = createCurve(random);
    let partners: DrawnList | undefined;
    return (low, high, index) => {
      const { latestList } = context;
      partners = latestList?.field !== field && latestList?.draws === 'numbers' ? latestList : partners;
      const partner = partners?.items[index];
      const value = partners && partner !== undefined ? curve(partner, partners, low, high) : undefined;
      return value !== undefined && value >= low && value <= high ? value : between(random, low, high);
    };
  };

/** A straight line with a small slope, or in some tests up to one off it. */
export const line: CaseDistribution = along((random) => {
  const slope = random.pick([1, 1, -1, -1, 2]);
  const offset = random.pick([0, 0, 1, 3]);
  const noise = random.pick([0, 0, 1]);
  return (partner, partners, low) => {
    const distance = subtract(partner, slope < 0 ? partners.high : partners.low);
    return add(add(low, multiply(distance, slope)), offset + random.int(0, noise));
  };
});

/** `heightAt` takes the partner's place in its range to the number's own, both from 0 to 1. */
const acrossRange = (heightAt: (x: number, random: Random) => number): CaseDistribution =>
  along((random) => (partner, partners, low, high) => {
    const x = Number(subtract(partner, partners.low)) / Math.max(1, Number(subtract(partners.high, partners.low)));
    const height = heightAt(Math.min(1, Math.max(0, x)), random);
    return clamp(add(low, exact(Math.round(height * Number(subtract(high, low))))), low, high);
  });

export const nearlyProportional: CaseDistribution = acrossRange((x, random) => x * (0.95 + random.fraction() / 20));

export const falling: CaseDistribution = acrossRange((x) => (1 - x) * (1 - x));

export const circle: CaseDistribution = acrossRange((x, random) => 0.5 + random.pick([1, -1]) * Math.sqrt(x * (1 - x)));
