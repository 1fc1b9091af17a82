import { join } from 'node:path';
import type { ExampleSolution, ExpectedVerdict } from '../model/solution.js';
import { ANY_REJECTION } from '../model/solution.js';
import { listFolder } from '../support/files.js';
import { findPath } from './code.js';

const FOLDER_VERDICTS: readonly (readonly [RegExp, readonly ExpectedVerdict[]])[] = [
  [/^(accepted|ac|correct|right)$/, ['AC']],
  [/^(wronganswer|wa)$/, ['WA']],
  [/^(timelimit(exceeded)?|tle)$/, ['TLE']],
  [/^(memorylimit(exceeded)?|mle)$/, ['MLE']],
  [/^(outputlimit(exceeded)?|ole)$/, ['OLE']],
  [/^(runtimeerror|rte|re)$/, ['RTE']],
  [/^(compil(e|ation)error|ce)$/, ['CE']],
  [/^(rejected|wrong)$/, ANY_REJECTION],
];

export const verdictsOfFolder = (folder: string): readonly ExpectedVerdict[] =>
  FOLDER_VERDICTS.find(([pattern]) => pattern.test(folder.toLowerCase().replace(/[-_ ]/g, '')))?.[1] ?? [];

/** The solutions in `solutions/<expected verdict>/`. */
export const findSolutions = (directory: string): ExampleSolution[] => {
  const root = findPath(join(directory, 'solutions')) ?? '';
  return listFolder(root).flatMap((folder) =>
    listFolder(join(root, folder)).map((file) => ({
      name: `${folder}/${file}`,
      path: join(root, folder, file),
      expected: verdictsOfFolder(folder),
    })),
  );
};
