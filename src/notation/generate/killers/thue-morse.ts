import { add } from '../../exact.js';
import type { CaseDistribution } from '../combine/case-context.js';

/** From this length on, a block and its complement have the same polynomial hash modulo 2^64, for every odd base. */
export const THUE_MORSE_BLOCK = 1024;

const parityOfBits = (number: number): number => (number === 0 ? 0 : 1 ^ parityOfBits(number & (number - 1)));

/** The Thue-Morse word over the two lowest values. Every other string or array is its complement. */
export const thueMorse: CaseDistribution = (_random, context) => (low, high, index) => {
  context.turn += index === 0 ? 1 : 0;
  return parityOfBits(index) === context.turn % 2 && low < high ? add(low, 1) : low;
};
