// A problem's side of a search: valid inputs with their answers. It knows nothing of the programs under test.

import { readTestFile } from '../formats/stored-tests.js';
import type { Runtime } from '../languages/runtime.js';
import type { ProblemSpec } from '../model/problem.js';
import { DEFAULT_SEED } from '../model/test-plan.js';
import { InputError } from '../notation/errors.js';
import type { Notation } from '../notation/notation.js';
import { Random } from '../notation/random.js';
import type { SolverRole } from '../programs/host/protocol.js';
import { openPrograms, type ProblemPrograms } from '../programs/problem-programs.js';
import { cleanData } from '../support/decode.js';
import { AssizeError, unlessProblemFault } from '../support/errors.js';
import { hashOf } from '../support/hash.js';
import { settleAll } from '../support/promises.js';
import { required } from '../support/required.js';
import { MIB } from '../support/units.js';
import { hideProblem } from '../testset/hide.js';
import { type AnswerSource, openAnswerSource } from './answers.js';
import { openUserGenerator } from './generator-inputs.js';
import { sizeOfInput } from './input-size.js';
import type { SolvedInput } from './probe.js';
import { ReferenceLimits, SLOW_REFERENCE_MS } from './reference-limits.js';
import { needsInterpreter } from './target.js';
import type { TrialInput } from './trial-input.js';
import { openProblemInputs, type ProblemInputs } from './trial-inputs.js';
import { EARLY_TRIALS, SMALL_TRIALS, SMALL_TRIALS_IF_SLOW } from './trial-plan.js';

export interface OracleOptions {
  seed?: string | undefined;
  /** A program that prints an input, given a seed. It replaces the problem as the source of trials. */
  generator?: string | undefined;
  /** Which of the problem's solvers gives the answers. By default, the reference. */
  solver?: SolverRole | undefined;
  /** The solver may be a brute force, so stay within what it can answer. Otherwise a slow one is at fault. */
  mayBeSlow?: boolean | undefined;
  /** The largest size to ask a family for. */
  maxSize?: number | undefined;
  /** Skip a trial where the problem's generator fails or makes invalid input, in place of throwing. */
  skipsGeneratorFaults?: boolean | undefined;
  /** How much of the first trials to keep for the next search. */
  memoryBytes?: number | undefined;
}

export interface Trial extends SolvedInput {
  /** The input's hash. */
  key: string;
  family: string;
  /** What a family was asked for, or how many items the user's generator printed. Undefined for other inputs. */
  size: number | undefined;
}

/** Past this many trials, repeats are no longer looked for. */
export const MAX_KEYS = 1_000_000;

/** About what a kept trial takes besides its input and answer. */
const TRIAL_OVERHEAD_BYTES = 400;

interface OracleParts {
  programs: ProblemPrograms;
  answers: AnswerSource;
  /** Undefined without a notation. */
  problemInputs: ProblemInputs | undefined;
  trialInputs: Pick<ProblemInputs, 'at'>;
  smallTrials: number;
}

export class Oracle {
  readonly problem: ProblemSpec;
  readonly notation: Notation | undefined;
  /** The user's generator program, if trials come from one. */
  readonly generator: string | undefined;
  /** This many trials come first and are all small. */
  readonly smallTrials: number;
  /** Each answer starts an interpreter. */
  readonly startsSlowly: boolean;
  /** Undefined unless the solver may be slow. */
  readonly referenceLimits: ReferenceLimits | undefined;
  readonly draw: ProblemInputs['draw'] | undefined;
  /** The trials that were skipped as invalid, and the rule that the first of them broke. */
  readonly invalid: { count: number; reason: string | undefined } = { count: 0, reason: undefined };
  readonly #parts: OracleParts;
  readonly #options: OracleOptions;
  readonly #signal: AbortSignal | undefined;
  /** By an input's hash, the first trial that had it. */
  readonly #firstIndexes = new Map<string, number>();
  readonly #kept = new Map<number, Trial | undefined>();
  #keptBytes = 0;

  constructor(parts: OracleParts, options: OracleOptions) {
    const { programs, answers, problemInputs } = parts;
    const { language } = answers.solver;
    this.#parts = parts;
    this.#options = options;
    this.#signal = programs.runtime.signal;
    this.problem = programs.problem;
    this.notation = programs.notation;
    this.generator = options.generator;
    this.smallTrials = parts.smallTrials;
    this.startsSlowly = language !== undefined && needsInterpreter(language);
    this.draw = problemInputs?.draw;
    const limitsOptions = {
      calibration: problemInputs?.calibration,
      blamesReference: options.solver !== 'brute',
      signal: this.#signal,
    };
    this.referenceLimits = options.mayBeSlow ? new ReferenceLimits(answers.solver, limitsOptions) : undefined;
  }

  /** Trial number `index`, to be made by `trial`. */
  inputAt(index: number): TrialInput {
    return this.#parts.trialInputs.at(index);
  }

