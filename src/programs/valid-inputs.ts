// Steers the derived families to inputs that the validators and `solvable` accept. The module host mends inputs under a
// validator module, but it cannot run a program, and it falls back on smaller sizes.
import { MAX_TEST_BYTES } from '../model/test-plan.js';
import { InputError, unlessInvalid } from '../notation/errors.js';
import { CHEAP_SIZE } from '../notation/generate/families/derived-family.js';
import { hasState, type StateRules } from '../notation/grow/learn-rules.js';
import { countItems } from '../notation/grow/parts.js';
import type { Search } from '../notation/grow/rounds.js';
import { growFromParts } from '../notation/grow/valid-parts.js';
import {
  type Candidate,
  hasQueries,
  learnFrom,
  mendByRules,
  mendByTrial,
  prefersTrial,
} from '../notation/grow/valid-rounds.js';
import { varyInput } from '../notation/grow/vary-input.js';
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
import { type IsValid, type Method, type Retries, replaceInput } from './retries.js';
import { SlowRejection } from './solvable.js';
import { openValidator, passes } from './validator.js';

/** The input that the rules are learned from has about this many queries, so that every kind is among them. */
const SAMPLE_SIZE = 60;
const MAX_SINGLE_CHECKS = 60;
const MAX_REDRAWS = { small: 11, large: 3 };
const MAX_BORROWED = 2;
/** Optional inputs leave so many checks for the tests that have no input yet. */
const RESERVED_CHECKS = 30;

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

interface Pieces {
  values: Values[];
  /** The families that gave the largest pieces. */
  families: readonly InputFamily[];
}

const run = async <Result>(search: Search<Candidate, Result>, isValid: IsValid): Promise<Result> => {
  let step = search.next();
  while (!step.done) {
    step = search.next(await isValid(step.value.input, countItems(step.value.values)));
  }
  return step.value;
};

