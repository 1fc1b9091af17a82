import type { Runtime } from '../languages/runtime.js';
import type { CheckOutcome } from '../programs/compare/outcome.js';
import { KATTIS_ACCEPTED, kattisCall, readKattisOutcome, takeFeedback } from '../programs/protocols/kattis.js';
import { interactorArgs, readTestlibOutcome } from '../programs/protocols/testlib.js';
import { TOOL_LIMITS, toolRequest } from '../programs/tool.js';
import type { Peer, RunResult } from '../sandbox/run.js';
import { runLimitsOf, runSubmission } from './run-submission.js';
import { readTranscript } from './transcript.js';
import { bytesOf, type Exhibit, type Performance, type Referee, type Trial } from './trial.js';

/** What an interactor dies of when the program leaves in the middle of the talk. */
const LEFT_ALONE = /BrokenPipeError|EOFError|Broken pipe|EPIPE|NoSuchElementException/;

const peerOf = (
  runtime: Runtime,
  { program, problem, transcript }: Trial,
  referee: Referee,
  folder: string,
  args: readonly string[],
): Peer => {
  const call = kattisCall(folder, args);
  const isKattis = referee.protocol === 'kattis';
  // The program must be the first to run out of patience when each waits for the other.
  const limits = {
    ...TOOL_LIMITS,
    wallMs: TOOL_LIMITS.wallMs + 10 * runLimitsOf(problem.limits, program.language).wallMs,
  };
  const request = toolRequest(runtime, referee.program, {
    ...call,
    limits,
    args: isKattis ? call.args : interactorArgs(folder),
  });
  return { ...request, acceptCode: isKattis ? KATTIS_ACCEPTED : 0, transcript };
};

const readInteractor = (
  referee: Referee,
  result: RunResult,
  folder: string,
  args: readonly string[] | undefined,
): CheckOutcome => {
  const outcome =
    referee.protocol === 'kattis'
      ? readKattisOutcome(referee.program, result, folder)
      : readTestlibOutcome(referee.program, result, args);
  const wasLeft = !result.endedFirst && (result.signal === 'SIGPIPE' || LEFT_ALONE.test(result.stderr.toString()));
  return outcome.verdict === 'JE' && wasLeft
    ? { verdict: 'WA', message: 'The program ended before the interactor had finished.' }
    : outcome;
};

/** Runs a submission piped to the interactor, on the `input` and `answer` in `folder`. Whichever fails first decides. */
export const interact = async (
  runtime: Runtime,
  trial: Trial,
  referee: Referee,
  exhibit: Exhibit,
  folder: string,
): Promise<Performance> => {
  const peer = peerOf(runtime, trial, referee, folder, [...(referee.args ?? []), ...(exhibit.checkerArgs ?? [])]);
  const talk = await runSubmission(
    runtime,
    { ...trial, problem: { ...trial.problem, io: {} } },
    { args: exhibit.args, files: exhibit.files, peer },
  );
  const { run } = talk;
  const execution = { ...talk, run: { ...run, stdout: Buffer.alloc(0) } };
  const transcript = trial.transcript ? readTranscript(run.stdout) : undefined;
  // A program that is over its time when the interactor rejects was over it first.
  const failedFirst = talk.verdict !== 'AC' && (!run.peer!.endedFirst || run.exceeded === 'cpu');
  const outcome = failedFirst ? undefined : readInteractor(referee, run.peer!, folder, exhibit.checkerArgs);
  if (outcome?.verdict === 'AC' && talk.verdict !== 'AC') {
    return { execution, outcome: undefined, transcript };
  }
  if (outcome?.verdict !== 'AC' || referee.protocol === 'kattis') {
    return { execution, outcome, transcript };
  }
  const output = takeFeedback(folder, 'tout') ?? Buffer.alloc(0);
  const checked = await trial.check({
    readInput: () => bytesOf(exhibit.input),
    output,
    answer: bytesOf(exhibit.answer),
    args: exhibit.checkerArgs,
  });
  return {
    execution: { ...talk, run: { ...run, stdout: output } },
    outcome: checked.verdict === 'AC' ? { ...outcome, ...checked } : checked,
    transcript,
  };
};
