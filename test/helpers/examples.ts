import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { languageOfFile } from '../../src/languages/detect.js';
import { BUILT_IN_LANGUAGES } from '../../src/languages/table.js';

export const PROBLEMS = ['willows', 'potions', 'olympiad'];

const VERDICTS = {
  accepted: 'AC',
  'wrong-answer': 'WA',
  'time-limit-exceeded': 'TLE',
  'memory-limit-exceeded': 'MLE',
  'run-time-error': 'RTE',
};

/** A built-in problem's example solutions, each with the verdict that its folder promises and the tool that it needs. */
export const examplesOf = (problem) =>
  Object.entries(VERDICTS).flatMap(([folder, verdict]) =>
    readdirSync(join('problems', problem, 'solutions', folder)).map((file) => ({
      name: `${folder}/${file}`,
      path: join('problems', problem, 'solutions', folder, file),
      verdict,
      tool: languageOfFile(BUILT_IN_LANGUAGES, file).tool[0],
    })),
  );
