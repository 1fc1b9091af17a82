import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** Users keep files like this one. Never edit it to make a test pass: add a newer one beside it. */
export const RESULTS_V1 = resolve('test/grade/results-v1.json');

export const savedResults = () => JSON.parse(readFileSync(RESULTS_V1, 'utf8'));

/** Results in which each of `names` has the first attempt of the saved ones, with `changes`. */
export const resultsOfNames = (names, changes = {}) => {
  const saved = savedResults();
  return {
    ...saved,
    contestants: names.map((name) => ({ name, scores: { sum: 0 }, total: 0 })),
    submissions: names.map((contestant) => ({ ...saved.submissions[0], contestant, counts: true, ...changes })),
    ignored: [],
    warnings: [],
  };
};
