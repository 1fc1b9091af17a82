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
import { type InputSource, statedSource } from './input-source.js';
import type { FindDissent } from './package/accepted.js';
import type { SolvedInput } from './probe.js';
import { ReferenceLimits, SLOW_REFERENCE_MS } from './reference-limits.js';
import { needsInterpreter } from './target.js';
import type { TrialInput } from './trial-input.js';
import { openProblemInputs, type ProblemInputOptions, type ProblemInputs } from './trial-inputs.js';
import { EARLY_TRIALS, SMALL_TRIALS, SMALL_TRIALS_IF_SLOW } from './trial-plan.js';

export interface OracleOptions extends Pick<ProblemInputOptions, 'isSecret'> {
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

export interface OracleParts {
  programs: ProblemPrograms;
  answers: AnswerSource;
  /** Undefined without a notation. */
  problemInputs: ProblemInputs | undefined;
  /** Undefined with neither a notation nor a generator. */
  trialInputs: Pick<ProblemInputs, 'at'> | undefined;
  smallTrials: number;
  source: InputSource;
  /** Each validation starts an interpreter. */
  validatesSlowly?: boolean;
  /** A package's tests all come before this trial. */
  testsEnd?: number;
  findDissent?: FindDissent | undefined;
}

/** Inputs that were skipped, and why the first of them was. */
export interface Skipped {
  count: number;
  reason: string | undefined;
}

const countSkipped = (skipped: Skipped, { message }: Error): void => {
  skipped.count++;
  skipped.reason ??= message.split('\n', 1).join('').replace(/\.$/, '');
};

export class Oracle {
  readonly problem: ProblemSpec;
  /** It may be inferred. */
  readonly notation: Notation | undefined;
  readonly source: InputSource;
  /** New inputs are made from the problem's tests, so one that the problem's own code fails on is only skipped. */
  readonly isGuessed: boolean;
  /** `solve` can tell whether an input from anywhere is valid. */
  readonly checksAnyInput: boolean;
  readonly seed: string;
  readonly testsEnd: number;
  /** Undefined unless the problem is a package with accepted solutions. */
  readonly findDissent: FindDissent | undefined;
  /** The user's generator program, if trials come from one. */
  readonly generator: string | undefined;
  /** This many trials come first and are all small. */
  readonly smallTrials: number;
  /** Each answer or validation starts an interpreter. */
  readonly startsSlowly: boolean;
  /** Undefined unless the solver may be slow. */
  readonly referenceLimits: ReferenceLimits | undefined;
  readonly draw: ProblemInputs['draw'] | undefined;
  readonly vary: ProblemInputs['vary'] | undefined;
  /** The trials that were invalid. */
  readonly invalid: Skipped = { count: 0, reason: undefined };
  /** The guessed inputs that the reference, a validator or the checker failed on. */
  readonly unusable: Skipped = { count: 0, reason: undefined };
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
    this.source = parts.source;
    this.isGuessed = parts.source.inferred !== null;
    this.checksAnyInput = !['generator', 'nothing'].includes(parts.source.checkedBy);
    this.seed = options.seed ?? DEFAULT_SEED;
    this.testsEnd = parts.testsEnd ?? 0;
    this.findDissent = parts.findDissent;
    this.startsSlowly = parts.validatesSlowly === true || (language !== undefined && needsInterpreter(language));
    this.draw = problemInputs?.draw;
    this.vary = problemInputs?.vary;
    const limitsOptions = {
      calibration: problemInputs?.calibration,
      blamesReference: options.solver !== 'brute',
      mayBeInvalid: this.isGuessed,
      signal: this.#signal,
    };
    this.referenceLimits = options.mayBeSlow ? new ReferenceLimits(answers.solver, limitsOptions) : undefined;
  }

