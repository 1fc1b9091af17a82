// A problem's side of a stress test: valid inputs with their answers. It knows nothing of the programs under test.

import { readTestFile } from '../formats/stored-tests.js';
import type { Runtime } from '../languages/runtime.js';
import type { Problem } from '../model/problem.js';
import { InputError } from '../notation/errors.js';
import { Random } from '../notation/random.js';
import { readInput } from '../notation/read.js';
import type { Values } from '../notation/values.js';
import { brokenGuarantee, openInspector } from '../programs/inspector.js';
import { watched } from '../programs/modules/guard.js';
import { TOOL_LIMITS } from '../programs/tool.js';
import { cleanData } from '../support/decode.js';
import { AssizeError } from '../support/errors.js';
import { hashOf } from '../support/hash.js';
import { settleAll } from '../support/promises.js';
import { MIB } from '../support/units.js';
import { hideProblem } from '../testset/tests.js';
import { type Families, type Origin, openFamilies, openGenerator } from './inputs.js';
import { inBatches, remembering } from './keep.js';
import { measure } from './measure.js';
import { EARLY, LONG_OPENING, MODEST, OPENING } from './plan.js';
import type { SolvedInput } from './probe.js';
import { PATIENCE_MS, Reach } from './reach.js';
import { openReference, type Reply } from './reference.js';

export interface OracleOptions {
  seed?: string | undefined;
  /** A program that prints an input, given a seed. It replaces the families as the source of trials. */
  generator?: string | undefined;
  /** The reference may be a brute force, so stay within what it can answer. Otherwise a slow one is at fault. */
  mayBeSlow?: boolean | undefined;
  /** How much of the trials to keep for the next program. */
  memoryBytes?: number | undefined;
}

export interface Trial extends SolvedInput {
  /** The input's hash. */
  key: string;
  family: string;
  /** What a family was asked for, or how many items a generator printed. Undefined for a stored test. */
  size: number | undefined;
}

export interface Oracle {
  problem: Problem;
  /** Each answer starts an interpreter. */
  startsSlowly: boolean;
  reach: Pick<Reach, 'lacks' | 'maxDigits'>;
  /** The draws that were skipped as invalid, and the rule that one of them broke. */
  refused: { count: number; reason: string | undefined };
  /** Undefined where a draw led nowhere or repeats an earlier trial. */
  trial(index: number): Promise<Trial | undefined>;
  /** So many draws come first and are all small. */
  smallDraws: number;
  isLarge(index: number): boolean;
  /** Undefined if the input is invalid. */
  solve(input: Buffer): Promise<SolvedInput | undefined>;
  /** Runs `task` under one watchdog, if the modules allow that. */
  together<Result>(task: () => Result): Result;
  draw: Families['draw'] | undefined;
  /** The generator program, if trials come from one. */
  generator: string | undefined;
}

/** Past this many trials, repeats are no longer looked for. */
export const MAX_KEYS = 1_000_000;

