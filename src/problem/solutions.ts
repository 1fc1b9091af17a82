import { join } from 'node:path';
import type { ToolFile } from '../language/tool.js';
import { listFolder } from '../support/files.js';
import { findPath } from './code.js';

export type ExpectedVerdict = 'AC' | 'WA' | 'TLE' | 'MLE' | 'OLE' | 'RTE' | 'CE';

/** A solution that comes with a problem, and what its authors say of it. */
export interface ExampleSolution extends ToolFile {
  /** Like `wrong-answer/no-sort.cpp`. */
  name: string;
  /** Its verdict must be one of these. Empty if its folder promises nothing. */
  expected: readonly ExpectedVerdict[];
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

const promiseOf = (folder: string): readonly ExpectedVerdict[] =>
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
