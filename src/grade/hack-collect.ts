import { hashOfCode } from '../formats/code.js';
import { compileSubmission, type Docket } from '../judge/judge-source.js';
import type { Program } from '../languages/program.js';
import type { Runtime } from '../languages/runtime.js';
import type { Problem } from '../model/problem.js';
import { type Oracle, openOracle } from '../search/oracle.js';
import { AssizeError } from '../support/errors.js';
import { hashOf } from '../support/hash.js';
import { anonymous, type Batch, groupAlike } from './batch.js';
import { failsClearly, findHack } from './hack-search.js';
import type { Entry } from './intake.js';

export interface HackedEvent {
  /** `hacking` starts the work on one distinct accepted submission, and `hacked` ends it. */
  type: 'hacking' | 'hacked';
  contestant: string;
  problem: string;
  /** With `hacked`. `caught`: it fails on an input that was found earlier. `failed`: the search could not be made. */
  outcome?: 'found' | 'caught' | 'survived' | 'failed';
  /** Nothing had to run, since an earlier run's results were at hand. */
  reused: boolean;
  /** Both count within the problem. */
  done: number;
  total: number;
}

export interface HackSettings {
  trials: number | undefined;
  seed: string | undefined;
  onProgress(event: HackedEvent): void;
}

export interface Find {
  input: Buffer;
  answer: Buffer;
  entry: Entry;
}

/** In base64. Empty if the search found nothing. */
type SavedSearch = [] | [input: string, answer: string];

const isSavedSearch = (value: unknown): value is SavedSearch =>
  Array.isArray(value) && [0, 2].includes(value.length) && value.every((part) => typeof part === 'string');

const isBoolean = (value: unknown): value is boolean => typeof value === 'boolean';

/** What decides a search, beyond what decides a judgement. */
const fingerprintSearch = (runtime: Runtime, problem: Problem, { seed = '1', trials }: HackSettings): string => {
  const codes = [problem.reference, problem.generator, ...problem.validators];
  return JSON.stringify([seed, trials, problem.notation?.text, codes.map((code) => code && hashOfCode(runtime, code))]);
};

const compileAgain = async (runtime: Runtime, problem: Problem, { source, file }: Entry): Promise<Program> => {
  const program = await compileSubmission(runtime, anonymous(source), problem);
  if ('verdict' in program) {
    throw new AssizeError('problem', `${file} could not be compiled a second time. ${program.message}`);
  }
  return program;
};

/** Few inputs that between them catch every accepted submission to one problem that a search can catch. */
export const collectHacks = async (
  batch: Batch,
  { problem }: Docket,
  accepted: readonly Entry[],
  settings: HackSettings,
): Promise<{ finds: Find[]; tried: number; faults: string[] }> => {
  const { runtime, journal } = batch;
  const distinct = [...(await groupAlike({ ...batch, all: false }, accepted))];
  const searching = fingerprintSearch(runtime, problem, settings);
  const finds: Find[] = [];
  const faults: string[] = [];
  let opening: Promise<Oracle> | undefined;

  const attack = async (key: string, entry: Entry): Promise<Pick<HackedEvent, 'outcome' | 'reused'>> => {
    let program: Program | undefined;
    const prepare = async (): Promise<{ oracle: Oracle; program: Program }> => {
      opening ??= openOracle(runtime, problem, { seed: settings.seed });
      const oracle = await opening;
      program ??= await compileAgain(runtime, problem, entry);
      return { oracle, program };
    };
    for (const find of finds) {
      const isCaught = await journal.remember(hashOf('try', key, find.input, find.answer), isBoolean, async () =>
        failsClearly({ runtime, ...(await prepare()) }, find),
      );
      if (isCaught) {
        return { outcome: 'caught', reused: program === undefined };
      }
    }
    const saved = await journal.remember(hashOf('search', key, searching), isSavedSearch, async () => {
      const ready = await prepare();
      const found = await findHack(runtime, ready.oracle, ready.program, settings.trials);
      return found?.answer ? [found.input.toString('base64'), found.answer.toString('base64')] : [];
    });
    const [input, answer] = saved.map((part) => Buffer.from(part, 'base64'));
    // A program that fails only now and then can pass an input and then lead to it again.
    if (input && answer && !finds.some((find) => find.input.equals(input))) {
      finds.push({ input, answer, entry });
    }
    return { outcome: input ? 'found' : 'survived', reused: program === undefined };
  };

  for (const [done, [key, sharing]] of distinct.entries()) {
    runtime.signal?.throwIfAborted();
    const entry = sharing[0]!;
    const place = { contestant: entry.contestant, problem: problem.id, total: distinct.length };
    settings.onProgress({ type: 'hacking', ...place, done, reused: false });
    const ending = await attack(key, entry).catch((error: unknown) => {
      if (!(error instanceof AssizeError) || error.fault !== 'problem' || runtime.signal?.aborted) {
        throw error;
      }
      faults.push(error.message);
      return { outcome: 'failed', reused: false } as const;
    });
    settings.onProgress({ type: 'hacked', ...place, done: done + 1, ...ending });
  }
  return { finds, tried: distinct.length - faults.length, faults };
};
