// Shrinks an input that a notation describes.
import { unlessInvalid } from '../../input/errors.js';
import type { Notation } from '../../input/notation.js';
import { Random } from '../../input/random.js';
import { readInput } from '../../input/read.js';
import { followData, resample, targetsOf } from '../../input/reduce/coupling.js';
import { cutAnywhere, cutEnds } from '../../input/reduce/deletions.js';
import { lowerEach, lowerPairs, lowerTogether } from '../../input/reduce/lowerings.js';
import { Reducer } from '../../input/reduce/reducer.js';
import type { Step } from '../../input/reduce/walk.js';
import type { Values } from '../../input/values.js';
import { writeInput } from '../../input/write.js';
import type { Failing, Probe } from '../probe.js';
import { Descent, type DescentOptions } from './descent.js';
import { findEdges } from './edges.js';

export interface DescribedOptions extends DescentOptions {
  answer: Probe['answer'];
  /** A fresh random input of about `size`, the same for the same arguments. */
  draw: ((size: number, index: number) => Buffer | undefined) | undefined;
  /** `ends`: only cut from the ends. `light`: few random tries, for programs that are slow to start. */
  effort: 'ends' | 'light' | 'full';
}

type Pass = (reducer: Reducer, values: Values) => Iterable<Step>;

/** The dearer steps are for inputs of up to this many elements. */
const MAX_COUPLED = 200n;
const MAX_RESAMPLED = 40n;
const MAX_REDRAWN = 100;
const RADII = [1n, 2n, 3n, 5n, 9n];
const TRIES = { light: { drawn: 40, resampled: 8 }, full: { drawn: 3000, resampled: 120 } };

class DescribedShrinker {
  readonly descent: Descent<Values>;
  readonly #reducer: Reducer;
  readonly #options: DescribedOptions;

  constructor(notation: Notation, failing: Failing, options: DescribedOptions) {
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

  #isCoupled(): boolean {
    return this.descent.measure[0]! <= MAX_COUPLED && targetsOf(this.#reducer, this.descent.state).length > 0;
  }

  sweep(pass: Pass): Promise<boolean> {
    return this.descent.sweep((values) => pass(this.#reducer, values));
  }

  /** A pass again, with the free fields following the data's sums. */
  async sweepFollowing(pass: Pass): Promise<boolean> {
    const following = function* (reducer: Reducer, before: Values): Generator<Step> {
      for (const step of pass(reducer, before)) {
        const after = step();
        yield* after === undefined ? [] : followData(reducer, before, after);
      }
    };
    return this.#isCoupled() && this.sweep(following);
  }

  /** A pass again, with a free field put on each edge of the answer. */
  async sweepAiming(pass: Pass): Promise<boolean> {
    const { descent } = this;
    const answerOf = async (values: Values): Promise<string | undefined> => {
      const input = descent.isOver ? undefined : this.#write(values);
      return input && (await this.#options.answer(input))?.toString('latin1');
    };
    const seen = new Set<string | undefined>([undefined, descent.failing.input.toString()]);
    for (const step of this.#isCoupled() ? pass(this.#reducer, descent.state) : []) {
      const after = descent.isOver ? undefined : step();
      const text = after && this.#write(after)?.toString();
      for (const column of seen.has(text) ? [] : targetsOf(this.#reducer, after!)) {
        const at = (offset: bigint): Values | undefined => this.#reducer.put(after!, [[column, [offset]]]);
        const edges = await findEdges(column, at, answerOf);
        if ((await descent.takeFirst(edges.map((offset) => () => at(offset)))) !== undefined) {
          return true;
        }
      }
      seen.add(text);
    }
    return false;
  }

  /** No small step leads from every failure to the smallest one, so shorter inputs are also drawn afresh. */
  async redraw(tries: number): Promise<boolean> {
    const { draw } = this.#options;
    const largest = this.#reducer.dimensions(this.descent.state).reduce((most, { count }) => Math.max(most, count), 0);
    const sizes = largest > MAX_REDRAWN ? 8 : largest - 1;
    const steps = Array.from(
      { length: draw === undefined || sizes < 1 ? 0 : tries },
      (_, index): Step =>
        () => {
          // Half of the tries go to one element fewer, which is where a smaller failure is likeliest.
          const input = draw!(index % 2 === 0 ? sizes : 1 + ((index >> 1) % sizes), index);
          return input && unlessInvalid(() => readInput(this.#reducer.notation, input));
        },
    );
    return (await this.descent.takeFirst(steps)) !== undefined;
  }

  /** The same for tiny values, in this shape and in one with an element fewer. */
  async resample(tries: number): Promise<boolean> {
    const { state, measure } = this.descent;
    const shorter =
      measure[0]! > MAX_RESAMPLED
        ? []
        : [...cutEnds(this.#reducer, state)].map((step) => step()).filter((cut) => cut !== undefined);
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
  failing: Failing,
  options: DescribedOptions,
): [Descent<Values>, Promise<void>] => {
  const shrinker = new DescribedShrinker(notation, failing, options);
  const { effort } = options;
  if (effort === 'ends') {
    return [shrinker.descent, shrinker.descent.exhaust([() => shrinker.sweep(cutEnds)])];
  }
  const { drawn, resampled } = TRIES[effort];
  const isSmall = (): boolean => shrinker.descent.measure[0]! <= MAX_RESAMPLED;
  const stages = [
    () => shrinker.sweep(cutEnds),
    () => shrinker.sweep(lowerTogether),
    () => shrinker.sweep(cutAnywhere),
    () => shrinker.sweepFollowing(cutEnds),
    () => shrinker.sweepAiming(cutEnds),
    () => shrinker.resample(resampled),
    () => shrinker.redraw(drawn),
    () => shrinker.sweep(lowerEach),
    () => shrinker.sweepFollowing(cutAnywhere),
    () => shrinker.sweepAiming(cutAnywhere),
    () => shrinker.sweepAiming(lowerTogether),
    () => shrinker.sweep(lowerPairs),
    async () => isSmall() && shrinker.sweepFollowing(lowerEach),
  ];
  return [shrinker.descent, shrinker.descent.exhaust(stages)];
};
