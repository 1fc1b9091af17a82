import { compileOnly } from '../../executor/executor.js';
import { AssizeError } from '../../support/errors.js';
import { type Candidate, mutantSetsOf, sampleMutants, wrongExamplesOf } from './candidates.js';
import type { HardenContext } from './find-killing-test.js';

export interface Selection {
  candidates: Candidate[];
  /** The number of mutants, sampled or not. */
  mutants: number;
  warnings: string[];
}

/** Undefined if the program can be used. One that is to be mutated `mustPass`, or all its mutants would look caught. */
const whyUnusable = async (
  { session, problem, pool, signal }: HardenContext,
  { submission }: Candidate,
  mustPass: boolean,
): Promise<string | undefined> => {
  const compiled = await compileOnly(session.local, problem, submission, signal);
  if (compiled.verdict !== 'AC') {
    return `${compiled.message}\n${compiled.compileOutput}`.trim();
  }
  const judged = mustPass ? await pool.judge(submission, signal) : undefined;
  return judged?.caughtBy && `It gets ${judged.verdict} on ${judged.caughtBy}. Run \`assize verify\` for the details.`;
};

/** The programs to try, in order: the given ones, the problem's wrong examples, then as many mutants as `mutantsMs` allows. */
export const selectCandidates = async (
  context: HardenContext,
  given: readonly Candidate[],
  mutantsMs: number,
  seed: string,
): Promise<Selection> => {
  const { problem } = context;
  const { runtime } = context.session;
  for (const candidate of given) {
    const reason = await whyUnusable(context, candidate, false);
    if (reason !== undefined) {
      throw new AssizeError('usage', `${candidate.name} cannot be tried. ${reason}`);
    }
  }
  const warnings: string[] = [];
  const keepUsable = async (candidates: readonly Candidate[], mustPass: boolean): Promise<Candidate[]> => {
    const reasons = await Promise.all(candidates.map((candidate) => whyUnusable(context, candidate, mustPass)));
    const usable: Candidate[] = [];
    for (const [index, candidate] of candidates.entries()) {
      if (reasons[index] === undefined) {
        usable.push(candidate);
      } else {
        warnings.push(`${candidate.name} is left out. ${reasons[index]}`);
      }
    }
    return usable;
  };
  const examples = await keepUsable(wrongExamplesOf(runtime, problem), false);
  const mutantSets = mutantsMs > 0 ? mutantSetsOf(runtime, problem, seed) : [];
  const sample = sampleMutants(mutantSets, mutantsMs);
  const parents = await keepUsable(
    mutantSets.map(({ parent }) => parent).filter((parent) => sample.some(({ name }) => name === parent.name)),
    true,
  );
  return {
    candidates: [...given, ...examples, ...sample.filter(({ name }) => parents.some((parent) => parent.name === name))],
    mutants: mutantSets.reduce((sum, { mutants }) => sum + mutants.length, 0),
    warnings,
  };
};