export const openOracle = async (runtime: Runtime, problem: Problem, options: OracleOptions = {}): Promise<Oracle> => {
  const { seed = '1', generator, mayBeSlow = false, memoryBytes = 128 * MIB } = options;
  const { notation, reference: code } = problem;
  if (code === undefined) {
    throw new AssizeError(
      'usage',
      'Nothing gives the right answers. Name a solution that is right, however slow, with --reference FILE.',
    );
  }
  if (notation === undefined && generator === undefined) {
    throw new AssizeError(
      'usage',
      "Nothing describes the input. Give its notation, as in --input 'n:1..100; a[n]:0..1e9', or a program that prints one with --generator FILE.",
    );
  }
  hideProblem(runtime, problem);
  const patienceMs = generator === undefined ? PATIENCE_MS : Math.max(PATIENCE_MS, problem.limits.timeMs);
  const timeMs = mayBeSlow ? patienceMs : Math.max(TOOL_LIMITS.cpuMs, 5 * problem.limits.timeMs);
  const opening = [
    openReference(runtime, problem, code, timeMs),
    // Without the notation it runs the validator programs alone.
    openInspector(runtime, { ...problem, notation: undefined }),
    generator === undefined ? undefined : openGenerator(runtime, problem, generator, seed),
  ] as const;
  await settleAll<unknown>(opening.filter((promise) => promise !== undefined));
  const [reference, runValidators, generate] = await Promise.all(opening);
  const smallDraws = mayBeSlow && reference.startsSlowly ? LONG_OPENING : OPENING;
  const families =
    notation && openFamilies(mayBeSlow ? { ...problem, reference: undefined } : problem, notation, seed, smallDraws);
  const reach = new Reach(reference, families?.ladder);
  const sharesWatchdog =
    !mayBeSlow && code.kind === 'module' && problem.validators.every(({ kind }) => kind === 'module');

  const read = (input: Buffer): Values | undefined => {
    const values = notation && readInput(notation, input);
    const broken = values && brokenGuarantee(problem, values);
    if (broken !== undefined) {
      throw new InputError(broken);
    }
    return values;
  };
  const insist = (reply: Reply): Buffer => {
    if ('fault' in reply) {
      throw reply.fault;
    }
    return reply.answer;
  };
  const refused: Oracle['refused'] = { count: 0, reason: undefined };
  /** Everything that modules do for an input is done before the first await. */
  const solve = async (input: Buffer, luck: number, origin?: Origin): Promise<SolvedInput | undefined> => {
    try {
      const values = read(input);
      if (sharesWatchdog) {
        return { input, answer: insist(reference(input, values) as Reply) };
      }
      await runValidators(input);
      const answer = mayBeSlow ? await reach.answer(input, values, luck) : insist(await reference(input, values));
      return { input, answer };
    } catch (error) {
      if (!(error instanceof InputError)) {
        throw error;
      }
      if (origin?.blame !== undefined) {
        throw origin.blame(input, error);
      }
      if (origin !== undefined) {
        refused.count++;
        refused.reason ??= error.message.replace(/\.$/, '');
      }
      return undefined;
    }
  };
  const together = <Result>(task: () => Result): Result => (sharesWatchdog ? watched(task, timeMs) : task());

  const firstIndexes = new Map<string, number>();
  const makeTrial = async (index: number, origin: Origin): Promise<Trial | undefined> => {
    const { key, solving } = together(() => {
      const input = origin.make();
      const key = input && hashOf(input);
      if (input === undefined || (firstIndexes.get(key!) ?? index) < index) {
        return {};
      }
      if (firstIndexes.size < MAX_KEYS) {
        firstIndexes.set(key!, index);
      }
      const luck = index < EARLY || !mayBeSlow ? 0 : new Random(key!).fraction();
      return { key, solving: solve(input, luck, origin) };
    });
    const solved = await solving;
    if (solved === undefined) {
      return undefined;
    }
    const { family, answerPath } = origin;
    const answer = solved.answer ?? (answerPath === undefined ? undefined : cleanData(readTestFile(answerPath)));
    const size = generate ? measure(solved.input).weight : origin.size;
    return { input: solved.input, answer, key: key!, family, size };
  };

  const isLarge = (index: number): boolean =>
    generate === undefined && (families!.originAt(index).size ?? 0) > MODEST / 4;
  const draft = (index: number): Promise<Trial | undefined> => makeTrial(index, families!.originAt(index));
  const make = generate
    ? async (index: number): Promise<Trial | undefined> => makeTrial(index, await generate(index))
    : sharesWatchdog
      ? inBatches(draft, isLarge, timeMs)
      : draft;
  const trial = remembering(make, memoryBytes);

  return {
    ...{ problem, reach, refused, trial, smallDraws, isLarge, together, generator, draw: families?.draw },
    startsSlowly: reference.startsSlowly ?? false,
    solve: async (input) => together(() => solve(input, 0)),
  };
};
