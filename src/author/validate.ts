import { asProblem } from '../formats/load.js';
import { type RuntimeOptions, withRuntime } from '../languages/runtime.js';
import type { ProblemSpec } from '../model/problem.js';
import { MAX_TEST_BYTES } from '../model/test-plan.js';
import { InputError } from '../notation/errors.js';
import { openPrograms } from '../programs/problem-programs.js';
import { openValidator } from '../programs/validator.js';
import { cleanData } from '../support/decode.js';
import { AssizeError } from '../support/errors.js';
import { readBounded } from '../support/files.js';

export interface ValidateResult {
  schema: 1;
  valid: boolean;
  /** Null if it is valid, or if the error is not on a single line. */
  line: number | null;
  /** The value and the rule that it breaks. */
  message: string;
  /** The groups that a valid input belongs to. */
  groups: string[];
  notes: string[];
}

/** Says whether a file is strictly valid input for a problem. */
export const validate = async (
  problemOrId: ProblemSpec | string,
  path: string,
  options: RuntimeOptions = {},
): Promise<ValidateResult> => {
  const problem = await asProblem(problemOrId);
  if (problem.notation === undefined && problem.validators.length === 0) {
    throw new AssizeError(
      'usage',
      `${problem.directory} does not describe its input. Add a problem.yaml with \`input\`.`,
    );
  }
  const bytes = readBounded(path, MAX_TEST_BYTES, 'usage');
  const input = cleanData(bytes);
  const notes =
    input === bytes
      ? []
      : [
          'It has a byte order mark or CR or CRLF line ends. Assize removes them before a program sees it; other judges may not.',
        ];
  try {
    const groups = await withRuntime(options, async (runtime) =>
      (await openValidator(await openPrograms(runtime, problem)))(input),
    );
    return { schema: 1, valid: true, line: null, message: '', groups, notes };
  } catch (error) {
    if (error instanceof InputError) {
      return { schema: 1, valid: false, line: error.line ?? null, message: error.message, groups: [], notes };
    }
    throw error;
  }
};
