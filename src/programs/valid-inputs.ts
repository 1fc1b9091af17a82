// Steers the derived families to inputs that the validators and `solvable` accept. The module host mends inputs under a
// validator module, but it cannot run a program, and it falls back on smaller sizes.
import { CHEAP_SIZE } from '../notation/generate/families/derived-family.js';
import type { FamilyRequest, InputFamily } from './input-family.js';
import type { ProblemPrograms } from './problem-programs.js';
import { type Method, type Retries, replaceInput } from './retries.js';
import { SteeringContext } from './steering/context.js';
import { GROWTH, Methods } from './steering/methods.js';
import { passes } from './validator.js';

/** Optional inputs leave so many checks for the tests that have no input yet. */
const RESERVED_CHECKS = 30;

class Steering {
  readonly #context: SteeringContext;
  readonly #methods: Methods;
  /** The module host has not applied `solvable` or a validator program to what it draws. */
  readonly #hasRulesOutsideHost: boolean;

  constructor(context: SteeringContext) {
    this.#context = context;
    this.#methods = new Methods(context);
    this.#hasRulesOutsideHost = context.programs.problem.solvable !== undefined || context.hasValidatorProgram;
  }

  /** An input that cannot be made valid comes as it was drawn, unless it is optional. */
  async generate(family: InputFamily, request: FamilyRequest, signal?: AbortSignal): Promise<Buffer | undefined> {
    const { size, turn, isOptional } = request;
    if (isOptional && turn !== undefined && this.#hasRulesOutsideHost) {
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
    if (!this.#hasRulesOutsideHost) {
      return this.#restoreSize(input, request);
    }
    const isLeftToSearch = turn === undefined && size <= GROWTH.search.size && !this.#context.programs.problem.solvable;
    if (isLeftToSearch && (await this.#methods.rules()) === undefined) {
      return input;
    }
    const validating = this.#context.validate(input, size);
    const values = (await passes(validating)) ? undefined : this.#context.read(input);
    if (values === undefined) {
      return input;
    }
    const rejection = await validating.catch((error: unknown) => error);
    const methods = await this.#methods.listFor(family, request, { input, values, rejection }, signal);
    return (await this.#replace(input, size, methods, await turn)) ?? (isOptional ? undefined : input);
  }

  /** Grows an input that the host could make valid only at a far smaller size. */
  async #restoreSize(input: Buffer, request: FamilyRequest): Promise<Buffer> {
    const { size } = request;
    // Each number takes two bytes or more, so this one has lost most of its size.
    const values = size > CHEAP_SIZE && input.length < size ? this.#context.read(input) : undefined;
    const grown = values && (await this.#replace(input, size, [this.#methods.growing(values, request)]));
    return grown !== undefined && grown.length > input.length ? grown : input;
  }

  #replace(rejected: Buffer, size: number, methods: readonly Method[], retries?: Retries): Promise<Buffer | undefined> {
    // What works depends on the size, so a method has a record for each class of sizes.
    const sizeClass = [GROWTH.test.size, CHEAP_SIZE].filter((limit) => size > limit).length;
    const classed = methods.map(({ name, find }) => ({ name: `${name} ${sizeClass}`, find }));
    return replaceInput(rejected, classed, this.#context.validatorAt(size), retries);
  }
}

export const withValidInputs = (programs: ProblemPrograms, derived: readonly InputFamily[]): readonly InputFamily[] => {
  const { notation, problem } = programs;
  if (notation === undefined || (problem.validators.length === 0 && problem.solvable === undefined)) {
    return derived;
  }
  const steering = new Steering(new SteeringContext(programs, notation, derived));
  return derived.map((family) => ({
    ...family,
    generate: (request, signal) => steering.generate(family, request, signal),
  }));
};
