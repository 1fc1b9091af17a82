import type { ProblemSpec } from '../model/problem.js';
import type { JudgeResult } from '../model/result.js';

const ADVICE =
  'A program opens files, and a plain folder of tests has none. If the statement asks for files, name them with --input-file and --output-file.';

/** For whoever runs the command. It is no part of the hint, which also goes to students who cannot give a flag. */
export const fileFlagsAdvice = async (
  problems: readonly ProblemSpec[],
  results: readonly Pick<JudgeResult, 'problem' | 'hints'>[],
): Promise<string[]> => {
  const { descriptionIn } = await import('../formats/detect.js');
  const hinted = new Set(
    results.filter(({ hints }) => hints?.some(({ id }) => id === 'unexpected-file')).map(({ problem }) => problem),
  );
  return problems.some(({ id, directory }) => hinted.has(id) && descriptionIn(directory) === undefined) ? [ADVICE] : [];
};
