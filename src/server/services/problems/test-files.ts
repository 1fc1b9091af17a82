import { readTestFile } from '../../../formats/stored-tests.js';
import type { SubmissionFile } from '../../../model/submission.js';
import { repairAll } from '../../../support/file-guard.js';
import { guardsOfTests, locateTest, replacedFilesOf } from '../../../testset/guard.js';
import type { PreparedProblem } from '../../../testset/prepare.js';

/** A changed test is either replaced by a copy of what was read, or cannot be repaired. */
export const hasChangedTests = ({ tests }: PreparedProblem): Promise<boolean> =>
  repairAll(guardsOfTests(tests)).then(
    () => tests.some((test) => replacedFilesOf(test).length > 0),
    () => true,
  );

/** A problem's inputs, each named after its test. */
export const readInputs = async ({ tests }: PreparedProblem): Promise<SubmissionFile[]> => {
  await repairAll(guardsOfTests(tests));
  return tests.map((test) => ({ name: `${test.name}.in`, content: readTestFile(locateTest(test).inputPath) }));
};
