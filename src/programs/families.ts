// A family is a named way to generate inputs at several sizes, such as "all equal". A derived family is built
// automatically from the problem's input notation. The others are written in its generator module.
import { Random } from '../notation/random.js';
import { answerBoundaryFamily } from './answer-boundary.js';
import { withVariedAnswers } from './answer-variety.js';
import type { FamilyInfo } from './host/module-host.js';
import type { InputFamily } from './input-family.js';
import type { ProblemPrograms } from './problem-programs.js';
import { referenceAnswers } from './reference-answers.js';
import { withValidInputs } from './valid-inputs.js';

export const isDerived = ({ path }: FamilyInfo): boolean => path === undefined;

/** The derived families, then the generator's. There are none without a notation. */
export const listFamilies = async (programs: ProblemPrograms): Promise<InputFamily[]> => {
  const { runtime, notation, modules } = programs;
  const hosted = (notation === undefined ? [] : await modules.families(runtime.signal)).map(
    (info, family): InputFamily => ({
      ...info,
      generate: (request, signal) => modules.generate({ ...request, family }, signal),
    }),
  );
  const derived = withValidInputs(programs, hosted.filter(isDerived));
  const own = hosted.filter((family) => !isDerived(family));
  const answers = referenceAnswers(programs);
  if (notation === undefined || answers === undefined) {
    return [...derived, ...own];
  }
  const varied = withVariedAnswers(derived, answers, runtime.signal);
  return [...varied, ...answerBoundaryFamily(notation, answers, varied), ...own];
};

/** The source of chance for a family's test number `index` in the test set. */
export const randomForTest = (seed: string, family: FamilyInfo, index: number): Random =>
  new Random(`${seed}/${isDerived(family) ? 'derived' : 'own'}/${family.name}/${index}`);
