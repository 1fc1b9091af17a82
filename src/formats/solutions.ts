import { join } from 'node:path';
import type { ProgramFiles } from '../model/program.js';
import { listFolder } from '../support/files.js';
import { findPath } from './code.js';

export type ExpectedVerdict = 'AC' | 'WA' | 'TLE' | 'MLE' | 'OLE' | 'RTE' | 'CE';

/** Something that must hold of a solution's results. */
export interface Demand {
  /** A glob for the tests or groups that it is about. By default, all. */
  tests?: string;
  /** Every test must get one of these. */
  permitted?: readonly ExpectedVerdict[];
  /** Straying from `permitted` after the first failure is only worth a warning. */
  lenient?: boolean;
  /** Some test must get one of these. */
  required?: readonly ExpectedVerdict[];
  /** The least and the greatest score. */
  score?: readonly [number, number];
  /** It is accepted in part, with less than the full score. */
  partial?: boolean;
}

/** A solution that comes with a problem, and what its authors say of it. */
export interface ExampleSolution extends ProgramFiles {
  /** Like `wrong-answer/no-sort.cpp`. */
  name: string;
  /** Its verdict must be one of these. Empty if its folder promises nothing. */
  expected: readonly ExpectedVerdict[];
  /** If set, these are the promise, and `expected` only sums them up. */
  demands?: readonly Demand[];
  /** Its time says nothing about the limit. */
  untimed?: boolean;
}

export const ANY_REJECTION: readonly ExpectedVerdict[] = ['WA', 'TLE', 'MLE', 'OLE', 'RTE'];

const PROMISES: readonly (readonly [RegExp, readonly ExpectedVerdict[]])[] = [
  [/^(accepted|ac|correct|right)$/, ['AC']],
  [/^(wronganswer|wa)$/, ['WA']],
  [/^(timelimit(exceeded)?|tle)$/, ['TLE']],
  [/^(memorylimit(exceeded)?|mle)$/, ['MLE']],
  [/^(outputlimit(exceeded)?|ole)$/, ['OLE']],
  [/^(runtimeerror|rte|re)$/, ['RTE']],
  [/^(compil(e|ation)error|ce)$/, ['CE']],
  [/^(rejected|wrong)$/, ANY_REJECTION],
];

export const promiseOf = (folder: string): readonly ExpectedVerdict[] =>
  PROMISES.find(([pattern]) => pattern.test(folder.toLowerCase().replace(/[-_ ]/g, '')))?.[1] ?? [];

export const isAccepted = ({ expected }: ExampleSolution): boolean => expected.length === 1 && expected[0] === 'AC';

/** What lies in `solutions/<expected verdict>/`. */
export const findSolutions = (directory: string): ExampleSolution[] => {
  const root = findPath(join(directory, 'solutions')) ?? '';
  return listFolder(root).flatMap((folder) =>
    listFolder(join(root, folder)).map((file) => ({
      name: `${folder}/${file}`,
      path: join(root, folder, file),
      expected: promiseOf(folder),
    })),
  );
};
