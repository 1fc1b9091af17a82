// Where a search's inputs come from, and what says that they are valid.
import type { ProblemSpec } from '../model/problem.js';
import { counted } from '../support/units.js';

export interface UnusedValidator {
  /** Its path within the problem. */
  name: string;
  /** Words that follow the name, such as "cannot be run here". */
  reason: string;
}

export interface Inferred {
  notation: string | null;
  tests: number;
  /** The tests are as few and as small as a statement's samples, which are far below its limits. */
  areSamples: boolean;
  guesses: string[];
  /** Set if the search went on with this notation, whose bounds are far above those of the tests. */
  widened?: string | undefined;
}

export interface InputSource {
  /**
   * What says that a new input is valid. `guess`: the problem has no notation, and has no validator or one that was not
   * used. `nothing`: no new input was made.
   */
  checkedBy: 'notation' | 'validators' | 'generator' | 'guess' | 'nothing';
  /** Set if the inputs were made from the problem's tests. `notation` is null if none fits them. */
  inferred: Inferred | null;
  unusedValidators: UnusedValidator[];
}

/** For inputs from a notation that someone wrote, or else from the user's generator. */
export const statedSource = ({ notation, validators }: Pick<ProblemSpec, 'notation' | 'validators'>): InputSource => {
  const withoutValidator = notation === undefined ? 'generator' : 'notation';
  return { checkedBy: validators.length > 0 ? 'validators' : withoutValidator, inferred: null, unusedValidators: [] };
};

const describeUnused = ({ unusedValidators }: InputSource): string =>
  unusedValidators.map(({ name, reason }) => `${name} ${reason}`).join(', and ');

/** Why the validators did not decide, as a clause. */
export const whyUnvalidated = (source: InputSource): string => describeUnused(source) || 'the problem has no validator';

export const describeGuess = (source: InputSource): string =>
  `New inputs were only checked against a guess, since ${whyUnvalidated(source)}.`;

/** What a user must know to judge a search's result. */
export const notesOnSource = (source: InputSource): string[] => {
  const { checkedBy, inferred, unusedValidators } = source;
  if (inferred === null) {
    return unusedValidators.length > 0 ? [`Not every validator checked the inputs: ${describeUnused(source)}.`] : [];
  }
  if (checkedBy === 'nothing') {
    return [
      `Only the problem's tests were tried: no notation fits them, and ${whyUnvalidated(source)}. To try new inputs, give --input, --generator or --validator.`,
    ];
  }
  return checkedBy === 'guess' ? [describeGuess(source)] : [];
};

/** Why a search may have missed a failure. */
export const notesOnBounds = (source: InputSource): string[] => {
  const { inferred, checkedBy } = source;
  return inferred?.notation && inferred.areSamples && checkedBy === 'guess'
    ? [
        `The bounds are a guess from ${counted(inferred.tests, 'test')}, so overflow and slowness may not show. Put the statement's bounds into the notation, and give it with --input.`,
      ]
    : [];
};
