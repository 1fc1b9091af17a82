// Inputs for a search from a generator program: the problem's own, or one that the user names.

import type { ProblemSpec } from '../model/problem.js';
import { DEFAULT_GENERATOR_ARGS, DEFAULT_SEED, type GeneratorCommand } from '../model/test-plan.js';
import { Random } from '../notation/random.js';
import { compileGenerator, describeCommand, runGenerator } from '../programs/generator.js';
import type { ProblemPrograms } from '../programs/problem-programs.js';
import { cleanData } from '../support/decode.js';
import { AssizeError, unlessProblemFault } from '../support/errors.js';
import { cleanInput } from '../testset/stored.js';
import { faultOn } from './fault.js';
import type { TrialInput } from './trial-input.js';
import type { OtherInputs } from './trial-plan.js';

/** Generators read their seed as a 32-bit integer. */
const MAX_SEED = 1e9;

const blameOn =
  (command: GeneratorCommand): TrialInput['blame'] =>
  (input, { message }) =>
    faultOn(input, `${describeCommand(command)} made invalid input: ${message.replace(/\.$/, '')}.`);

/** The commands by which the problem's `generator` makes its tests. */
export const generatorCommandsOf = ({ generator, testPlan }: ProblemSpec): GeneratorCommand[] =>
  testPlan.tests.flatMap(({ input }) =>
    typeof input !== 'string' && input.generator.path === generator?.path ? [input] : [],
  );

/** The problem's own generator: on its tests' arguments, and then on those with a new seed. Undefined if it has none. */
export const openProblemGenerator = async ({
  runtime,
  problem,
}: ProblemPrograms): Promise<OtherInputs<TrialInput> | undefined> => {
  const commands = generatorCommandsOf(problem);
  if (commands[0] === undefined) {
    return undefined;
  }
  const program = await compileGenerator(runtime, commands[0].generator);
  const inputOf = (command: GeneratorCommand): TrialInput => ({
    family: 'generator',
    size: undefined,
    isLarge: true,
    make: async (signal) => cleanInput(await runGenerator({ ...runtime, signal }, program, command)),
  });
  const takesOnlySeed = commands.map(({ args }) => args.join(' ')).join() === DEFAULT_GENERATOR_ARGS.join();
  return {
    fixed: commands.map((command) => ({ ...inputOf(command), blame: blameOn(command) })),
    draw(random) {
      // A testlib generator takes its seed from all its arguments, so one more gives another input of the same kind.
      const command = random.pick(commands);
      const trialInput = inputOf({
        ...command,
        args: [...(takesOnlySeed ? [] : command.args), String(random.int(1, MAX_SEED))],
      });
      // The problem does not promise that its generator takes these arguments, so a failure only skips the trial.
      return { ...trialInput, make: (signal) => unlessProblemFault(trialInput.make(signal)) };
    },
  };
};

/** Many generators leave a space after the last number of a line, which a notation would refuse. */
export const trimLines = (bytes: Buffer): Buffer =>
  Buffer.from(
    `${bytes
      .toString('latin1')
      .replace(/(?<! ) +$/gm, '')
      .replace(/(?<!\n)\n+$/, '')}\n`,
    'latin1',
  );

/** The inputs of the user's generator, by the trial's number. It gets a seed as its one argument. */
export const openUserGenerator = async (
  { runtime, notation }: ProblemPrograms,
  path: string,
  seed: string,
): Promise<{ at(index: number): TrialInput }> => {
  const generator = { kind: 'program', path } as const;
  const program = await compileGenerator(runtime, generator);
  const first = seed === DEFAULT_SEED ? 1 : new Random(`${seed}/generator`).int(1, MAX_SEED);
  const at = (index: number): TrialInput => {
    const command = { generator, args: [String(first + index)], isSeed: true };
    return {
      family: 'generator',
      size: undefined,
      isLarge: false,
      async make(signal) {
        const printed = await runGenerator({ ...runtime, signal }, program, command);
        if (printed.length === 0) {
          throw new AssizeError(
            'problem',
            `${describeCommand(command)} printed nothing. It must write one input to standard output.`,
          );
        }
        return notation ? trimLines(cleanData(printed)) : cleanData(printed);
      },
      blame: blameOn(command),
    };
  };
  return { at };
};
