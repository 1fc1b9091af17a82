// Shrinks an input that a notation describes.

import { unlessInvalid } from '../../notation/errors.js';
import type { Notation } from '../../notation/notation.js';
import { Random } from '../../notation/random.js';
import { readInput } from '../../notation/read.js';
import { deleteAnywhere, deleteFromEnds } from '../../notation/reduce/deletion-steps.js';
import { lowerEach, lowerPairs, lowerTogether } from '../../notation/reduce/lowering-steps.js';
import { adjustParameters, singleParameters } from '../../notation/reduce/parameter-steps.js';
import { perturb, resample } from '../../notation/reduce/random-steps.js';
import { isSimpler, type Measure, Reducer, type Step } from '../../notation/reduce/reducer.js';
import type { Values } from '../../notation/values.js';
import { writeInput } from '../../notation/write.js';
import { hashOf } from '../../support/hash.js';
import { settleAll } from '../../support/promises.js';
import { itemAt } from '../../support/required.js';
import type { FailingInput, Probe } from '../probe.js';
import { Descent, type DescentOptions } from './descent.js';
import { findEdges } from './edges.js';

export interface DescribedOptions extends DescentOptions {
  answer: Probe['answer'];
  /** A fresh random input of about `size`, the same for the same arguments. */
  draw: ((size: number, index: number) => Promise<Buffer | undefined>) | undefined;
  /** `ends`: only cut from the ends. `light`: few random tries, for programs that are slow to start. */
  effort: 'ends' | 'light' | 'full';
}

type Pass = (reducer: Reducer, values: Values) => Iterable<Step>;

/** The dearer steps are for inputs of up to this many elements. */
const MAX_COUPLED = 200n;
const MAX_RESAMPLED = 40n;
const SMALL = 8;
/** Draws are asked of the module host in batches, which is cheaper than one by one. */
const DRAWS_AT_ONCE = 24;
const RADII = [1n, 2n, 3n, 5n, 9n, 20n];
const TRIES = { light: { drawn: 48, resampled: 4 }, full: { drawn: 1400, resampled: 40 } };

class DescribedShrinker {
  readonly descent: Descent<Values>;
  readonly #reducer: Reducer;
  readonly #options: DescribedOptions;
  /** The hash of the answer to each input's hash. */
  readonly #answers = new Map<string, string | undefined>();

  constructor(notation: Notation, failing: FailingInput, options: DescribedOptions) {
    const reducer = new Reducer(notation);
    const space = {
      write: (values: Values) => this.#write(values),
      measure: (values: Values) => reducer.measure(values),
    };
    this.#reducer = reducer;
    this.#options = options;
    this.descent = new Descent(space, readInput(notation, failing.input), failing, options);
  }

