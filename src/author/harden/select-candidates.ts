import { compileOnly } from '../../executor/executor.js';
import { AssizeError } from '../../support/errors.js';
import { type Candidate, mutantSetsOf, sampleMutants, wrongExamplesOf } from './candidates.js';
import type { Hardening } from './find-killing-test.js';

export interface Selection {
  suspects: Candidate[];
  /** How many there are, sampled or not. */
  mutants: number;
  warnings: string[];
}

/** Why a program cannot take part, if it cannot. Mutants of one that already fails would all look caught. */
const objectionTo = async (
  { session, problem, pool, signal }: Hardening,
  { submission }: Candidate,
  mustPass: boolean,
): Promise<string | undefined> => {
  const compiled = await compileOnly(session.local, problem, submission, signal);
  if (compiled.verdict !== 'AC') {
    return `${compiled.message}\n${compiled.compileOutput}`.trim();
  }
  const judged = mustPass ? await pool.judge(submission, signal) : undefined;
  return judged?.caughtBy && `It gets ${judged.verdict} on ${judged.caughtBy}, so \`assize verify\` has more to say.`;
};

/** The programs to try, in order: the given ones, the problem's wrong examples, then as many mutants as `mutantsMs` allows. */
export const selectCandidates = async (
  hardening: Hardening,
  given: readonly Candidate[],
  mutantsMs: number,
  seed: string,
): Promise<Selection> => {
  const { problem } = hardening;
  const { runtime } = hardening.session;
  for (const suspect of given) {
    const objection = await objectionTo(hardening, suspect, false);
    if (objection !== undefined) {
      throw new AssizeError('usage', `${suspect.name} cannot be tried. ${objection}`);
    }
  }
  const warnings: string[] = [];
  const admit = async (candidates: readonly Candidate[], mustPass: boolean): Promise<Candidate[]> => {
    const objections = await Promise.all(candidates.map((candidate) => objectionTo(hardening, candidate, mustPass)));
    warnings.push(
      ...objections.flatMap((objection, index) =>
        objection === undefined ? [] : `${candidates[index]!.name} is left out. ${objection}`,
      ),
    );
    return candidates.filter((_, index) => objections[index] === undefined);
  };
  const examples = await admit(wrongExamplesOf(runtime, problem), false);
  const mutantSets = mutantsMs > 0 ? mutantSetsOf(runtime, problem, seed) : [];
  const sample = sampleMutants(mutantSets, mutantsMs);
  const parents = await admit(
    mutantSets.filter(({ mutants }) => sample.includes(mutants[0]!)).map(({ parent }) => parent),
    true,
  );
  return {
    suspects: [...given, ...examples, ...sample.filter(({ name }) => parents.some((parent) => parent.name === name))],
    mutants: mutantSets.reduce((sum, { mutants }) => sum + mutants.length, 0),
    warnings,
  };
};
