// A band is a few values that all the plain numbers of a test case share, so that its fields tie, touch and overlap.
import {
  add,
  clamp,
  divide,
  divideDown,
  divideUp,
  greatest,
  type Int,
  least,
  maxAbsolute,
  multiply,
  power,
  subtract,
} from '../../exact.js';
import type { Field } from '../../field.js';
import type { Distribution } from '../distributions.js';
import type { Band, CaseDistribution } from './case-context.js';

export const NEAR_ZERO: readonly Band[] = [1, 2, 4, 9, 20, 100, 1000].map((radius) => ({ radius, place: 'zero' }));

/** Ties among large numbers also test overflow and precision. */
export const FAR_OUT: readonly Band[] = [
  { radius: 4, place: 'top' },
  { radius: 5, place: 'spread' },
];

/** The distance between two values of the band. Near zero, reals are whole numbers if their range has many. */
const stepOf = ({ radius, place }: Band, { range, places = 0 }: Field): Int => {
  const unit = place === 'top' ? 1 : power(10, places);
  const widest = greatest(1, divide(maxAbsolute(range), radius));
  return place === 'spread' ? widest : least(unit, widest);
};

export const withinBand =
  (distribution: Distribution): CaseDistribution =>
  (random, { band }, field) => {
    const source = distribution(random);
    if (band === undefined) {
      return source;
    }
    const step = stepOf(band, field);
    return (low, high, index, length) => {
      const first = step === 1 ? low : divideUp(low, step);
      const last = step === 1 ? high : divideDown(high, step);
      if (first > last) {
        return source(low, high, index, length);
      }
      const centre = band.place === 'top' ? last : clamp(0, first, last);
      const min = greatest(first, subtract(centre, band.radius));
      return multiply(source(min, least(last, add(centre, band.radius)), index, length), step);
    };
  };
