// The site keeps results for as long as it runs, so a problem's tests may have changed between two of them.
import type { GradeResults } from '../model/grade-results.js';
import type { JudgeResult } from '../model/result.js';

/** The results that were judged on the same tests. */
export interface TestSet {
  testNames: string[];
  /** Undefined if all these results are older than that field. */
  problemHash: string | undefined;
  results: JudgeResult[];
}

export const ranAnyTest = ({ verdict, tests }: JudgeResult): boolean =>
  verdict !== 'CE' && tests.some((test) => test.verdict !== 'SKIPPED');

/** A result with no `problemHash` can be told apart only by its tests' names. */
const belongsTo = ({ problemHash, tests }: JudgeResult, set: TestSet): boolean =>
  (problemHash === undefined || set.problemHash === undefined || problemHash === set.problemHash) &&
  tests.length === set.testNames.length &&
  tests.every(({ name }, index) => name === set.testNames[index]);

/** The test sets of a problem's results, in order of first use. A result that ran no test is in none. */
export const testSetsOf = (results: readonly JudgeResult[], problemId: string): TestSet[] => {
  const sets: TestSet[] = [];
  for (const result of results.filter((result) => result.problem === problemId && ranAnyTest(result))) {
    const { problemHash, tests } = result;
    const set = sets.find((set) => belongsTo(result, set));
    if (set === undefined) {
      sets.push({ testNames: tests.map(({ name }) => name), problemHash, results: [result] });
    } else {
      set.problemHash ??= problemHash;
      set.results.push(result);
    }
  }
  return sets;
};

/** The results' own warnings, and one for each problem whose results come from several test sets. */
export const warningsOf = ({ warnings, problems, submissions }: GradeResults): string[] => [
  ...warnings,
  ...problems
    .map(({ id, title }) => ({ title, count: testSetsOf(submissions, id).length }))
    .filter(({ count }) => count > 1)
    .map(
      ({ title, count }) =>
        `The results for ${title} come from ${count} different test sets, so their scores may not be comparable. Its tests, limits or checker changed between submissions. Judge them again to compare them.`,
    ),
];
