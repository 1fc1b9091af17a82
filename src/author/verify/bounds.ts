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
import { generateFromFamily } from '../../testset/test-inputs.js';
import { type Inquiry, lacking, orFault, quote, type Report, warning } from './check.js';
import { type Bound, boundsOf, moveTo, sight } from './reach.js';
import type { Finding } from './result.js';
import { bySize } from './small-inputs.js';

/** How many of the smallest tests are edited in the search for an input at a bound. */
const EDITED_TESTS = 20;

/** Inputs that may reach what `open` still holds: small tests with a value moved, then new draws of the derived families. */
async function* candidates(
  inquiry: Inquiry,
  notation: Notation,
  open: ReadonlySet<Bound>,
  small: readonly Values[],
): AsyncGenerator<Buffer | undefined> {
  for (const values of small) {
    for (const bound of open) {
      const { name } = bound.field;
      const { target } = sight(notation, bound, values);
      for (const which of target === undefined ? [] : (['first', 'last', 'all'] as const)) {
        yield unlessInvalid(() => writeInput(notation, { ...values, [name]: moveTo(values[name]!, target!, which) }));
      }
    }
  }
  for (const family of await listFamilies(
    await openPrograms(inquiry.runtime, { ...inquiry.problem, generator: undefined }),
  )) {
    for (const index of family.sizes.keys()) {
      yield (
        await generateFromFamily(
          family,
          index,
          { seed: `${inquiry.seed}/bounds`, validate: async () => [] },
          inquiry.runtime.signal,
        )
      )?.input;
    }
  }
}

/** A valid input, in some group, for each of the bounds that the search can reach. */
const findWitnesses = async (
  inquiry: Inquiry,
  notation: Notation,
  bounds: ReadonlySet<Bound>,
  small: readonly Values[],
): Promise<Map<Bound, Buffer>> => {
  const validate = await openValidator(inquiry.programs);
  const open = new Set(bounds);
  const witnesses = new Map<Bound, Buffer>();
  for await (const input of candidates(inquiry, notation, open, small)) {
    inquiry.runtime.signal?.throwIfAborted();
    const values = input && unlessInvalid(() => readInput(notation, input));
    const reached = [...open].filter((bound) => values && sight(notation, bound, values).reach === 'free');
    const groups = reached.length === 0 ? [] : await orFault(() => validate(input!));
    for (const bound of groups instanceof AssizeError || groups.length === 0 ? [] : reached) {
      witnesses.set(bound, input!);
      open.delete(bound);
    }
    if (open.size === 0) {
      break;
    }
  }
  return witnesses;
};

/** Every bound in the notation is reached by some test, unless no valid input seems to reach it. */
export const checkBounds = async (inquiry: Inquiry): Promise<Report> => {
  const { runtime, problem, tests } = inquiry;
  const { notation } = inquiry.programs;
  if (notation === undefined) {
    return { summary: 'there is no notation' };
  }
  const bounds = boundsOf(notation);
  const [open, forced] = [new Set(bounds), new Set<Bound>()];
  const small: Values[] = [];
  for (const test of bySize(tests)) {
    await setImmediate(undefined, { signal: runtime.signal });
    const values = open.size === 0 ? undefined : unlessInvalid(() => readInput(notation, readTestFile(test.inputPath)));
    if (values === undefined) {
      continue;
    }
    if (small.length < EDITED_TESTS) {
      small.push(values);
    }
    for (const bound of open) {
      const { reach } = sight(notation, bound, values);
      if (reach === 'free') {
        open.delete(bound);
      } else if (reach === 'forced') {
        forced.add(bound);
      }
    }
  }
  const witnesses = open.size === 0 ? new Map<Bound, Buffer>() : await findWitnesses(inquiry, notation, open, small);
  const findings = [...open].flatMap((bound): Finding[] => {
    const witness = witnesses.get(bound);
    const cause = `${problem.directory}: no test has ${bound.text} (${bound.field.source})`;
    if (witness !== undefined) {
      const where = forced.has(bound) ? ' except where it has no choice' : '';
      return [
        lacking(
          inquiry,
          `${cause}${where}, though valid input can, like ${quote(witness)}. Add such a test to tests/, or a family that makes one.`,
        ),
      ];
    }
    return forced.has(bound)
      ? []
      : [
          warning(
            `${cause}, and no valid input was found that has. Tighten the bound if the rules forbid it, or add a test.`,
          ),
        ];
  });
  return { summary: `${bounds.length - findings.length} of ${counted(bounds.length, 'bound')} reached`, findings };
};
