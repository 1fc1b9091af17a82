// Where a search's inputs come from, and what says that they are valid.
import type { ProblemSpec } from '../model/problem.js';
import { counted } from '../support/units.js';

export interface UnusedValidator {
  /** Its path within the problem. */
  name: string;
  /** Words that follow the name, such as "cannot be run here". */
  reason: string;
}

export interface InputSource {
  /**
   * What says that a new input is valid. `guess`: the problem has no notation, and has no validator or one that was not
   * used. `nothing`: no new input was made.
   */
  checkedBy: 'notation' | 'validators' | 'generator' | 'guess' | 'nothing';
  /** Set if the inputs were made from the problem's tests. `notation` is null if none fits them. */
  inferred: { notation: string | null; tests: number; guesses: string[] } | null;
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

/** Up to this many tests are a statement's samples, which are far below its limits. */
const FEW_TESTS = 5;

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
  const notes: string[] = [];
  if (checkedBy === 'guess') {
    notes.push(`New inputs were only checked against a guess, since ${whyUnvalidated(source)}.`);
  }
  if (inferred.notation !== null && inferred.tests <= FEW_TESTS) {
    notes.push(
      `The inferred bounds are only those of ${counted(inferred.tests, 'test')}, so overflow and slowness may not show. Put the statement's bounds into the notation, and give it with --input.`,
    );
  }
  return notes;
};
