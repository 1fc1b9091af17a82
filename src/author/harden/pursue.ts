import { compileSubmission } from '../../judge/judge-source.js';
import type { Program } from '../../languages/program.js';
import type { Runtime } from '../../languages/runtime.js';
import { examine, startsQuickly } from '../../search/examine.js';
import { hunt } from '../../search/hunt.js';
import type { Oracle } from '../../search/oracle.js';
import type { Failing } from '../../search/probe.js';
import { AssizeError } from '../../support/errors.js';
import type { Gauntlet } from './gauntlet.js';
import type { SuspectResult } from './result.js';
import type { Suspect } from './suspects.js';

export interface Pursuit {
  runtime: Runtime;
  gauntlet: Gauntlet;
  oracle: Oracle;
  /** The counterexamples so far. Each new suspect meets them before a search of its own. */
  finds: Failing[];
}

/** `program` and `find` are set for a suspect that only a new input catches. */
export type Fate = Pick<SuspectResult, 'status' | 'test' | 'verdict'> & { program?: Program; find?: Failing };

/** Counted, not timed, so that a second run searches just as far. The first 330 or so cover every size. */
const TRIALS = { mutant: { quick: 700, slow: 120 }, written: { quick: 10_000, slow: 340 } };
const SHRINK_MS = 3000;

/** A test must catch its program every time, so a slow run counts only if it is well past the limit. */
export const catches = async (
  { runtime, oracle }: Pursuit,
  program: Program,
  find: Failing,
): Promise<Failing | undefined> => {
  const failing = await examine({ runtime, oracle, program }, find);
  return failing?.verdict === 'TLE' ? examine({ runtime, oracle, program }, find, { slack: 1.3 }) : failing;
};

const findFailure = async (pursuit: Pursuit, suspect: Suspect, program: Program): Promise<Failing | undefined> => {
  const { runtime, oracle, finds } = pursuit;
  for (const find of finds) {
    if ((await catches(pursuit, program, find)) !== undefined) {
      return find;
    }
  }
  const isQuick = startsQuickly({ runtime, oracle, program });
  const trials = TRIALS[suspect.change === undefined ? 'written' : 'mutant'][isQuick ? 'quick' : 'slow'];
  const { failing } = await hunt(runtime, oracle, program, { trials, shrinkMs: SHRINK_MS });
  runtime.signal?.throwIfAborted();
  const confirmed = failing?.answer === undefined ? undefined : await catches(pursuit, program, failing);
  finds.push(...(confirmed === undefined ? [] : [confirmed]));
  return confirmed;
};

/** Tries the current tests on a suspect and, if it passes them, searches for an input that it fails on. */
export const pursue = async (pursuit: Pursuit, suspect: Suspect): Promise<Fate> => {
  const program = await compileSubmission(pursuit.runtime, suspect.source, pursuit.oracle.problem);
  if ('verdict' in program) {
    if (program.verdict === 'JE') {
      throw new AssizeError('system', program.message);
    }
    return { status: 'does-not-compile' };
  }
  const caught = await pursuit.gauntlet.firstCatch(pursuit.runtime, program);
  if (caught !== undefined) {
    return { status: 'caught-before', test: caught.name, verdict: caught.verdict as Fate['verdict'] };
  }
  const find = await findFailure(pursuit, suspect, program);
  return find === undefined ? { status: 'no-difference-found' } : { status: 'caught-now', program, find };
};
