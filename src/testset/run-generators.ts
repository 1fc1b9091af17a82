// Runs the generator programs of a test plan.

import { join } from 'node:path';
import { readTestFile } from '../formats/stored-tests.js';
import type { Program } from '../languages/program.js';
import type { ProgramSpec } from '../model/program.js';
import type { GeneratorCommand } from '../model/test-plan.js';
import { compileGenerator, GeneratorCrash, runGenerator, runGeneratorInFolder } from '../programs/generator.js';
import type { ProblemPrograms } from '../programs/problem-programs.js';
import { isFile } from '../support/files.js';
import { groupBy } from '../support/group-by.js';
import { required } from '../support/required.js';
import { dataWriterFor } from './data-writer.js';

export interface GeneratedTest {
  input: Buffer;
  answer?: Buffer | undefined;
}

/** The programs that these commands run, each once. */
export const generatorsOf = (commands: readonly GeneratorCommand[]): ProgramSpec[] => {
  const steps = commands.flatMap((command) => [command, ...(command.filters ?? [])]);
  return [...new Map(steps.map(({ generator }) => [generator.path, generator])).values()];
};

const runKeyOf = ({ generator, args, stdinPath }: GeneratorCommand): string =>
  JSON.stringify([generator.path, args, stdinPath]);

/** The command for the next try, if it has one left. */
const retryOf = ({ retries, ...command }: GeneratorCommand): GeneratorCommand | undefined => {
  if (retries === undefined || retries.count === 0) {
    return undefined;
  }
  const seed = retries.seed + 1;
  const args = command.args.map((arg) => arg.replace(String(retries.seed), String(seed)));
  return { ...command, args, retries: { count: retries.count - 1, seed } };
};

/** Commands with the same program and arguments share a run, whose tests wait in `scratch` for their turn. */
export const openGenerators = async (
  { runtime, problem }: ProblemPrograms,
  scratch: string,
  commands: readonly GeneratorCommand[],
): Promise<(command: GeneratorCommand, signal: AbortSignal) => Promise<GeneratedTest>> => {
  const write = dataWriterFor(problem, scratch);
  const compiled = new Map<string, Program>();
  for (const generator of generatorsOf(commands)) {
    compiled.set(generator.path, await compileGenerator(runtime, generator));
  }
  const programOf = ({ generator }: GeneratorCommand): Program =>
    required(compiled.get(generator.path), 'the generator');
  const pathOf = (command: GeneratorCommand, ending: string): string =>
    join(scratch, `${commands.indexOf(command)}.${ending}`);
  const commandsByRun = groupBy(commands, runKeyOf);
  const runs = new Map<string, Promise<void>>();

  const run = (command: GeneratorCommand, key: string, signal: AbortSignal): Promise<void> =>
    runGeneratorInFolder({ ...runtime, signal }, programOf(command), command, (generated) => {
      for (const sharing of commandsByRun.get(key) ?? []) {
        write(pathOf(sharing, 'in'), generated.inputOf(sharing));
        const answer = generated.answerOf(sharing);
        if (answer !== undefined) {
          write(pathOf(sharing, 'ans'), answer);
        }
      }
    }).catch((error: unknown) => {
      const retry = error instanceof GeneratorCrash ? retryOf(command) : undefined;
      return retry === undefined ? Promise.reject(error) : run(retry, key, signal);
    });

  return async (command, signal) => {
    const key = runKeyOf(command);
    runs.set(key, runs.get(key) ?? run(command, key, signal));
    await runs.get(key);
    let input = readTestFile(pathOf(command, 'in'));
    for (const filter of command.filters ?? []) {
      input = await runGenerator({ ...runtime, signal }, programOf(filter), filter, { stdin: input });
    }
    if (command.frame !== undefined) {
      input = Buffer.concat([Buffer.from(command.frame[0]), input, Buffer.from(command.frame[1])]);
    }
    const answerPath = pathOf(command, 'ans');
    return { input, answer: isFile(answerPath) ? readTestFile(answerPath) : undefined };
  };
};
