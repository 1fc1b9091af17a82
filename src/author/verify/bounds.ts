import { setImmediate } from 'node:timers/promises';
import { readTestFile } from '../../formats/stored-tests.js';
import { unlessInvalid } from '../../notation/errors.js';
import type { Notation } from '../../notation/notation.js';
import { readInput } from '../../notation/read.js';
import type { Values } from '../../notation/values.js';
import { writeInput } from '../../notation/write.js';
import { listFamilies } from '../../programs/families.js';
import { openPrograms } from '../../programs/problem-programs.js';
import { openValidator } from '../../programs/validator.js';
import { AssizeError } from '../../support/errors.js';
import { counted } from '../../support/units.js';
import { smallestFirst } from '../../testset/sort-tests.js';
import { generateFromFamily } from '../../testset/test-inputs.js';
import { type Bound, coverageOf, editsToReach } from './bound-coverage.js';
import { boundsOf } from './bound-list.js';
import { type CheckContext, type CheckReport, catchProblemError, coverageGap, quote, warning } from './check.js';
import type { Finding } from './result.js';

/** How many of the smallest tests are edited in the search for an input at a bound. */
const EDITED_TESTS = 20;

interface TestCoverage {
  /** The bounds that no test reaches where the field has a choice. */
  missed: Set<Bound>;
  /** The bounds that some test reaches where the field has no choice. */
  forced: Set<Bound>;
  smallestInputs: Values[];
}

const measureCoverage = async (
  { runtime, tests }: CheckContext,
  notation: Notation,
  bounds: readonly Bound[],
): Promise<TestCoverage> => {
  const missed = new Set(bounds);
  const forced = new Set<Bound>();
  const smallestInputs: Values[] = [];
  for (const test of smallestFirst(tests)) {
    if (missed.size === 0) {
      break;
    }
    // Reading is synchronous, so without this Ctrl-C would wait for the last test.
    await setImmediate(undefined, { signal: runtime.signal });
    const values = unlessInvalid(() => readInput(notation, readTestFile(test.inputPath)));
    if (values === undefined) {
      continue;
    }
    if (smallestInputs.length < EDITED_TESTS) {
      smallestInputs.push(values);
    }
    for (const [bound, { status }] of coverageOf(notation, missed, values)) {
      if (status === 'reached') {
        missed.delete(bound);
      } else if (status === 'forced') {
        forced.add(bound);
      }
    }
  }
  return { missed, forced, smallestInputs };
};

/** Edited copies of small tests, then new inputs from the derived families. The caller may shrink `wanted` as it goes. */
async function* inputsToTry(
  { runtime, problem, seed }: CheckContext,
  notation: Notation,
  wanted: ReadonlySet<Bound>,
  smallestInputs: readonly Values[],
): AsyncGenerator<Buffer | undefined> {
  for (const values of smallestInputs) {
    for (const bound of wanted) {
      for (const edited of editsToReach(notation, bound, values)) {
        yield unlessInvalid(() => writeInput(notation, edited));
      }
    }
  }
  const derivedFamilies = await listFamilies(await openPrograms(runtime, { ...problem, generator: undefined }));
  const options = { seed: `${seed}/bounds`, validate: async () => [] };
  for (const family of derivedFamilies) {
    for (const index of family.sizes.keys()) {
      const generated = await generateFromFamily(family, index, options, runtime.signal);
      yield generated?.input;
    }
  }
}

/** For each missed bound, an input that reaches it, is valid and belongs to a group, if the search finds one. */
const findInputsAtBounds = async (
  context: CheckContext,
  notation: Notation,
  { missed, smallestInputs }: TestCoverage,
): Promise<Map<Bound, Buffer>> => {
  const found = new Map<Bound, Buffer>();
  if (missed.size === 0) {
    return found;
  }
  const validate = await openValidator(context.programs);
  const wanted = new Set(missed);
  for await (const input of inputsToTry(context, notation, wanted, smallestInputs)) {
    context.runtime.signal?.throwIfAborted();
    const values = input && unlessInvalid(() => readInput(notation, input));
    if (input === undefined || values === undefined) {
      continue;
    }
    const reached = [...coverageOf(notation, wanted, values)].filter(([, { status }]) => status === 'reached');
    const groups = reached.length === 0 ? [] : await catchProblemError(() => validate(input));
    if (groups instanceof AssizeError || groups.length === 0) {
      continue;
    }
    for (const [bound] of reached) {
      found.set(bound, input);
      wanted.delete(bound);
    }
    if (wanted.size === 0) {
      break;
    }
  }
  return found;
};

/** Checks that some test reaches each bound in the notation, unless no valid input seems to reach it. */
export const checkBounds = async (context: CheckContext): Promise<CheckReport> => {
  const { notation } = context.programs;
  if (notation === undefined) {
    return { summary: 'there is no notation' };
  }
  const bounds = boundsOf(notation);
  const coverage = await measureCoverage(context, notation, bounds);
  const inputsAtBounds = await findInputsAtBounds(context, notation, coverage);
  const findings: Finding[] = [];
  for (const bound of coverage.missed) {
    const input = inputsAtBounds.get(bound);
    const isForced = coverage.forced.has(bound);
    const cause = `${context.problem.directory}: no test has ${bound.text} (${bound.source})`;
    if (input !== undefined) {
      const exception = isForced ? ' except where it has no choice' : '';
      const advice = 'Add such a test to tests/, or a family that makes one.';
      const message = `${cause}${exception}, though valid input can, like ${quote(input)}. ${advice}`;
      findings.push(bound.isOptional ? warning(message) : coverageGap(context, message));
    } else if (!isForced && !bound.isOptional) {
      const advice = 'Tighten the bound if the rules forbid it, or add a test.';
      findings.push(warning(`${cause}, and no valid input was found that has. ${advice}`));
    }
  }
  // A condition that no input was found to make tight may simply never be.
  const total = bounds.filter(
    (bound) => !bound.isOptional || !coverage.missed.has(bound) || inputsAtBounds.has(bound),
  ).length;
  return { summary: `${total - findings.length} of ${counted(total, 'bound')} reached`, findings };
};
