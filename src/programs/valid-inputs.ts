// Steers the derived families to inputs that the validators and `solvable` accept. The module host mends inputs under a
// validator module, but it cannot run a program, and it falls back on smaller sizes.
import { MAX_TEST_BYTES } from '../model/test-plan.js';
import { unlessInvalid } from '../notation/errors.js';
import { CHEAP_SIZE } from '../notation/generate/families/derived-family.js';
import { hasState, type StateRules } from '../notation/grow/learn-rules.js';
import { countItems } from '../notation/grow/parts.js';
import type { Search } from '../notation/grow/rounds.js';
import { growFromParts } from '../notation/grow/valid-parts.js';
import { type Candidate, hasQueries, learnFrom, mend } from '../notation/grow/valid-rounds.js';
import type { Notation } from '../notation/notation.js';
import { Random } from '../notation/random.js';
import { readInput } from '../notation/read.js';
import type { Values } from '../notation/values.js';
import { writeInput } from '../notation/write.js';
import { cleanData } from '../support/decode.js';
import { readBounded } from '../support/files.js';
import { once } from '../support/once.js';
import type { FamilyRequest, InputFamily } from './input-family.js';
import type { ProblemPrograms } from './problem-programs.js';
import { SlowRejection } from './solvable.js';
import { openValidator, passes } from './validator.js';

/** The input that the rules are learned from has about this many queries, so that every kind is among them. */
const SAMPLE_SIZE = 60;
/** Each check is a run of a program. Only the tests of the test set get these, and a search's other trials none. */
const MAX_SINGLE_CHECKS = 60;

/** A family goes on to the next size for as long as its pieces are valid. */
const PIECE_SIZES = [4, 8, 16, 32];
/** With fewer pieces than this, most joined inputs would be the same, so smaller ones are drawn too. */
const ENOUGH_PIECES = 8;
const SPARE_PIECE_SIZES = [3, 2, 3];
const MAX_PIECE_CHECKS = 120;
/** Up to `size`, drawing again is cheaper than growing. */
const GROWTH = { test: { size: 8, maxChecks: 10 }, trial: { size: 16, maxChecks: 3 } };
/** Where each rejection takes the reference's whole time, an input is not drawn again, and grows with these few checks. */
const MAX_SLOW_CHECKS = 2;
/** An input is small if the full size is this many times its own. */
const SMALL_RATIO = 10;

class Steering {
  readonly #programs: ProblemPrograms;
  readonly #notation: Notation;
  readonly #families: readonly InputFamily[];
  readonly #fullSize: number;
  /** The host has not seen all the rules. */
  readonly #hasOtherRules: boolean;
  /** Each input is known to fit the notation, so it need not be read again. */
  readonly #openValidator = once(() => openValidator({ ...this.#programs, notation: undefined }));
  readonly #rules = once(() => this.#learnRules());
  readonly #pieces = once(() => this.#findPieces());

  constructor(programs: ProblemPrograms, notation: Notation, families: readonly InputFamily[]) {
    const { validators, solvable } = programs.problem;
    this.#programs = programs;
    this.#notation = notation;
    this.#families = families;
    this.#fullSize = Math.max(...families.flatMap(({ sizes }) => sizes));
    this.#hasOtherRules = solvable !== undefined || validators.some(({ kind }) => kind === 'program');
  }

