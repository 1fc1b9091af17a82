// Shrinks an input by its notation, so that counts and bounds stay valid as elements are deleted and values lowered.

import { unlessInvalid } from '../../notation/errors.js';
import type { Notation } from '../../notation/notation.js';
import { Random } from '../../notation/random.js';
import { readInput } from '../../notation/read.js';
import { meetingConditions } from '../../notation/reduce/condition-steps.js';
import { deleteAnywhere, deleteFromEnds, deletePairs } from '../../notation/reduce/deletion-steps.js';
import {
  lowerEach,
  lowerEqual,
  lowerPairs,
  lowerTogether,
  simplifyStructures,
} from '../../notation/reduce/lowering-steps.js';
import { adjustParameters, singleParameters } from '../../notation/reduce/parameter-steps.js';
import { perturb, resample } from '../../notation/reduce/random-steps.js';
import { isSimpler, type Measure, Reducer, type Step } from '../../notation/reduce/reducer.js';
import type { Values } from '../../notation/values.js';
import { writeInput } from '../../notation/write.js';
import { hashOf } from '../../support/hash.js';
import { settleAll } from '../../support/promises.js';
import { itemAt } from '../../support/required.js';
import type { FailingInput, Probe } from '../probe.js';
import { findBoundaries } from './boundaries.js';
import { Minimizer, type MinimizerOptions, type Shrinking, type Stage } from './minimizer.js';

export interface NotationShrinkOptions extends MinimizerOptions {
  answer: Probe['answer'];
  /** A fresh random input of about `size`, the same for the same arguments. */
  draw: ((size: number, index: number) => Promise<Buffer | undefined>) | undefined;
}

type Pass = (reducer: Reducer, values: Values) => Iterable<Step>;

/** The most elements in an input for the steps that also move a parameter, which cost many probes. */
const MAX_ELEMENTS_FOR_PARAMETERS = 200n;
/** The most elements in an input for the random steps. */
const MAX_ELEMENTS_FOR_RANDOM = 40n;
/** Draws of up to this size get all their tries. Larger ones get fewer, in proportion. */
const SMALL_SIZE = 8;
/** Draws are asked of the module host in batches, which is cheaper than one by one. */
const DRAWS_AT_ONCE = 24;
/** How far from its simplest value a resampled value may be. */
const RADII = [1n, 2n, 3n, 5n, 9n, 20n];
const TRIES = { light: { drawn: 48, resampled: 4 }, full: { drawn: 1400, resampled: 40 } };
/** Any text would do. It is fixed so that one failure always shrinks to the same input. */
const PERTURB_SEED = 'wander';

const elementCountOf = (measure: Measure): bigint => itemAt(measure, 0);

const stepTo =
  (values: Values | undefined): Step =>
  () =>
    values;

class NotationShrinker {
  readonly minimizer: Minimizer<Values>;
  readonly #reducer: Reducer;
  readonly #options: NotationShrinkOptions;
  /** The hash of the reference's answer, by the hash of the input. */
  readonly #answerHashes = new Map<string, string | undefined>();

  constructor(notation: Notation, failing: FailingInput, options: NotationShrinkOptions) {
    const reducer = new Reducer(notation);
    const representation = {
      write: (values: Values) => this.#write(values),
      measure: (values: Values) => reducer.measure(values),
    };
    this.#reducer = reducer;
    this.#options = options;
    this.minimizer = new Minimizer(representation, readInput(notation, failing.input), failing, options);
  }

  get elementCount(): bigint {
    return elementCountOf(this.minimizer.measure);
  }

  get isSmall(): boolean {
    return this.elementCount <= MAX_ELEMENTS_FOR_RANDOM;
  }

  /** The largest count in the current input, such as an array's length. */
  get largestCount(): number {
    return this.#reducer.findCounts(this.minimizer.state).reduce((most, { count }) => Math.max(most, count), 1);
  }

  #write(values: Values): Buffer | undefined {
    return unlessInvalid(() => writeInput(this.#reducer.notation, values));
  }

  #canMoveParameters(): boolean {
    return (
      this.elementCount <= MAX_ELEMENTS_FOR_PARAMETERS &&
      singleParameters(this.#reducer, this.minimizer.state).length > 0
    );
  }

  async #takeAny(steps: readonly Step[]): Promise<boolean> {
    return (await this.minimizer.takeFirst(steps)) !== undefined;
  }

