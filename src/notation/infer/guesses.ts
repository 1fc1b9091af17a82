// What a notation rests on too little evidence for, in sentences.
import { counted } from '../../support/units.js';
import type { ShapeChoice } from './choose-shape.js';
import type { Claims } from './print/claims.js';

/** With fewer inputs, they are likely to be samples, which stay far from the limits. */
const MIN_INPUTS_FOR_BOUNDS = 5;

const listed = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(new Set(items));

const aboutBounds = ({ unreached }: Claims, inputCount: number): string[] => {
  if (inputCount < MIN_INPUTS_FOR_BOUNDS) {
    return [`Every bound is a guess, from only ${counted(inputCount, 'test')}.`];
  }
  if (unreached.length === 1) {
    return [`The upper bound of ${listed(unreached)} is a guess: no test reaches it.`];
  }
  return unreached.length === 0 ? [] : [`The upper bounds of ${listed(unreached)} are guesses: no test reaches them.`];
};

export const listGuesses = (claims: Claims, { isDoubtful, nearMiss }: ShapeChoice, inputCount: number): string[] => [
  ...(nearMiss === undefined ? [] : [`Most tests have a stricter shape, but ${nearMiss.misfit}.`]),
  ...(isDoubtful ? ['The shape is a guess: another fits the tests about as well.'] : []),
  ...aboutBounds(claims, inputCount),
  ...[...new Set(claims.guessed)].map((statement) => `It is a guess that ${statement}.`),
  ...[...new Set(claims.possible)].map((statement) => `Left out, as it may be chance: ${statement}.`),
];
