// A real is computed with as a whole number of units of its last decimal place, so arithmetic on it is exact.
import { itemAt } from '../../support/required.js';
import { absolute, exact, type Int } from '../exact.js';
import type { Field } from '../field.js';
import { MAX_REAL_DIGITS } from '../limits.js';
import type { Value } from '../values.js';

/** `10 ** places` need not be exact. */
const UNITS_IN_ONE = Array.from({ length: MAX_REAL_DIGITS + 1 }, (_, places) => Number(`1e${places}`));

export const toUnits = (value: number, places: number): number =>
  Math.round(Number(`${value.toFixed(places)}e${places}`));

export const fromUnits = (units: Int, places: number): number => Number(units) / itemAt(UNITS_IN_ONE, places);

/** What an expression computes with, for a value of an integer or a real. */
export const numberOf = ({ places }: Field, value: Value): Int =>
  places === undefined ? exact(value as Int) : toUnits(value as number, places);

/** The decimal that `units` stands for, with no zeros at its end. */
export const showUnits = (units: Int, places = 0): string => {
  const digits = `${absolute(units)}`.padStart(places + 1, '0');
  const whole = digits.slice(0, digits.length - places);
  const fraction = digits.slice(whole.length).replace(/0+$/, '');
  return `${units < 0 ? '-' : ''}${whole}${fraction === '' ? '' : `.${fraction}`}`;
};