  async #answerHashOf(values: Values): Promise<string | undefined> {
    const input = this.minimizer.shouldStop ? undefined : this.#write(values);
    if (input === undefined) {
      return undefined;
    }
    const key = hashOf(input);
    if (!this.#answerHashes.has(key)) {
      const answer = await this.#options.answer(input);
      this.#answerHashes.set(key, answer && hashOf(answer));
    }
    return this.#answerHashes.get(key);
  }

  /** What each step of a pass makes of the current input. */
  #resultsOf(pass: Pass): Values[] {
    return [...pass(this.#reducer, this.minimizer.state)]
      .map((step) => step())
      .filter((values) => values !== undefined);
  }

  runPass(pass: Pass): Promise<boolean> {
    return this.minimizer.runPass((values) => pass(this.#reducer, values));
  }

  /** Runs a pass in which each step also moves a parameter, such as a target sum, by as much as the data moved. */
  async runPassWithParameters(pass: Pass, { atAnySize = false } = {}): Promise<boolean> {
    const adjusted = function* (reducer: Reducer, before: Values): Generator<Step> {
      for (const step of pass(reducer, before)) {
        const after = step();
        yield* after === undefined ? [] : adjustParameters(reducer, before, after);
      }
    };
    return (atAnySize || this.#canMoveParameters()) && this.runPass(adjusted);
  }

  /** Runs a pass in which each step that breaks a condition is followed by a repair. */
  runPassWithRepairs(pass: Pass): Promise<boolean> {
    return this.runPass((reducer, values) => meetingConditions(reducer, pass(reducer, values)));
  }

  /** Runs a pass in which each step also sets a parameter to the values at which the reference's answer changes. */
  async runPassAtBoundaries(pass: Pass): Promise<boolean> {
    if (!this.#canMoveParameters()) {
      return false;
    }
    const { minimizer } = this;
    const seen = new Set([minimizer.failing.input.toString()]);
    for (const step of pass(this.#reducer, minimizer.state)) {
      const after = minimizer.shouldStop ? undefined : step();
      const text = after && this.#write(after)?.toString();
      if (after === undefined || text === undefined || seen.has(text)) {
        continue;
      }
      seen.add(text);
      for (const column of singleParameters(this.#reducer, after)) {
        const valuesAt = (offset: bigint): Values | undefined => this.#reducer.withOffsets(after, [[column, [offset]]]);
        const boundaries = await findBoundaries(column, valuesAt, (values) => this.#answerHashOf(values));
        if (await this.#takeAny(boundaries.map((offset) => () => valuesAt(offset)))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Draws new random inputs and tries them simplest first, since small edits can get stuck far from the smallest. */
  async redraw(tries: number, maxSize = Number(MAX_ELEMENTS_FOR_RANDOM)): Promise<boolean> {
    const { draw } = this.#options;
    const size = Math.min(this.largestCount, maxSize);
    const drawCount = tries * Math.min(1, SMALL_SIZE / size);
    const drawn: { values: Values; measure: Measure }[] = [];
    // Half the draws are one element shorter, where a shorter failure is likeliest. A quarter are of the same size,
    // in case one has smaller values, and the rest go through every size.
    const drawAt = async (index: number): Promise<Buffer | undefined> =>
      draw?.(itemAt([size - 1, size, size - 1, 1 + (Math.floor(index / 4) % size)], index % 4), index);
    for (let first = 0; first < drawCount && !this.minimizer.shouldStop; first += DRAWS_AT_ONCE) {
      for (const input of await settleAll(Array.from({ length: DRAWS_AT_ONCE }, (_, index) => drawAt(first + index)))) {
        const values = input && unlessInvalid(() => readInput(this.#reducer.notation, input));
        if (values !== undefined) {
          drawn.push({ values, measure: this.#reducer.measure(values) });
        }
      }
    }
    drawn.sort((a, b) => Number(isSimpler(b.measure, a.measure)) - Number(isSimpler(a.measure, b.measure)));
    return this.#takeAny(drawn.map(({ values }) => stepTo(values)));
  }

  /** Deletes an element and changes others at random, for failures that need large values and so are rarely drawn. */
  async deleteAndPerturb(tries: number): Promise<boolean> {
    if (!this.isSmall) {
      return false;
    }
    const shorter = this.#resultsOf(deleteAnywhere).filter(
      (values) => elementCountOf(this.#reducer.measure(values)) >= this.elementCount - 2n,
    );
    const random = new Random(PERTURB_SEED);
    const perturbed = Array.from({ length: shorter.length > 0 ? tries : 0 }, () =>
      perturb(this.#reducer, this.minimizer.state, random.pick(shorter), random),
    );
    return this.#takeAny(perturbed.map(stepTo));
  }

  /** Replaces the values with tiny random ones: first in the input less an element, then in the input as it is. */
  async resample(tries: number): Promise<boolean> {
    if (!this.isSmall) {
      return false;
    }
    const shapes = [...this.#resultsOf(deleteFromEnds).slice(-1), this.minimizer.state];
    const steps: Step[] = [];
    for (const shape of shapes) {
      for (const radius of RADII) {
        for (let index = 0; index < tries; index++) {
          steps.push(() => resample(this.#reducer, shape, new Random(`${radius}/${index}`), radius));
        }
      }
    }
    return this.#takeAny(steps);
  }
}

/** Runs a costly stage only once for each number of elements: lowering the values gives it nothing new to find. */
const oncePerSize = (shrinker: NotationShrinker, stage: Stage): Stage => {
  let triedAt: bigint | undefined;
  return async () => {
    const { elementCount } = shrinker;
    const helped = elementCount !== triedAt && (await stage());
    triedAt = elementCount;
    return helped;
  };
};

const runAllStages = async (shrinker: NotationShrinker, effort: keyof typeof TRIES): Promise<void> => {
  const { drawn, resampled } = TRIES[effort];
  // Small random inputs come first: they cost far less than probes of a large one, and most bugs show on them too.
  for (const maxSize of [SMALL_SIZE, 3 * SMALL_SIZE, 8 * SMALL_SIZE, 24 * SMALL_SIZE]) {
    if (shrinker.largestCount > maxSize) {
      await shrinker.redraw(maxSize === SMALL_SIZE ? drawn / 2 : drawn, maxSize);
    }
  }
  await shrinker.minimizer.runStages([
    () => shrinker.runPass(deleteFromEnds),
    () => shrinker.runPassWithParameters(deleteFromEnds, { atAnySize: true }),
    () => shrinker.runPassWithRepairs(deleteFromEnds),
    () => shrinker.runPass(lowerTogether),
    () => shrinker.runPass(deleteAnywhere),
    () => shrinker.runPassWithRepairs(deleteAnywhere),
    () => shrinker.runPassWithRepairs(lowerTogether),
    () => shrinker.runPass(simplifyStructures),
    oncePerSize(shrinker, () => shrinker.runPassAtBoundaries(deleteFromEnds)),
    oncePerSize(shrinker, () => shrinker.deleteAndPerturb(drawn / 4)),
    oncePerSize(shrinker, () => shrinker.redraw(drawn)),
    oncePerSize(shrinker, () => shrinker.resample(resampled)),
    () => shrinker.runPass(lowerEach),
    () => shrinker.runPassWithRepairs(lowerEach),
    () => shrinker.runPass(lowerEqual),
    oncePerSize(shrinker, () => shrinker.runPass(deletePairs)),
    () => shrinker.runPassWithParameters(deleteAnywhere),
    () => shrinker.runPassAtBoundaries(deleteAnywhere),
    () => shrinker.runPassAtBoundaries(lowerTogether),
    () => shrinker.runPass(lowerPairs),
    async () => shrinker.isSmall && shrinker.runPassWithParameters(lowerPairs),
    async () => shrinker.isSmall && shrinker.runPassWithParameters(lowerEach),
  ]);
};

export const shrinkByNotation = (
  notation: Notation,
  failing: FailingInput,
  options: NotationShrinkOptions,
): Shrinking<Values> => {
  const shrinker = new NotationShrinker(notation, failing, options);
  const { minimizer } = shrinker;
  const done =
    options.effort === 'ends'
      ? minimizer.runStages([() => shrinker.runPass(deleteFromEnds)])
      : runAllStages(shrinker, options.effort);
  return { minimizer, done };
};