/** Up to `count` draws. One that gives nothing new ends them, since it would do so again. */
const drawing = (name: string, count: number, rejected: Buffer, draw: () => Promise<Buffer | undefined>): Method[] => {
  let hasEnded = false;
  const find: Method['find'] = async (isValid) => {
    const input = hasEnded ? undefined : await draw();
    hasEnded = input?.equals(rejected) ?? true;
    return input !== undefined && !hasEnded && (await isValid(input)) ? input : undefined;
  };
  return Array.from({ length: count }, () => ({ name, find }));
};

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
  readonly #samples = once(async () =>
    this.#programs.problem.samples
      .map(({ inputPath }) => this.#read(cleanData(readBounded(inputPath, MAX_TEST_BYTES, 'problem'))))
      .filter((values) => values !== undefined),
  );
  readonly #pieces = once(() => this.#findPieces());

  constructor(programs: ProblemPrograms, notation: Notation, families: readonly InputFamily[]) {
    const { validators, solvable } = programs.problem;
    this.#programs = programs;
    this.#notation = notation;
    this.#families = families;
    this.#fullSize = Math.max(...families.flatMap(({ sizes }) => sizes));
    this.#hasOtherRules = solvable !== undefined || validators.some(({ kind }) => kind === 'program');
  }

  /** An input that cannot be made valid comes as it was drawn, unless it is optional. */
  async generate(family: InputFamily, request: FamilyRequest, signal?: AbortSignal): Promise<Buffer | undefined> {
    const { size, turn, isOptional } = request;
    if (isOptional && turn !== undefined && this.#hasOtherRules) {
      const retries = await turn;
      if (retries.checksLeft <= RESERVED_CHECKS) {
        return undefined;
      }
      retries.checksLeft--;
    }
    const input = await family.generate(request, signal);
    if (input === undefined) {
      return undefined;
    }
    if (!this.#hasOtherRules) {
      return this.#restoreSize(input, request);
    }
    const isLeftToSearch = turn === undefined && size <= GROWTH.trial.size && !this.#programs.problem.solvable;
    if (isLeftToSearch && (await this.#rules()) === undefined) {
      return input;
    }
    const validating = this.#validate(input, size);
    const values = (await passes(validating)) ? undefined : this.#read(input);
    if (values === undefined) {
      return input;
    }
    const rejection = await validating.catch((error: unknown) => error);
    const methods = await this.#methodsFor(family, request, { input, values, rejection }, signal);
    return (await this.#replace(input, size, methods, await turn)) ?? (isOptional ? undefined : input);
  }

  async #restoreSize(input: Buffer, request: FamilyRequest): Promise<Buffer> {
    const { size } = request;
    // Each number takes two bytes or more, so this one has lost most of its size.
    const values = size > CHEAP_SIZE && input.length < size ? this.#read(input) : undefined;
    const grown = values && (await this.#replace(input, size, [this.#growing(values, request)]));
    return grown !== undefined && grown.length > input.length ? grown : input;
  }

  #growing(values: Values, { size, turn, random }: FamilyRequest, checks?: number): Method {
    const maxChecks = checks ?? GROWTH[turn === undefined ? 'trial' : 'test'].maxChecks;
    const find: Method['find'] = async (isValid) => {
      const { values: pieces } = await this.#pieces();
      return run(growFromParts(this.#notation, values, random, { size, pieces, maxChecks }), isValid);
    };
    return { name: 'grow', find };
  }

  #mending(mend: typeof mendByTrial, values: Values, random: Random, rules: StateRules): Method['find'] {
    return async (isValid) => {
      const mended = await run(mend(this.#notation, values, random, rules, MAX_SINGLE_CHECKS), isValid);
      return mended && writeInput(this.#notation, mended);
    };
  }

  /** Those that keep most of the family's own data come first. A search gets only the cheap ones, and draws again itself. */
  async #methodsFor(
    family: InputFamily,
    request: FamilyRequest,
    { input, values, rejection }: { input: Buffer; values: Values; rejection: unknown },
    signal: AbortSignal | undefined,
  ): Promise<Method[]> {
    const { size, turn, random } = request;
    const mayGrow = size > GROWTH[turn === undefined ? 'trial' : 'test'].size;
    if (mayGrow && rejection instanceof SlowRejection) {
      return [this.#growing(values, request, MAX_SLOW_CHECKS)];
    }
    const rules = await this.#rules();
    const byRules = rules ? [{ name: 'rules', find: this.#mending(mendByRules, values, random, rules) }] : [];
    const byTrial = rules ? [{ name: 'trial', find: this.#mending(mendByTrial, values, random, rules) }] : [];
    const growing = mayGrow ? [this.#growing(values, request)] : [];
    if (turn === undefined) {
      return [...byRules, ...growing];
    }
    // A validator that fails is to be reported, unless the queries made it fail.
    if (!(rejection instanceof InputError)) {
      return [...byRules, ...byTrial];
    }
    const maxRedraws = MAX_REDRAWS[size > CHEAP_SIZE ? 'large' : 'small'];
    const redraws = drawing('redraw', maxRedraws, input, () => family.generate(request, signal));
    const borrowed = drawing('borrow', MAX_BORROWED, input, async () => {
      const { families } = await this.#pieces();
      return families.length === 0 ? undefined : random.pick(families).generate({ size, random, tries: 1 }, signal);
    });
    const samples = size > CHEAP_SIZE ? [] : await this.#samples();
    const varied = drawing('sample', Math.min(1, samples.length), input, async () =>
      varyInput(this.#notation, random.pick(samples), random),
    );
    const others = random.chance(0.5) ? [...borrowed, ...varied] : [...varied, ...borrowed];
    return rules && prefersTrial(rules, random)
      ? [...byTrial, ...byRules, ...redraws, ...growing, ...others]
      : [...byRules, ...redraws, ...byTrial, ...growing, ...others];
  }

  #replace(rejected: Buffer, size: number, methods: readonly Method[], retries?: Retries): Promise<Buffer | undefined> {
    // What works depends on the size.
    const sizeClass = [GROWTH.test.size, CHEAP_SIZE].filter((limit) => size > limit).length;
    const classed = methods.map(({ name, find }) => ({ name: `${name} ${sizeClass}`, find }));
    return replaceInput(rejected, classed, this.#validatorAt(size), retries);
  }

  #read(input: Buffer | undefined): Values | undefined {
    return input && unlessInvalid(() => readInput(this.#notation, input));
  }

  async #validate(input: Buffer, size: number): Promise<unknown> {
    const validate = await this.#openValidator();
    return validate(input, { isSmall: size * SMALL_RATIO < this.#fullSize });
  }

  #validatorAt(size: number): IsValid {
    return (input, items = size) => passes(this.#validate(input, Math.min(size, items)));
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
    const isValid = this.#validatorAt(SAMPLE_SIZE);
    const rules = sample && (await run(learnFrom(this.#notation, sample), isValid));
    return input && rules && (hasState(rules) || !(await isValid(input))) ? rules : undefined;
  }

  /** Small valid inputs, among them the samples. */
  async #findPieces(): Promise<Pieces> {
    const pieces = [...(await this.#samples())];
    let checksLeft = MAX_PIECE_CHECKS;
    /** Returns the families that gave a piece. */
    const drawFrom = async (families: readonly InputFamily[], size: number): Promise<InputFamily[]> => {
      const found: InputFamily[] = [];
      for (const family of new Random('pieces').shuffle([...families]).slice(0, checksLeft)) {
        const input = await this.#draw(family, size, `piece/${checksLeft--}`);
        const piece = input && (await this.#validatorAt(size)(input)) ? this.#read(input) : undefined;
        if (piece !== undefined) {
          pieces.push(piece);
          found.push(family);
        }
      }
      return found;
    };
    let families = this.#families;
    let lastFound: readonly InputFamily[] = [];
    for (const size of PIECE_SIZES) {
      families = await drawFrom(families, size);
      lastFound = families.length > 0 ? families : lastFound;
    }
    for (const size of pieces.length < ENOUGH_PIECES ? SPARE_PIECE_SIZES : []) {
      await drawFrom(this.#families, size);
    }
    return { values: pieces, families: lastFound };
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
    generate: (request, signal) => steering.generate(family, request, signal),
  }));
};
