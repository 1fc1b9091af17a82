// Searches for small inputs that run code of the reference which no test runs. Such code handles a special case, and a
// solution that forgets the case would pass. Inputs that reach something new are mutated further.
import { Random } from '../../notation/random.js';
import type { Tracer } from '../../programs/coverage/trace.js';
import { hashOf } from '../../support/hash.js';
import { settleAll } from '../../support/promises.js';
import { KIB } from '../../support/units.js';
import { isInteger, joinLines, splitLines, withToken } from '../mutate/lines.js';
import { mutate } from '../mutate/mutations.js';
import type { Oracle } from '../oracle.js';
import type { SolvedInput } from '../probe.js';
import { CoverageMap, type TracedInput } from './coverage-map.js';

/** Instrumented code is too slow for larger inputs. */
export const MAX_TRACED_BYTES: number = 64 * KIB;

/** A family's input of a larger size would seldom fit. */
const MAX_TRACED_SIZE = 2000;

/** So many inputs are chosen at once, whatever the number of jobs, so that the seed alone decides them. */
const BATCH = 16;

export interface CoverageOptions {
  /** The inputs of the problem's tests, each of at most MAX_TRACED_BYTES. */
  tests: readonly Buffer[];
  /** How many inputs to draw, valid or not. */
  draws: number;
  /** Ends the search early. What it has found is kept. */
  signal: AbortSignal;
  onDraws?(draws: number): void;
}

export interface CoverageResult {
  map: CoverageMap;
  /** How many different valid inputs were measured. */
  trials: number;
  /** Every test was measured, and every draw made. */
  isComplete: boolean;
}

/** Adds or subtracts the distance at one integer. That closes it if a side of the comparison is a sum with that integer. */
const shiftBy = (input: Buffer, distance: bigint, random: Random): Buffer => {
  const lines = splitLines(input);
  const places = lines.flatMap((line, row) =>
    line.flatMap((token, column) => (isInteger(token) ? { row, column, token } : [])),
  );
  if (places.length === 0) {
    return input;
  }
  const { row, column, token } = random.pick(places);
  const step = random.pick([distance, distance, distance + 1n, random.bigint(1n, distance)]);
  return joinLines(withToken(lines, row, column, `${BigInt(token) + random.pick([step, -step])}`));
};

/** Returns a function that gives a mutation of a kept input. */
const mutatorOf = ({ kept, rarest, nearMisses }: CoverageMap): ((random: Random) => Buffer) => {
  const anyKept = (random: Random): Buffer => random.pick(random.chance(0.6) ? rarest : kept).solved.input;
  return (random) => {
    const miss = nearMisses.length > 0 && random.chance(0.5) ? random.pick(nearMisses) : undefined;
    if (miss !== undefined && random.chance(0.7)) {
      return shiftBy(miss.input, miss.distance, random);
    }
    return joinLines(mutate(splitLines(miss?.input ?? anyKept(random)), random, splitLines(anyKept(random))));
  };
};

export const searchCoverage = async (
  oracle: Oracle,
  tracer: Tracer,
  { tests, draws, signal, onDraws }: CoverageOptions,
): Promise<CoverageResult> => {
  const result = { map: new CoverageMap(), trials: 0, isComplete: false };
  const { map } = result;
  const seen = new Set(tests.map((input) => hashOf(input)));
  /** Whether the input is new and small enough to measure. It is not new again. */
  const admit = (input: Buffer): boolean => {
    const key = hashOf(input);
    const isNew = !seen.has(key);
    seen.add(key);
    return isNew && input.length <= MAX_TRACED_BYTES;
  };

  const traceAll = async (inputs: readonly (SolvedInput | undefined)[]): Promise<TracedInput[]> => {
    const traces = await settleAll(inputs.map(async (solved) => solved && tracer(solved.input, signal)));
    return traces.flatMap((trace, index) => (trace && inputs[index] ? { solved: inputs[index], trace } : []));
  };

  let nextTrial = 0;
  const drawTrial = async (): Promise<SolvedInput | undefined> => {
    const trialInput = oracle.inputAt(nextTrial);
    const isSmall = trialInput.size === undefined ? !trialInput.isLarge : trialInput.size <= MAX_TRACED_SIZE;
    const index = nextTrial++;
    return isSmall ? oracle.trial(index, trialInput, signal) : undefined;
  };

  const drawBatch = async (first: number): Promise<SolvedInput[]> => {
    const mutator = oracle.checksAnyInput && map.kept.length > 0 ? mutatorOf(map) : undefined;
    const mutations = Array.from({ length: BATCH }, (_, offset) =>
      offset % 3 === 0 ? undefined : mutator?.(new Random(`${oracle.seed}/coverage/${first + offset}`)),
    );
    const solved = await settleAll(
      mutations.map(async (input) => {
        if (input === undefined) {
          return drawTrial();
        }
        return seen.has(hashOf(input)) ? undefined : oracle.unlessUnusable(oracle.solve(input));
      }),
    );
    return solved.flatMap((one) => (one?.answer !== undefined && admit(one.input) ? one : []));
  };

  try {
    for (const test of await traceAll(tests.map((input) => ({ input, answer: undefined })))) {
      map.addTest(test);
    }
    for (let drawn = 0; drawn < draws; drawn += BATCH) {
      signal.throwIfAborted();
      onDraws?.(drawn);
      for (const traced of await traceAll(await drawBatch(drawn))) {
        map.add(traced);
        result.trials++;
      }
    }
    result.isComplete = true;
  } catch (error) {
    if (!signal.aborted) {
      throw error;
    }
  }
  return result;
};
