import type { Validator } from 'assize';
import { lowestTotals, type Willows } from './totals.js';

const validator: Validator<Willows> = (input) => {
  const lowest = Math.min(...lowestTotals(input).slice(1));
  return lowest < input.t
    ? undefined
    : `an answer must exist, but the heights never add up to less than T = ${input.t}: the lowest total is ${lowest}`;
};

export default validator;
