import { fingerprintLanguage } from '../languages/fingerprint.js';
import type { Runtime } from '../languages/runtime.js';
import { hashOfSource } from '../languages/source.js';
import { listedGroups } from '../model/groups.js';
import type { ProblemSpec } from '../model/problem.js';
import type { CodeSpec } from '../model/program.js';
import type { Notation } from '../notation/notation.js';
import { parseNotation } from '../notation/parse.js';
import { hashOf } from '../support/hash.js';
import { isChecktestdata, readChecktestdata } from './checktestdata/validator.js';
import { ModuleHost } from './host/module-host.js';
import type { BundledModule } from './modules/bundle.js';
import { bundleProblemModule } from './modules/bundle-confined.js';
import { readJuryProgram } from './read-program.js';
import { SCRIPTS } from './scripts.js';

/** What a problem's validators, solvers and generators are run with. */
export interface ProblemPrograms {
  runtime: Runtime;
  problem: ProblemSpec;
  notation: Notation | undefined;
  /** Keeps the derived families from calling the reference. */
  referenceIsSlow: boolean;
  /** Runs those that are modules, and makes the inputs derived from the notation. Its process starts on first use. */
  modules: ModuleHost;
}

const bundleIfModule = (runtime: Runtime, code: CodeSpec | undefined): Promise<BundledModule> | undefined =>
  code?.kind === 'module' ? bundleProblemModule(runtime, code) : undefined;

/** Throws if a module does not parse. */
export const openPrograms = async (
  runtime: Runtime,
  problem: ProblemSpec,
  referenceIsSlow = false,
): Promise<ProblemPrograms> => {
  const { notation, validators } = problem;
  const modules = {
    notation,
    resultType: problem.function?.returns,
    reference: await bundleIfModule(runtime, problem.reference),
    brute: await bundleIfModule(runtime, problem.brute),
    generator: await bundleIfModule(runtime, problem.generator),
    validators: await Promise.all(validators.flatMap((code) => bundleIfModule(runtime, code) ?? [])),
    subtasks: listedGroups(problem).map(({ where }) => where ?? ''),
  };
  return {
    runtime,
    problem,
    referenceIsSlow,
    notation: notation === undefined ? undefined : parseNotation(notation),
    modules: new ModuleHost(runtime, modules, { confined: problem.confinedTo !== undefined }),
  };
};

/** Changes whenever one of the programs or modules does, or the way that its language is compiled and run. */
export const hashOfCode = async (runtime: Runtime, parts: readonly (CodeSpec | undefined)[]): Promise<string> => {
  const hashOfPart = async (code: CodeSpec | undefined): Promise<string> => {
    if (code !== undefined && isChecktestdata(code.path)) {
      return hashOf(readChecktestdata(code));
    }
    if (code?.kind === 'program') {
      const source = readJuryProgram(runtime, code);
      const language = source.language === SCRIPTS ? '' : await fingerprintLanguage(runtime, source.language);
      const { protocol, args, argumentFormat, defines, isUnbuffered, isForSomeTests, communication } = code;
      const settings = [protocol, args, argumentFormat, defines, isUnbuffered, isForSomeTests, communication];
      return hashOf(hashOfSource(source), language, JSON.stringify(settings));
    }
    return (await bundleIfModule(runtime, code))?.script ?? '';
  };
  return hashOf(...(await Promise.all(parts.map(hashOfPart))));
};