  #write(values: Values): Buffer | undefined {
    return unlessInvalid(() => writeInput(this.#reducer.notation, values));
  }

  get longest(): number {
    return this.#reducer.findCounts(this.descent.state).reduce((most, { count }) => Math.max(most, count), 1);
  }

  #isCoupled(): boolean {
    return this.descent.measure[0]! <= MAX_COUPLED && singleParameters(this.#reducer, this.descent.state).length > 0;
  }

  sweep(pass: Pass): Promise<boolean> {
    return this.descent.sweep((values) => pass(this.#reducer, values));
  }

  /** A pass again, with the free fields following the data's sums. */
  async sweepFollowing(pass: Pass, atAnySize = false): Promise<boolean> {
    const following = function* (reducer: Reducer, before: Values): Generator<Step> {
      for (const step of pass(reducer, before)) {
        const after = step();
        yield* after === undefined ? [] : adjustParameters(reducer, before, after);
      }
    };
    return (atAnySize || this.#isCoupled()) && this.sweep(following);
  }

  /** A pass again, with a free field put on each edge of the answer. */
  async sweepAiming(pass: Pass): Promise<boolean> {
    const { descent } = this;
    const answerOf = async (values: Values): Promise<string | undefined> => {
      const input = descent.isOver ? undefined : this.#write(values);
      const key = input && hashOf(input);
      if (key !== undefined && !this.#answers.has(key)) {
        const answer = await this.#options.answer(input!);
        this.#answers.set(key, answer && hashOf(answer));
      }
      return key && this.#answers.get(key);
    };
    const seen = new Set<string | undefined>([undefined, descent.failing.input.toString()]);
    for (const step of this.#isCoupled() ? pass(this.#reducer, descent.state) : []) {
      const after = descent.isOver ? undefined : step();
      const text = after && this.#write(after)?.toString();
      for (const column of seen.has(text) ? [] : singleParameters(this.#reducer, after!)) {
        const at = (offset: bigint): Values | undefined => this.#reducer.withOffsets(after!, [[column, [offset]]]);
        const edges = await findEdges(column, at, answerOf);
        if ((await descent.takeFirst(edges.map((offset) => () => at(offset)))) !== undefined) {
          return true;
        }
      }
      seen.add(text);
    }
    return false;
  }

  /** No small step leads from every failure to the smallest, so inputs are also drawn afresh and tried simplest first. */
  async redraw(tries: number, most = Number(MAX_RESAMPLED)): Promise<boolean> {
    const { draw } = this.#options;
    const top = Math.min(this.longest, most);
    const drawn: { values: Values; measure: Measure }[] = [];
    // One element fewer is where a shorter failure is likeliest; the same size may have one with smaller values.
    const drawAt = async (index: number): Promise<Buffer | undefined> =>
      draw?.(itemAt([top - 1, top, top - 1, 1 + (Math.floor(index / 4) % top)], index % 4), index);
    for (let first = 0; first < tries * Math.min(1, SMALL / top) && !this.descent.isOver; first += DRAWS_AT_ONCE) {
      for (const input of await settleAll(Array.from({ length: DRAWS_AT_ONCE }, (_, index) => drawAt(first + index)))) {
        const values = input && unlessInvalid(() => readInput(this.#reducer.notation, input));
        if (values !== undefined) {
          drawn.push({ values, measure: this.#reducer.measure(values) });
        }
      }
    }
    drawn.sort((a, b) => Number(isSimpler(b.measure, a.measure)) - Number(isSimpler(a.measure, b.measure)));
    return (
      (await this.descent.takeFirst(
        drawn.map(
          ({ values }) =>
            () =>
              values,
        ),
      )) !== undefined
    );
  }

  /** Loses an element and makes up for it at random, for failures that need large values and so are rarely drawn. */
  async wander(tries: number): Promise<boolean> {
    const { state, measure } = this.descent;
    const cuts = measure[0]! > MAX_RESAMPLED ? [] : [...deleteAnywhere(this.#reducer, state)].map((step) => step());
    const shorter = cuts
      .filter((cut) => cut !== undefined)
      .filter((cut) => this.#reducer.measure(cut)[0]! >= measure[0]! - 2n);
    const random = new Random('wander');
    const steps = Array.from({ length: shorter.length > 0 ? tries : 0 }, () =>
      perturb(this.#reducer, state, random.pick(shorter), random),
    );
    return (await this.descent.takeFirst(steps.map((values) => () => values))) !== undefined;
  }

  /** Draws tiny values, in this shape and in one with an element fewer. */
  async resample(tries: number): Promise<boolean> {
    const { state, measure } = this.descent;
    const shorter =
      measure[0]! > MAX_RESAMPLED
        ? []
        : [...deleteFromEnds(this.#reducer, state)].map((step) => step()).filter((cut) => cut !== undefined);
    const shapes = measure[0]! > MAX_RESAMPLED ? [] : [...shorter.slice(-1), state];
    const steps = shapes.flatMap((shape) =>
      RADII.flatMap((radius) =>
        Array.from(
          { length: tries },
          (_, index): Step =>
            () =>
              resample(this.#reducer, shape, new Random(`${radius}/${index}`), radius),
        ),
      ),
    );
    return (await this.descent.takeFirst(steps)) !== undefined;
  }
}

/** Returns the descent beside its work, so that the caller has the best so far if the work is cut short. */
export const shrinkDescribed = (
  notation: Notation,
  failing: FailingInput,
  options: DescribedOptions,
): [Descent<Values>, Promise<void>] => {
  const shrinker = new DescribedShrinker(notation, failing, options);
  const { effort } = options;
  if (effort === 'ends') {
    return [shrinker.descent, shrinker.descent.exhaust([() => shrinker.sweep(deleteFromEnds)])];
  }
  const { drawn, resampled } = TRIES[effort];
  const isSmall = (): boolean => shrinker.descent.measure[0]! <= MAX_RESAMPLED;
  // Smaller values give these no new chances.
  const oncePerShape = (stage: () => Promise<boolean>): (() => Promise<boolean>) => {
    let stuckAt: bigint | undefined;
    return async () => {
      const [elements] = shrinker.descent.measure;
      const helped = elements !== stuckAt && (await stage());
      stuckAt = elements;
      return helped;
    };
  };
  // A small draw costs far less than one probe of a large input, and most bugs have a small witness too.
  const leaps = [SMALL, 3 * SMALL, 8 * SMALL, 24 * SMALL].map(
    (most) => async () => shrinker.longest > most && shrinker.redraw(most === SMALL ? drawn / 2 : drawn, most),
  );
  const stages = [
    () => shrinker.sweep(deleteFromEnds),
    () => shrinker.sweepFollowing(deleteFromEnds, true),
    () => shrinker.sweep(lowerTogether),
    () => shrinker.sweep(deleteAnywhere),
    oncePerShape(() => shrinker.sweepAiming(deleteFromEnds)),
    oncePerShape(() => shrinker.wander(drawn / 4)),
    oncePerShape(() => shrinker.redraw(drawn)),
    oncePerShape(() => shrinker.resample(resampled)),
    () => shrinker.sweep(lowerEach),
    () => shrinker.sweepFollowing(deleteAnywhere),
    () => shrinker.sweepAiming(deleteAnywhere),
    () => shrinker.sweepAiming(lowerTogether),
    () => shrinker.sweep(lowerPairs),
    async () => isSmall() && shrinker.sweepFollowing(lowerPairs),
    async () => isSmall() && shrinker.sweepFollowing(lowerEach),
  ];
  const work = async (): Promise<void> => {
    for (const leap of leaps) {
      await leap();
    }
    await shrinker.descent.exhaust(stages);
  };
  return [shrinker.descent, work()];
};
