// Runs the cases that a package has for its own validators and checker.

import { readTestFile } from '../../formats/stored-tests.js';
import type { CheckerTest, ValidatorTest } from '../../model/program-tests.js';
import { InputError } from '../../notation/errors.js';
import { type Check, openChecker } from '../../programs/checker.js';
import { readEvaluatorCode } from '../../programs/evaluator-code.js';
import { openValidator, type Validate } from '../../programs/validator.js';
import { AssizeError } from '../../support/errors.js';
import { counted } from '../../support/units.js';
import { cleanInput } from '../../testset/stored.js';
import {
  type CheckContext,
  type CheckReport,
  catchProblemError,
  failed,
  warning,
  whyOutputCannotBeChecked,
} from './check.js';
import type { Finding } from './result.js';

/** A file as a program gets it. No line end is added, since its lack may be the very fault that a case shows. */
const readCase = ({ problem }: CheckContext, path: string): Buffer =>
  cleanInput(readTestFile(path), problem.testPlan.lineEnds);

const tryValidators = async (context: CheckContext, validate: Validate, test: ValidatorTest): Promise<Finding[]> => {
  const { inputPath, isValid } = test;
  const outcome = await catchProblemError(() => validate(readCase(context, inputPath), test));
  if (outcome instanceof InputError) {
    return isValid ? [failed(`${inputPath} is not valid input: ${outcome.message}. Fix it or the validator.`)] : [];
  }
  if (outcome instanceof AssizeError) {
    return [failed(`${inputPath} could not be validated. ${outcome.message}`)];
  }
  if (isValid) {
    return [];
  }
  return context.problem.programTests?.lacksValidator
    ? [warning(`${inputPath} should be invalid, and only a validator that is not run here could reject it.`)]
    : [failed(`${inputPath} should be invalid, but no validator rejects it. Make one stricter.`)];
};

const tryChecker = async (context: CheckContext, check: Check, test: CheckerTest): Promise<Finding[]> => {
  const { inputPath, outputPath, answerPath, checkerSettings, isAccepted } = test;
  const outcome = await catchProblemError(async () =>
    check({
      readInput: () => readCase(context, inputPath),
      output: readCase(context, outputPath),
      answer: readCase(context, answerPath),
      settings: checkerSettings,
      signal: context.runtime.signal,
    }),
  );
  if (outcome instanceof AssizeError || outcome.verdict === 'JE') {
    return [failed(`${outputPath} could not be checked.\n${outcome.message}`)];
  }
  if ((outcome.verdict === 'AC') === isAccepted) {
    return [];
  }
  return isAccepted
    ? [failed(`${outputPath} should be accepted, but the checker rejects it. Fix either.\n${outcome.message}`)]
    : [failed(`${outputPath} should be rejected, but the checker accepts it. Make the checker stricter.`)];
};

const withCases = async <Case>(
  report: CheckReport,
  cases: readonly Case[],
  noun: string,
  tryCase: (test: Case) => Promise<Finding[]>,
): Promise<CheckReport> => {
  const findings: Finding[] = [];
  for (const test of cases) {
    findings.push(...(await tryCase(test)));
  }
  return {
    summary: `${report.summary}; ${cases.length - findings.length} of ${counted(cases.length, noun)} as expected`,
    findings: [...(report.findings ?? []), ...findings],
  };
};

/** Adds the package's cases for its validators to the report on its tests. */
export const withValidatorTests = async (context: CheckContext, given: CheckReport): Promise<CheckReport> => {
  const { validatorTests = [], errors = [] } = context.problem.programTests ?? {};
  const report =
    errors.length === 0 ? given : { ...given, findings: [...(given.findings ?? []), ...errors.map(failed)] };
  if (validatorTests.length === 0) {
    return report;
  }
  const validate = await openValidator(context.programs);
  return withCases(report, validatorTests, 'validator case', (test) => tryValidators(context, validate, test));
};

/** Adds the package's cases for its checker to the report on that. */
export const withCheckerTests = async (context: CheckContext, report: CheckReport): Promise<CheckReport> => {
  const { runtime, problem } = context;
  const { checkerTests = [] } = problem.programTests ?? {};
  if (checkerTests.length === 0 || whyOutputCannotBeChecked(problem) !== undefined) {
    return report;
  }
  // A case's answer is the setter's choice, so the checker is not asked whether it accepts that too.
  const check = await openChecker(runtime, { ...(await readEvaluatorCode(runtime, problem)), answersAreHints: true });
  return withCases(report, checkerTests, 'checker case', (test) => tryChecker(context, check, test));
};