  /** Trial number `index`, to be made by `trial`. */
  inputAt(index: number): TrialInput {
    return required(this.#parts.trialInputs, 'a source of inputs').at(index);
  }

  /** Undefined where a draw gave no valid input, or repeats an earlier trial. */
  async trial(index: number, trialInput: TrialInput, signal: AbortSignal | undefined): Promise<Trial | undefined> {
    if (this.#kept.has(index)) {
      return this.#kept.get(index);
    }
    const trial = await this.unlessUnusable(this.#makeTrial(index, trialInput, signal));
    if (this.#keptBytes < (this.#options.memoryBytes ?? 128 * MIB)) {
      this.#kept.set(index, trial);
      this.#keptBytes += TRIAL_OVERHEAD_BYTES + (trial?.input.length ?? 0) + (trial?.answer?.length ?? 0);
    }
    return trial;
  }

  /** Undefined if the input is invalid. */
  async solve(input: Buffer): Promise<SolvedInput | undefined> {
    const solved = await this.#solve(input, 0, this.#signal);
    return solved instanceof InputError ? undefined : solved;
  }

  /** Undefined if the problem's own code fails in `work`, and a guessed input may be the cause. */
  async unlessUnusable<Result>(work: Promise<Result>): Promise<Result | undefined> {
    try {
      return await work;
    } catch (error) {
      if (!this.isGuessed || !(error instanceof AssizeError) || error.fault !== 'problem') {
        throw error;
      }
      countSkipped(this.unusable, error);
      return undefined;
    }
  }

  /** `chance` is for ReferenceLimits. */
  async #solve(input: Buffer, chance: number, signal: AbortSignal | undefined): Promise<SolvedInput | InputError> {
    const { validate, solver } = this.#parts.answers;
    try {
      const like = await validate?.(input);
      const answer =
        this.referenceLimits === undefined
          ? (await solver.solve(input, signal)).answer
          : await this.referenceLimits.answer(input, chance);
      if (answer === undefined && this.source.checkedBy === 'guess') {
        // Nothing at all would then speak for the input.
        throw new AssizeError('problem', 'The reference is too slow.');
      }
      return { input, answer, like };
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
    const { family, answerPath, test, blame } = trialInput;
    const making = trialInput.make(signal);
    const input = await (skipsGeneratorFaults ? unlessProblemFault(making) : making);
    if (input === undefined) {
      return undefined;
    }
    const key = hashOf(input);
    if (this.#isRepeat(key, index)) {
      return undefined;
    }
    if (test !== undefined) {
      return { input, answer: readTestFile(test.answerPath), like: test, isTest: true, key, family, size: undefined };
    }
    const chance = index < EARLY_TRIALS || this.referenceLimits === undefined ? 0 : new Random(key).fraction();
    const solved = await this.#solve(input, chance, signal);
    if (solved instanceof InputError) {
      if (blame !== undefined && !skipsGeneratorFaults) {
        throw blame(input, solved);
      }
      countSkipped(this.invalid, solved);
      return undefined;
    }
    const { answer } = solved;
    const usesStoredAnswer = answer === undefined && answerPath !== undefined && this.#options.solver !== 'brute';
    return {
      ...solved,
      answer: usesStoredAnswer ? cleanData(readTestFile(answerPath)) : answer,
      key,
      family,
      size: this.generator === undefined ? trialInput.size : sizeOfInput(input).weight,
    };
  }
}

export const NO_REFERENCE =
  'Nothing gives the right answers. Name a solution that is right, however slow, with --reference FILE.';

export const openOracleParts = async (
  runtime: Runtime,
  problem: ProblemSpec,
  options: OracleOptions,
): Promise<OracleParts> => {
  const {
    seed = DEFAULT_SEED,
    generator,
    solver = 'reference',
    mayBeSlow = false,
    maxSize = Number.POSITIVE_INFINITY,
    isSecret,
  } = options;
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
  const problemInputs =
    programs.notation && (await openProblemInputs(programs, { seed, smallTrials, maxSize, isSecret }));
  const trialInputs = (await openingGenerator) ?? problemInputs;
  return { programs, answers, problemInputs, trialInputs, smallTrials, source: statedSource(problem) };
};

/** For a problem that has a notation, or with a generator. package/oracle.ts opens the oracle of any other. */
export const openOracle = async (
  runtime: Runtime,
  problem: ProblemSpec,
  options: OracleOptions = {},
): Promise<Oracle> => {
  if (problem[options.solver ?? 'reference'] === undefined) {
    throw new AssizeError('usage', NO_REFERENCE);
  }
  if (problem.notation === undefined && options.generator === undefined) {
    throw new AssizeError(
      'usage',
      "Nothing describes the input. Give its notation, as in --input 'n:1..100; a[n]:0..1e9', or a program that prints one with --generator FILE.",
    );
  }
  return new Oracle(await openOracleParts(runtime, problem, options), options);
};
