// What a run with a language's checks has shown.
import type { Debugging } from '../../languages/debug/debugging.js';
import type { Program } from '../../languages/program.js';
import type { CompileFailure } from '../compile-submission.js';
import type { TestRun } from '../tasks/task-type.js';
import { type Finding, findingOf } from './read-finding.js';

export interface Diagnosis {
  /** `unavailable`: the checks could not be run. `inconclusive`: they were stopped by a limit before the program's end. */
  status: 'found' | 'nothing' | 'inconclusive' | 'unavailable';
  /** What was done, and what came of it. */
  message: string;
  finding?: Finding;
}

/** What came of the test without the checks. A judge result does not keep the output. */
export type JudgedRun = Pick<TestRun, 'verdict' | 'message'> & { output?: Buffer };

export interface CheckedRun {
  debugging: Debugging;
  program: Program;
  run: TestRun;
  /** As the sandbox kept it. */
  stderr: string;
  judged: JudgedRun;
}

const missingLibraryIn = (output: string, { missingLibrary }: Debugging): Diagnosis | undefined =>
  missingLibrary?.pattern.test(output)
    ? {
        status: 'unavailable',
        message: `The sanitizers' libraries are not installed. Install them: ${missingLibrary.install}.`,
      }
    : undefined;

export const diagnoseBuild = ({ compileOutput, message }: CompileFailure, debugging: Debugging): Diagnosis => {
  const reason = /^.*\berror\b.*$/im.exec(compileOutput)?.[0] ?? message;
  return (
    missingLibraryIn(compileOutput, debugging) ?? {
      status: 'unavailable',
      message: `The program does not compile with ${debugging.checks}: ${reason}`,
    }
  );
};

const found = (finding: Finding, { checks }: Debugging): Diagnosis => {
  const [place] = finding.places;
  const where = place === undefined ? '' : ` at ${place.file}:${place.line}`;
  return {
    status: 'found',
    message: `It ran again with ${checks}, and a fault was found${where}. ${finding.message}`,
    finding,
  };
};

const stoppedEarly = (reason: string, { checks }: Debugging): Diagnosis => ({
  status: 'inconclusive',
  message: `It ran again with ${checks}, and nothing was found before it was stopped. ${reason}`,
});

/** The checker's message stands for an output that was not kept. */
const hasOtherOutput = (run: TestRun, { verdict, message, output }: JudgedRun): boolean =>
  run.verdict === verdict && (output === undefined ? run.message !== message : !run.output.equals(output));

const REDIRECTED = 'The checks report on standard error, which was empty. If the program redirects it, take that out.';

const adviceWithoutFinding = ({ run, stderr, judged, debugging: { unchecked } }: CheckedRun): string[] => {
  if (run.verdict === 'RTE') {
    return [run.message, ...(stderr === '' ? [REDIRECTED] : [])];
  }
  if (run.verdict === 'AC' && judged.verdict !== 'AC') {
    return [
      'This time it passed, so the failure may depend on a variable that is never set, on chance, or on a limit that this run raised.',
    ];
  }
  if (hasOtherOutput(run, judged)) {
    return [
      'This time its output was different, so it may read a variable or an array that is never set, or depend on chance.',
    ];
  }
  return [
    ...(unchecked === undefined ? [] : [`The checks do not catch ${unchecked}.`]),
    ...(run.verdict === 'WA'
      ? [`${unchecked === undefined ? 'The' : 'Otherwise the'} mistake is probably in the logic.`]
      : []),
  ];
};

/** The first warning about the submission's own code. Each line is read alone, or the next warning would pass for a caller. */
const findWarning = ({ debugging, program }: CheckedRun): Finding | undefined =>
  program.compileOutput
    .split('\n')
    .flatMap((line) => debugging.readWarning?.(line) ?? [])
    .map((warning) => findingOf(warning, debugging, program))
    .find(({ places }) => places.length > 0);

const withoutReport = (checked: CheckedRun): Diagnosis => {
  const { debugging, run } = checked;
  if (run.verdict === 'TLE' || run.verdict === 'MLE' || run.verdict === 'OLE') {
    return stoppedEarly(run.message, debugging);
  }
  // A warning may be about code that never ran, and it does not explain a crash whose report is lost.
  const finding = run.verdict === 'RTE' ? undefined : findWarning(checked);
  if (finding !== undefined) {
    return found(finding, debugging);
  }
  const sentences = [`It ran again with ${debugging.checks}, and nothing was found.`, ...adviceWithoutFinding(checked)];
  return { status: 'nothing', message: sentences.join(' ') };
};

export const diagnoseRun = (checked: CheckedRun): Diagnosis => {
  const { debugging, program, run, stderr, judged } = checked;
  // A program that goes on to give an answer may have printed an error that it had caught.
  const hasCrashed = run.verdict === 'RTE' || run.verdict === 'MLE' || run.ending?.exitCode !== 0;
  const report = hasCrashed ? debugging.readError(stderr) : undefined;
  if (report === undefined) {
    return missingLibraryIn(stderr, debugging) ?? withoutReport(checked);
  }
  const finding = findingOf(report, debugging, program);
  const hadEnoughStack = judged.verdict === 'WA' || judged.verdict === 'AC';
  return finding.cause === 'stack-overflow' && hadEnoughStack
    ? stoppedEarly('The checks make each call larger, and the stack ran out.', debugging)
    : found(finding, debugging);
};
