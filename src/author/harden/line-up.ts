import { compileSubmission } from '../../judge/judge-source.js';
import { AssizeError } from '../../support/errors.js';
import type { Pursuit } from './pursue.js';
import { broodsOf, type Suspect, sampleMutants, wrongExamplesOf } from './suspects.js';

export interface LineUp {
  suspects: Suspect[];
  /** How many there are, sampled or not. */
  mutants: number;
  warnings: string[];
}

/** Why a program cannot take part, if it cannot. Mutants of one that already fails would all look caught. */
const objectionTo = async (
  { runtime, gauntlet, oracle }: Pursuit,
  { source }: Suspect,
  mustPass: boolean,
): Promise<string | undefined> => {
  const program = await compileSubmission(runtime, source, oracle.problem);
  if ('verdict' in program) {
    return `${program.message}\n${program.compileOutput}`.trim();
  }
  const caught = mustPass ? await gauntlet.firstCatch(runtime, program) : undefined;
  return caught && `It gets ${caught.verdict} on ${caught.name}, so \`assize verify\` has more to say.`;
};

/** The programs to try, in order: the given ones, the problem's wrong examples, then as many mutants as `mutantsMs` allows. */
export const lineUp = async (
  pursuit: Pursuit,
  given: readonly Suspect[],
  mutantsMs: number,
  seed: string,
): Promise<LineUp> => {
  const { runtime, oracle } = pursuit;
  for (const suspect of given) {
    const objection = await objectionTo(pursuit, suspect, false);
    if (objection !== undefined) {
      throw new AssizeError('usage', `${suspect.name} cannot be tried. ${objection}`);
    }
  }
  const warnings: string[] = [];
  const admit = async (candidates: readonly Suspect[], mustPass: boolean): Promise<Suspect[]> => {
    const objections = await Promise.all(candidates.map((candidate) => objectionTo(pursuit, candidate, mustPass)));
    warnings.push(
      ...objections.flatMap((objection, index) =>
        objection === undefined ? [] : `${candidates[index]!.name} is left out. ${objection}`,
      ),
    );
    return candidates.filter((_, index) => objections[index] === undefined);
  };
  const examples = await admit(wrongExamplesOf(runtime, oracle.problem), false);
  const broods = mutantsMs > 0 ? broodsOf(runtime, oracle.problem, seed) : [];
  const sample = sampleMutants(broods, mutantsMs);
  const parents = await admit(
    broods.filter(({ mutants }) => sample.includes(mutants[0]!)).map(({ parent }) => parent),
    true,
  );
  return {
    suspects: [...given, ...examples, ...sample.filter(({ name }) => parents.some((parent) => parent.name === name))],
    mutants: broods.reduce((sum, { mutants }) => sum + mutants.length, 0),
    warnings,
  };
};
