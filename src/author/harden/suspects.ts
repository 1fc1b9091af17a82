// The programs that might be wrong and still pass: the user's, the problem's wrong examples, and mutants of its right ones.
import { basename } from 'node:path';
import { isAccepted } from '../../formats/solutions.js';
import type { Runtime } from '../../languages/runtime.js';
import type { Source } from '../../languages/source.js';
import type { Problem } from '../../model/problem.js';
import { Random } from '../../notation/random.js';
import { readTool, type ToolFile } from '../../programs/tool.js';
import { AssizeError } from '../../support/errors.js';
import { mutantsOf } from '../mutate/mutants.js';
import type { Change } from './result.js';

export interface Suspect {
  name: string;
  source: Source;
  change?: Change;
}

/** An accepted solution and its mutants, in random order. */
export interface Brood {
  parent: Suspect;
  mutants: Suspect[];
}

/** A generous guess at the milliseconds that one mutant takes. The sample must not depend on a clock, or a second run would differ. */
const COST_MS: Readonly<Record<string, number>> = {
  c: 800,
  cpp: 1300,
  python: 2500,
  pypy: 3000,
  typescript: 4000,
  java: 6000,
};

const costOf = ({ source }: Suspect): number => COST_MS[source.language] ?? 4000;

export const describeSuspect = ({ name, change }: Omit<Suspect, 'source'>): string =>
  change === undefined ? name : `${name}, line ${change.line}: ${change.before}  →  ${change.after || '(dropped)'}`;

/** One in a language that Assize does not know is passed over: `verify` tells of those. */
const readExamples = (runtime: Runtime, examples: readonly (ToolFile & { name: string })[]): Suspect[] =>
  examples.flatMap(({ name, ...example }) => {
    try {
      // Included files are added when it is compiled. The name is not its path, or a mutant would be read afresh from there.
      return [{ name, source: { ...readTool(runtime, { ...example, included: undefined }), name } }];
    } catch (error) {
      if (error instanceof AssizeError) {
        return [];
      }
      throw error;
    }
  });

export const wrongExamplesOf = (runtime: Runtime, { solutions }: Problem): Suspect[] =>
  readExamples(
    runtime,
    solutions.filter(({ expected }) => !expected.includes('AC') && !expected.includes('CE')),
  );

export const broodsOf = (runtime: Runtime, { solutions, reference }: Problem, seed: string): Brood[] => {
  const accepted = solutions.filter(isAccepted);
  const isApart = reference?.kind === 'program' && !accepted.some(({ path }) => path === reference.path);
  const parents = readExamples(runtime, [
    ...accepted,
    ...(isApart ? [{ ...reference, name: basename(reference.path) }] : []),
  ]);
  return parents
    .map((parent) => {
      const mutants = mutantsOf(parent.source).map(({ source, ...change }) => ({ name: parent.name, source, change }));
      return { parent, mutants: new Random(`${seed}/${parent.name}`).shuffle(mutants) };
    })
    .filter(({ mutants }) => mutants.length > 0);
};

/** As many mutants as the budget should allow, with an equal share of the time for each parent. */
export const sampleMutants = (broods: readonly Brood[], budgetMs: number): Suspect[] => {
  const queue = broods.flatMap(({ mutants }) =>
    mutants.map((mutant, index) => ({ mutant, due: (index + 1) * costOf(mutant) })),
  );
  let spent = 0;
  return queue
    .sort((a, b) => a.due - b.due)
    .map(({ mutant }) => mutant)
    .filter((mutant) => {
      spent += costOf(mutant);
      return spent <= budgetMs;
    });
};
