// What a notation rests on too little evidence for, in sentences.
import { counted } from '../../support/units.js';
import type { Checker } from './check.js';
import type { ShapeChoice } from './choose-shape.js';
import type { Findings } from './fields/findings.js';
import { MIN_INPUTS_FOR_BOUNDS } from './fields/limits.js';
import type { Claims } from './print/claims.js';

const sentence = (start: string, items: readonly string[]): string[] =>
  items.length === 0 ? [] : [`${start}: ${[...new Set(items)].join(', ')}.`];

export const listGuesses = (claims: Claims, { isDoubtful, misfit }: ShapeChoice, findings: Findings): string[] => [
  ...(misfit === undefined ? [] : [`The shape is a guess: most tests have a stricter one, but ${misfit}.`]),
  ...(isDoubtful ? ['The shape is a guess: another fits the tests about as well.'] : []),
  ...(findings.inputCount < MIN_INPUTS_FOR_BOUNDS
    ? [`Every bound is a guess, from only ${counted(findings.inputCount, 'test')}.`]
    : sentence('A guess, as no test reaches it', claims.unreached)),
  ...sentence('A guess, from little evidence', claims.guessed),
  ...sentence('Left out, as it may be chance', findings.isComplete ? claims.possible : []),
];

/** Undefined if no input has stray or missing blanks. */
export const describeUntidy = ({ untidy }: Checker): string | undefined => {
  const [first, ...others] = [...untidy].map(([name, line]) => `${name} (line ${line})`);
  return others.length === 0 ? first : `${first} and ${counted(others.length, 'other test')}`;
};

export const listNotes = (checker: Checker): string[] => {
  const tests = describeUntidy(checker);
  return [
    ...(tests === undefined ? [] : [`Stray or missing blanks were ignored in ${tests}, but are not valid input.`]),
    ...(checker.generates ? [] : ['No input could be generated from this notation. Tighten its bounds.']),
  ];
};
