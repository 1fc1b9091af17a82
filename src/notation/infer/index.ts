// Infers a notation from inputs: a shape from a sample, then bounds and structure from them all, then a check of each.
import { printableLine } from '../../support/text.js';
import { MAX_NOTATION_LENGTH } from '../limits.js';
import { Checker } from './check.js';
import { chooseShape, describeMisfit, type ShapeChoice } from './choose-shape.js';
import { Findings } from './fields/findings.js';
import { describeUntidy, listGuesses, listNotes } from './guesses.js';
import { withHiddenKinds } from './hidden-kinds.js';
import { type InferenceOptions, inTurn, largeOf, linesOf, type NamedInput, sampleOf } from './inputs.js';
import type { Lines } from './lines.js';
import { findSeparators } from './separators.js';
import { study } from './study.js';

export interface Inference {
  /** Accepts every input, and has `guesses` and `notes` as comments. Undefined if none was found. */
  readonly notation: string | undefined;
  /** With `widens`, the notation with wider bounds, if it has any to raise. */
  readonly widened?: string | undefined;
  /** What the inputs give too little evidence for. */
  readonly guesses: string[];
  readonly notes: string[];
  /** Why there is no notation. Empty if there is one. */
  readonly message: string;
}

/** How many times an input that does not fit is added to the sample. */
const MAX_SEARCHES = 6;

const failure = (message: string): Inference => ({ notation: undefined, guesses: [], notes: [], message });

const misfitFailure = (misfit: string): Inference =>
  failure(`No notation fits every test: ${misfit}. Correct that test, or write the notation yourself.`);

const conclude = async (
  findings: Findings,
  choice: ShapeChoice,
  inputs: readonly NamedInput[],
  options: InferenceOptions,
): Promise<Inference> => {
  const checker = new Checker(findings);
  const fault = await checker.check(inputs, options);
  if (fault !== undefined) {
    return failure(
      `The tests have a shape that no inferred notation can state: ${fault}. Write the notation yourself.`,
    );
  }
  const untidy = options.ignoreBlanks ? undefined : describeUntidy(checker);
  if (untidy !== undefined) {
    return failure(
      `No notation accepts the stray or missing blanks in ${untidy}. Correct them, or give --ignore-blanks for a notation that fits all else.`,
    );
  }
  const { text, claims } = checker.draft;
  const guesses = listGuesses(claims, choice, findings).map(printableLine);
  const notes = listNotes(checker).map(printableLine);
  const commented = [text, ...[...guesses, ...notes].map((sentence) => `# ${sentence}`)].join('\n');
  const notation = commented.length <= MAX_NOTATION_LENGTH ? commented : text;
  return { notation, widened: options.widens ? checker.widen() : undefined, guesses, notes, message: '' };
};

const isTight = ({ shape, misfit }: ShapeChoice): boolean => shape !== undefined && misfit === undefined;

/** `inputs` are in order of size, and not all are empty. */
const inferFrom = async (inputs: readonly NamedInput[], options: InferenceOptions): Promise<Inference> => {
  const sampled = sampleOf(inputs);
  const sample = sampled.map(linesOf);
  async function* readAll(): AsyncGenerator<Lines> {
    for await (const input of inTurn(inputs, 'reading', options)) {
      yield linesOf(input);
    }
  }
  for (let searches = 1; ; searches++) {
    const binary = sample.find(({ isText }) => !isText);
    if (binary !== undefined) {
      return failure(`${binary.name} is not text in UTF-8, or has control characters, so no notation describes it.`);
    }
    const choice = chooseShape(sample);
    if (!isTight(choice) && !inputs[0]?.skipsBlankLines && sample.some(({ hasBlankLines }) => hasBlankLines)) {
      const dense = inputs.map((input): NamedInput => ({ ...input, skipsBlankLines: true }));
      if (isTight(chooseShape(sample.map((lines) => lines.withoutBlankLines())))) {
        return inferFrom(dense, options);
      }
    }
    if (choice.shape === undefined) {
      return choice.misfit === undefined
        ? failure(`No notation fits the tests: no shape was found for ${sample[0]?.name}. Write the notation yourself.`)
        : misfitFailure(choice.misfit);
    }
    const separators = searches === 1 && !inputs[0]?.separators && findSeparators(choice.shape, sample);
    const split =
      separators &&
      (await inferFrom(
        inputs.map((input) => ({ ...input, separators })),
        options,
      ));
    if (split && split.notation !== undefined) {
      return split;
    }
    const shape = withHiddenKinds(choice.shape, () => [...sample, ...largeOf(inputs, sampled).map(linesOf)]);
    const result = await study(shape, sample, readAll);
    if (result instanceof Findings) {
      return conclude(result, choice, inputs, options);
    }
    if (searches === MAX_SEARCHES) {
      return misfitFailure(describeMisfit(shape, result));
    }
    sample.push(result);
  }
};

export const inferNotation = async (
  inputs: readonly NamedInput[],
  options: InferenceOptions = {},
): Promise<Inference> => {
  const sorted = inputs.toSorted((a, b) => a.size - b.size);
  return sorted.some((input) => linesOf(input).count > 0)
    ? inferFrom(sorted, options)
    : failure('No test has any input, so there is nothing to describe.');
};
