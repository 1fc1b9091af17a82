// Generators that are programs.
import { lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Program } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import type { ProgramSpec } from '../model/program.js';
import { type GeneratorCommand, MAX_TEST_BYTES } from '../model/test-plan.js';
import { AssizeError } from '../support/errors.js';
import { listFolder, readBounded } from '../support/files.js';
import { withFiles } from '../support/temporary.js';
import { printableLine } from '../support/text.js';
import {
  compileJuryProgram,
  describeJuryFailure,
  JURY_PROGRAM_LIMITS,
  type JuryRun,
  runJuryProgram,
  wroteWholeOutput,
} from './jury-program.js';
import { readJuryProgram } from './read-program.js';

export const compileGenerator = (runtime: Runtime, generator: ProgramSpec): Promise<Program> =>
  compileJuryProgram(runtime, readJuryProgram(runtime, generator), 'generator');

/** The start of a sentence about one run. */
export const describeCommand = ({ generator, args, isSeed }: GeneratorCommand): string =>
  `The generator ${generator.path}, given ${isSeed ? `the seed ${args[0]}` : `"${printableLine(args.join(' '))}"`},`;

/** Returns what the generator printed. Throws a problem's error if it fails. */
export const runGenerator = async (
  runtime: Runtime,
  program: Program,
  command: GeneratorCommand,
  run: JuryRun = {},
): Promise<Buffer> => {
  const { args, timeMs } = command;
  const limits =
    timeMs === undefined
      ? JURY_PROGRAM_LIMITS
      : { ...JURY_PROGRAM_LIMITS, cpuMs: timeMs, wallMs: 2 * timeMs, fileBytes: MAX_TEST_BYTES };
  const result = await runJuryProgram(runtime, program, { ...run, args, limits });
  if (!wroteWholeOutput(program, result)) {
    throw new AssizeError('problem', `${describeCommand(command)} ${describeJuryFailure(program, result, limits)}`);
  }
  return result.stdout;
};

/** Gives the input of a test that a run made, by the test's `outputFile`. */
type ReadGenerated = (outputFile: GeneratorCommand['outputFile']) => Buffer;

/** Runs a generator in a folder of its own, where it may write several tests. They can be read while `take` runs. */
export const runGeneratorInFolder = (
  runtime: Runtime,
  program: Program,
  command: GeneratorCommand,
  take: (read: ReadGenerated) => void,
): Promise<void> => {
  const read = (path: string): Buffer => readBounded(path, MAX_TEST_BYTES, 'problem');
  const resources = Object.fromEntries((command.resources ?? []).map((path) => [basename(path), read(path)]));
  return withFiles(
    resources,
    async (cwd) => {
      const printed = await runGenerator(runtime, program, command, { cwd });
      // A link could lead to a file that the generator may not read.
      const written = listFolder(cwd).filter((name) => lstatSync(join(cwd, name)).isFile());
      take((outputFile) => {
        const file = written.find((name) => name === outputFile?.name || name.replace(/^0+/, '') === outputFile?.name);
        if (file === undefined && outputFile?.isRequired) {
          const message = `${describeCommand(command)} wrote no file "${printableLine(outputFile.name)}". Fix it.`;
          throw new AssizeError('problem', message);
        }
        return file === undefined ? printed : read(join(cwd, file));
      });
    },
    Object.keys(resources),
  );
};