  /** An input that cannot be made valid comes as it was drawn. */
  async steer(input: Buffer, request: FamilyRequest): Promise<Buffer> {
    const { size, index, random, hasMoreTries } = request;
    const limits = GROWTH[index === undefined ? 'trial' : 'test'];
    const grow = async (values: Values, maxChecks = limits.maxChecks): Promise<Buffer | undefined> => {
      const options = { size, pieces: await this.#pieces(), maxChecks };
      return this.#run(growFromParts(this.#notation, values, random, options), size);
    };
    if (!this.#hasOtherRules) {
      // Each number takes two bytes or more, so this one has lost most of its size.
      const values = size > CHEAP_SIZE && input.length < size ? this.#read(input) : undefined;
      const grown = values && (await grow(values));
      return grown !== undefined && grown.length > input.length ? grown : input;
    }
    const rules = await this.#rules();
    const mayGrow = !hasMoreTries && size > limits.size;
    if (rules === undefined && !mayGrow && this.#programs.problem.solvable === undefined) {
      return input;
    }
    const validating = this.#validate(input, size);
    const values = (await passes(validating)) ? undefined : this.#read(input);
    if (values === undefined) {
      return input;
    }
    if (size > limits.size && (await validating.catch((error: unknown) => error)) instanceof SlowRejection) {
      return (await grow(values, MAX_SLOW_CHECKS)) ?? input;
    }
    const maxSingleChecks = index === undefined ? 0 : MAX_SINGLE_CHECKS;
    const mended = rules && (await this.#run(mend(this.#notation, values, random, { rules, maxSingleChecks }), size));
    if (mended !== undefined) {
      return writeInput(this.#notation, mended);
    }
    return (mayGrow ? await grow(values) : undefined) ?? input;
  }

  #read(input: Buffer | undefined): Values | undefined {
    return input && unlessInvalid(() => readInput(this.#notation, input));
  }

  async #validate(input: Buffer, size: number): Promise<unknown> {
    const validate = await this.#openValidator();
    return validate(input, { isSmall: size * SMALL_RATIO < this.#fullSize });
  }

  #isValid(input: Buffer, size: number): Promise<boolean> {
    return passes(this.#validate(input, size));
  }

  async #run<Result>(search: Search<Candidate, Result>, size: number): Promise<Result> {
    let step = search.next();
    while (!step.done) {
      const { input, values } = step.value;
      step = search.next(await this.#isValid(input, Math.min(size, countItems(values))));
    }
    return step.value;
  }

  /** What is drawn here has a seed of its own, so that every run finds the same. */
  #draw(family: InputFamily, size: number, seed: string): Promise<Buffer | undefined> {
    const request = { size: Math.min(size, this.#fullSize), random: new Random(seed), tries: 1 };
    return family.generate(request, this.#programs.runtime.signal);
  }

  /** Undefined unless the validators show a state that queries leave. */
  async #learnRules(): Promise<StateRules | undefined> {
    const plain = this.#families.find(({ name }) => name === 'random');
    const hasProgram = this.#programs.problem.validators.some(({ kind }) => kind === 'program');
    const input =
      plain && hasProgram && hasQueries(this.#notation) ? await this.#draw(plain, SAMPLE_SIZE, 'sample') : undefined;
    const sample = this.#read(input);
    const rules = sample && (await this.#run(learnFrom(this.#notation, sample), SAMPLE_SIZE));
    return input && rules && (hasState(rules) || !(await this.#isValid(input, SAMPLE_SIZE))) ? rules : undefined;
  }

  /** Small valid inputs, among them the samples. */
  async #findPieces(): Promise<Values[]> {
    const pieces = this.#programs.problem.samples.map(({ inputPath }) =>
      cleanData(readBounded(inputPath, MAX_TEST_BYTES, 'problem')),
    );
    let checksLeft = MAX_PIECE_CHECKS;
    /** Returns the families that gave a piece. */
    const drawFrom = async (families: readonly InputFamily[], size: number): Promise<InputFamily[]> => {
      const found: InputFamily[] = [];
      for (const family of new Random('pieces').shuffle([...families]).slice(0, checksLeft)) {
        const input = await this.#draw(family, size, `piece/${checksLeft--}`);
        if (input !== undefined && (await this.#isValid(input, size))) {
          pieces.push(input);
          found.push(family);
        }
      }
      return found;
    };
    let families = this.#families;
    for (const size of PIECE_SIZES) {
      families = await drawFrom(families, size);
    }
    for (const size of pieces.length < ENOUGH_PIECES ? SPARE_PIECE_SIZES : []) {
      await drawFrom(this.#families, size);
    }
    return pieces.map((input) => this.#read(input)).filter((values) => values !== undefined);
  }
}

export const withValidInputs = (programs: ProblemPrograms, derived: readonly InputFamily[]): readonly InputFamily[] => {
  const { notation, problem } = programs;
  if (notation === undefined || (problem.validators.length === 0 && problem.solvable === undefined)) {
    return derived;
  }
  const steering = new Steering(programs, notation, derived);
  return derived.map((family) => ({
    ...family,
    async generate(request, signal) {
      const input = await family.generate(request, signal);
      return input && steering.steer(input, request);
    },
  }));
};
