// Mends the derived inputs that a validator program rejects for the state that their queries leave. The module host does
// the same under a validator module, but it cannot run a program.
import { unlessInvalid } from '../notation/errors.js';
import { hasState, type StateRules } from '../notation/grow/learn-rules.js';
import type { Search } from '../notation/grow/rounds.js';
import { type Candidate, hasQueries, learnFrom, mend } from '../notation/grow/valid-rounds.js';
import type { Notation } from '../notation/notation.js';
import { Random } from '../notation/random.js';
import { readInput } from '../notation/read.js';
import type { Values } from '../notation/values.js';
import { writeInput } from '../notation/write.js';
import { once } from '../support/once.js';
import type { InputFamily } from './input-family.js';
import type { ProblemPrograms } from './problem-programs.js';
import { openValidator, passes, type Validate } from './validator.js';

/** The input that the rules are learned from has about this many queries, so that every kind is among them. */
const SAMPLE_SIZE = 60;
/** Each check is a run of a program. Only the tests of the test set get these, and a search's other trials none. */
const MAX_SINGLE_CHECKS = 60;

const run = async <Result>(validate: Validate, search: Search<Candidate, Result>): Promise<Result> => {
  let step = search.next();
  while (!step.done) {
    step = search.next(await passes(validate(step.value.input)));
  }
  return step.value;
};

const valuesOf = (notation: Notation, input: Buffer | undefined): Values | undefined =>
  input && unlessInvalid(() => readInput(notation, input));

/** Undefined unless the validators show a state. The sample has a seed of its own, so every run learns the same. */
const learn = async (
  programs: ProblemPrograms,
  notation: Notation,
  family: InputFamily,
): Promise<{ validate: Validate; rules: StateRules } | undefined> => {
  const size = Math.min(SAMPLE_SIZE, Math.max(...family.sizes));
  const input = await family.generate({ size, random: new Random('sample'), tries: 1 }, programs.runtime.signal);
  const sample = valuesOf(notation, input);
  // Each input is known to fit the notation, so it need not be read again.
  const validate = await openValidator({ ...programs, notation: undefined });
  const rules = sample && (await run(validate, learnFrom(notation, sample)));
  const showsState = input && rules && (hasState(rules) || !(await passes(validate(input))));
  return showsState ? { validate, rules } : undefined;
};

/** The same families. An input that cannot be mended comes as it was drawn. */
export const withValidQueries = (
  programs: ProblemPrograms,
  derived: readonly InputFamily[],
): readonly InputFamily[] => {
  const { notation, problem } = programs;
  const plain = derived.find(({ name }) => name === 'random');
  const hasProgram = problem.validators.some(({ kind }) => kind === 'program');
  if (notation === undefined || plain === undefined || !hasProgram || !hasQueries(notation)) {
    return derived;
  }
  const learned = once(() => learn(programs, notation, plain));
  return derived.map((family) => ({
    ...family,
    async generate(request, signal) {
      const input = await family.generate(request, signal);
      const state = input && (await learned());
      const values = state && !(await passes(state.validate(input))) ? valuesOf(notation, input) : undefined;
      if (state === undefined || values === undefined) {
        return input;
      }
      const options = { rules: state.rules, maxSingleChecks: request.index === undefined ? 0 : MAX_SINGLE_CHECKS };
      const mended = await run(state.validate, mend(notation, values, request.random, options));
      return mended === undefined ? input : writeInput(notation, mended);
    },
  }));
};