  /** Undefined where a draw gave no valid input, or repeats an earlier trial. */
  async trial(index: number, trialInput: TrialInput, signal: AbortSignal | undefined): Promise<Trial | undefined> {
    if (this.#kept.has(index)) {
      return this.#kept.get(index);
    }
    const trial = await this.#makeTrial(index, trialInput, signal);
    if (this.#keptBytes < (this.#options.memoryBytes ?? 128 * MIB)) {
      this.#kept.set(index, trial);
      this.#keptBytes += TRIAL_OVERHEAD_BYTES + (trial?.input.length ?? 0) + (trial?.answer?.length ?? 0);
    }
    return trial;
  }

  /** Undefined if the input is invalid. */
  async solve(input: Buffer): Promise<SolvedInput | undefined> {
    const answer = await this.#answer(input, 0, this.#signal);
    return answer instanceof InputError ? undefined : { input, answer };
  }

  /** `chance` is for ReferenceLimits. */
  async #answer(
    input: Buffer,
    chance: number,
    signal: AbortSignal | undefined,
  ): Promise<Buffer | InputError | undefined> {
    const { validate, solver } = this.#parts.answers;
    try {
      await validate?.(input);
      return this.referenceLimits === undefined
        ? (await solver.solve(input, signal)).answer
        : await this.referenceLimits.answer(input, chance);
    } catch (error) {
      if (error instanceof InputError) {
        return error;
      }
      throw error;
    }
  }

  #isRepeat(key: string, index: number): boolean {
    if ((this.#firstIndexes.get(key) ?? index) < index) {
      return true;
    }
    if (this.#firstIndexes.size < MAX_KEYS) {
      this.#firstIndexes.set(key, index);
    }
    return false;
  }

  async #makeTrial(index: number, trialInput: TrialInput, signal: AbortSignal | undefined): Promise<Trial | undefined> {
    const { skipsGeneratorFaults } = this.#options;
    const { family, answerPath, blame } = trialInput;
    const making = trialInput.make(signal);
    const input = await (skipsGeneratorFaults ? unlessProblemFault(making) : making);
    if (input === undefined) {
      return undefined;
    }
    const key = hashOf(input);
    if (this.#isRepeat(key, index)) {
      return undefined;
    }
    const chance = index < EARLY_TRIALS || this.referenceLimits === undefined ? 0 : new Random(key).fraction();
    const answer = await this.#answer(input, chance, signal);
    if (answer instanceof InputError) {
      if (blame !== undefined && !skipsGeneratorFaults) {
        throw blame(input, answer);
      }
      this.invalid.count++;
      this.invalid.reason ??= answer.message.replace(/\.$/, '');
      return undefined;
    }
    const usesStoredAnswer = answer === undefined && answerPath !== undefined && this.#options.solver !== 'brute';
    return {
      input,
      answer: usesStoredAnswer ? cleanData(readTestFile(answerPath)) : answer,
      key,
      family,
      size: this.generator === undefined ? trialInput.size : sizeOfInput(input).weight,
    };
  }
}

export const openOracle = async (
  runtime: Runtime,
  problem: ProblemSpec,
  options: OracleOptions = {},
): Promise<Oracle> => {
  const {
    seed = DEFAULT_SEED,
    generator,
    solver = 'reference',
    mayBeSlow = false,
    maxSize = Number.POSITIVE_INFINITY,
  } = options;
  if (problem[solver] === undefined) {
    throw new AssizeError(
      'usage',
      'Nothing gives the right answers. Name a solution that is right, however slow, with --reference FILE.',
    );
  }
  if (problem.notation === undefined && generator === undefined) {
    throw new AssizeError(
      'usage',
      "Nothing describes the input. Give its notation, as in --input 'n:1..100; a[n]:0..1e9', or a program that prints one with --generator FILE.",
    );
  }
  hideProblem(runtime, problem);
  const programs = await openPrograms(runtime, problem, mayBeSlow);
  // The user's generator cannot be asked for smaller inputs, so a slow solver then gets the whole time limit.
  const slowMs = generator === undefined ? SLOW_REFERENCE_MS : Math.max(SLOW_REFERENCE_MS, problem.limits.timeMs);
  const openingAnswers = openAnswerSource(programs, solver, mayBeSlow ? slowMs : undefined);
  const openingGenerator = generator === undefined ? undefined : openUserGenerator(programs, generator, seed);
  await settleAll<unknown>([openingAnswers, Promise.resolve(openingGenerator)]);
  const answers = await openingAnswers;

  const { language } = answers.solver;
  const smallTrials =
    mayBeSlow && language !== undefined && needsInterpreter(language) ? SMALL_TRIALS_IF_SLOW : SMALL_TRIALS;
  const problemInputs = programs.notation && (await openProblemInputs(programs, { seed, smallTrials, maxSize }));
  const trialInputs = required((await openingGenerator) ?? problemInputs, 'a source of inputs');
  return new Oracle({ programs, answers, problemInputs, trialInputs, smallTrials }, options);
};
