// Where trials come from: the families of a notation, or the user's generator program.

import type { Runtime } from '../languages/runtime.js';
import type { Problem } from '../model/problem.js';
import type { InputError } from '../notation/errors.js';
import type { Notation } from '../notation/notation.js';
import { Random } from '../notation/random.js';
import { familiesOf, invalidFromFamily } from '../programs/families.js';
import { readTool } from '../programs/read-program.js';
import { compileTool, describeToolFailure, runTool } from '../programs/tool.js';
import { succeeded } from '../sandbox/run.js';
import { cleanData } from '../support/decode.js';
import { AssizeError } from '../support/errors.js';
import { readStoredInput, storedTestsOf } from '../testset/draft-tests.js';
import { faultOn } from './fault.js';
import { type Draw, MODEST, makePlan } from './plan.js';
import type { Ladder } from './reach.js';

/** A trial's input, not yet made. */
export interface Origin {
  family: string;
  /** Undefined where only the input can tell. */
  size: number | undefined;
  /** Undefined for a draw that led nowhere. */
  make(): Buffer | undefined;
  answerPath?: string | undefined;
  /** Whose fault it is if the input is invalid. Without this, it is just skipped. */
  blame?: ((input: Buffer, error: InputError) => AssizeError) | undefined;
}

export interface Families {
  originAt(index: number): Origin;
  draw(size: number, index: number): Buffer | undefined;
  ladder: Ladder;
}

const build = ({ family, size, random, isListed }: Draw): Buffer | undefined => {
  // A derived family makes many draws of its own in each try.
  const tries = family.path === undefined ? 1 : isListed ? 200 : size > MODEST ? 1 : 2;
  let input: Buffer | undefined;
  for (let done = 0; done < tries && input === undefined; done++) {
    input = family.build(random, size);
  }
  return input;
};

export const openFamilies = (problem: Problem, notation: Notation, seed: string, opening: number): Families => {
  const families = familiesOf(problem, notation);
  const plan = makePlan(
    families,
    [...problem.samples, ...(problem.directory ? storedTestsOf(problem) : [])],
    seed,
    opening,
  );
  return {
    originAt: (index) => {
      const entry = plan.at(index);
      if ('inputPath' in entry) {
        const { inputPath, answerPath } = entry;
        return { family: 'stored', size: undefined, make: () => readStoredInput(inputPath), answerPath };
      }
      const { family, size } = entry;
      const blame: Origin['blame'] = (_, error) => invalidFromFamily(family, size, error);
      return { family: family.name, size, make: () => build(entry), blame: family.path ? blame : undefined };
    },
    draw: (wanted, index) => {
      const [size, random] = [Math.min(Math.max(1, wanted), plan.full), new Random(`${seed}/draw/${wanted}/${index}`)];
      return build({ family: plan.familyFor(random, size), size, random, isListed: false });
    },
    ladder: {
      full: plan.full,
      *inputsOf(size: number): Generator<Buffer> {
        for (const wanted of ['random', 'small-values']) {
          const input = families.find(({ name }) => name === wanted)?.build(new Random(`${seed}/ladder`), size);
          yield* input === undefined ? [] : [input];
        }
      },
    },
  };
};

/** Many generators leave a space after the last number of a line, which a notation would refuse. */
const trimLines = (bytes: Buffer): Buffer =>
  Buffer.from(
    `${bytes
      .toString('latin1')
      .replace(/(?<! ) +$/gm, '')
      .replace(/(?<!\n)\n+$/, '')}\n`,
    'latin1',
  );

export const openGenerator = async (
  runtime: Runtime,
  { notation }: Problem,
  path: string,
  seed: string,
): Promise<(index: number) => Promise<Origin>> => {
  const program = await compileTool(runtime, readTool(runtime, { kind: 'program', path }), 'generator');
  // Generators read their argument as a 32-bit integer.
  const first = seed === '1' ? 1 : new Random(`${seed}/generator`).int(1, 1e9);
  return async (index) => {
    const argument = String(first + index);
    const who = `The generator ${path}, given the seed ${argument},`;
    const run = await runTool(runtime, program, { args: [argument] });
    if (!succeeded(run)) {
      throw new AssizeError('problem', `${who} ${describeToolFailure(program, run)}`);
    }
    if (run.stdout.length === 0) {
      throw new AssizeError('problem', `${who} printed nothing. It must write one input to standard output.`);
    }
    return {
      family: 'generator',
      size: undefined,
      make: () => (notation ? trimLines(cleanData(run.stdout)) : cleanData(run.stdout)),
      blame: (input, { message }) => faultOn(input, `${who} made invalid input: ${message.replace(/\.$/, '')}.`),
    };
  };
};
