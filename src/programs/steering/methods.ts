// The ways to come by a valid input in place of a rejected one, and the order in which to try them.
import { InputError } from '../../notation/errors.js';
import { CHEAP_SIZE } from '../../notation/generate/families/derived-family.js';
import { hasState, type StateRules } from '../../notation/grow/learn-rules.js';
import { countItems } from '../../notation/grow/parts.js';
import type { Search } from '../../notation/grow/rounds.js';
import { growFromParts } from '../../notation/grow/valid-parts.js';
import {
  type Candidate,
  hasQueries,
  learnFrom,
  mendByRules,
  mendByTrial,
  prefersTrial,
} from '../../notation/grow/valid-rounds.js';
import { varyInput } from '../../notation/grow/vary-input.js';
import type { Random } from '../../notation/random.js';
import type { Values } from '../../notation/values.js';
import { writeInput } from '../../notation/write.js';
import { once } from '../../support/once.js';
import type { FamilyRequest, InputFamily } from '../input-family.js';
import type { IsValid, Method } from '../retries.js';
import { SlowRejection } from '../solvable.js';
import type { SteeringContext } from './context.js';
import { findPieces, readSamples } from './pieces.js';

/** The input that the rules are learned from has about this many queries, so that every kind is among them. */
const LEARNING_SIZE = 60;
const MAX_SINGLE_CHECKS = 60;
const MAX_REDRAWS = { small: 11, large: 3 };
const MAX_BORROWED = 2;
/** For a test of the test set, and for an input of a search. Up to `size`, drawing again is cheaper than growing. */
export const GROWTH = { test: { size: 8, maxChecks: 10 }, search: { size: 16, maxChecks: 3 } };
/** Where each rejection takes the reference's whole time, an input is not drawn again, and grows with these few checks. */
const MAX_SLOW_CHECKS = 2;

const runSearch = async <Result>(search: Search<Candidate, Result>, isValid: IsValid): Promise<Result> => {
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

export class Methods {
  /** Undefined unless the validators show a state that queries leave. */
  readonly rules = once(() => this.#learnRules());
  readonly #context: SteeringContext;
  readonly #samples = once(async () => readSamples(this.#context));
  readonly #pieces = once(async () => findPieces(this.#context, await this.#samples()));

  constructor(context: SteeringContext) {
    this.#context = context;
  }

  growing(values: Values, { size, turn, random }: FamilyRequest, checks?: number): Method {
    const maxChecks = checks ?? GROWTH[turn === undefined ? 'search' : 'test'].maxChecks;
    const find: Method['find'] = async (isValid) => {
      const { values: pieces } = await this.#pieces();
      return runSearch(growFromParts(this.#context.notation, values, random, { size, pieces, maxChecks }), isValid);
    };
    return { name: 'grow', find };
  }

  #mending(mend: typeof mendByTrial, values: Values, random: Random, rules: StateRules): Method['find'] {
    return async (isValid) => {
      const mended = await runSearch(mend(this.#context.notation, values, random, rules, MAX_SINGLE_CHECKS), isValid);
      return mended && writeInput(this.#context.notation, mended);
    };
  }

  /** Those that keep most of the family's own data come first. A search gets only the cheap ones, and draws again itself. */
  async listFor(
    family: InputFamily,
    request: FamilyRequest,
    { input, values, rejection }: { input: Buffer; values: Values; rejection: unknown },
    signal: AbortSignal | undefined,
  ): Promise<Method[]> {
    const { size, turn, random } = request;
    const mayGrow = size > GROWTH[turn === undefined ? 'search' : 'test'].size;
    if (mayGrow && rejection instanceof SlowRejection) {
      return [this.growing(values, request, MAX_SLOW_CHECKS)];
    }
    const rules = await this.rules();
    const byRules = rules ? [{ name: 'rules', find: this.#mending(mendByRules, values, random, rules) }] : [];
    const byTrial = rules ? [{ name: 'trial', find: this.#mending(mendByTrial, values, random, rules) }] : [];
    const growing = mayGrow ? [this.growing(values, request)] : [];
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
      varyInput(this.#context.notation, random.pick(samples), random),
    );
    const others = random.chance(0.5) ? [...borrowed, ...varied] : [...varied, ...borrowed];
    return rules && prefersTrial(rules, random)
      ? [...byTrial, ...byRules, ...redraws, ...growing, ...others]
      : [...byRules, ...redraws, ...byTrial, ...growing, ...others];
  }

  async #learnRules(): Promise<StateRules | undefined> {
    const context = this.#context;
    const { notation, families, hasValidatorProgram } = context;
    const plain = families.find(({ name }) => name === 'random');
    const canLearn = plain !== undefined && hasValidatorProgram && hasQueries(notation);
    const input = canLearn ? await context.draw(plain, LEARNING_SIZE, 'sample') : undefined;
    const values = context.read(input);
    const isValid = context.validatorAt(LEARNING_SIZE);
    const rules = values && (await runSearch(learnFrom(notation, values), isValid));
    return input && rules && (hasState(rules) || !(await isValid(input))) ? rules : undefined;
  }
}
