import { setImmediate } from 'node:timers/promises';
import { inspect } from 'node:util';
import { renderError, renderWarning } from '../report/terminal/style.js';
import { AssizeError, codeOf, fileError, messageOf } from '../support/errors.js';
import { VERSION } from '../support/package.js';
import { type CommandResult, type Context, EXIT, STOPPED, textResult } from './command.js';
import { type CommandLine, readCommandLine } from './command-line.js';
import { COMPLETION_FLAG, complete } from './complete.js';
import { Interruption, watchInterrupts } from './interrupt.js';
import { jsonLines } from './json.js';
import { parseCommandLine, renderHelp } from './parse.js';
import { startProgress } from './progress.js';
import { openScreen, type Screen } from './screen.js';

const execute = async (
  line: CommandLine,
  out: Screen,
  err: Screen,
  signal: AbortSignal,
): Promise<CommandResult | typeof STOPPED> => {
  if (line.wantsVersion) {
    return textResult('version', VERSION);
  }
  if (line.wantsHelp) {
    return textResult('help', await renderHelp(line, out.style));
  }
  const { command, args } = parseCommandLine(line);
  const progressScreen = line.isJson ? err : out;
  const progress = await startProgress(progressScreen);
  const printAboveProgress = (screen: Screen, text: string): void => {
    progress.clear();
    screen.print([text]);
  };
  const context: Context = {
    signal,
    progress,
    announce: (json, lines) => {
      progress.stop();
      out.print(line.isJson ? [...jsonLines(json)] : lines);
    },
    log: (text) => printAboveProgress(progressScreen, text),
    warn: (message) => printAboveProgress(err, renderWarning(message, err.style)),
  };
  try {
    return await command.handler(args, context);
  } finally {
    progress.stop();
  }
};

const describeError = (error: unknown): { fault: string; message: string; status: number } => {
  if (error instanceof Interruption) {
    return { fault: 'interrupted', message: error.message, status: error.status };
  }
  if (error instanceof AssizeError) {
    return { fault: error.fault, message: error.message, status: error.fault === 'system' ? EXIT.failed : EXIT.usage };
  }
  const message = `Assize failed unexpectedly: ${messageOf(error)}\nRun it again with ASSIZE_DEBUG=1 to see where.`;
  return { fault: 'system', message, status: EXIT.failed };
};

/** Errors quote arguments, and a misplaced one may be a URL with a password. The placeholder "password" in our own example URLs stays. */
const hidePasswords = (message: string): string =>
  message.replace(/(?<=\w:\/\/[^\s:@]*:)\S+(?=@)/g, (password) => (password === 'password' ? password : '***'));

/** Runs one command line: prints its result or its error, and sets the exit status. */
export const runCommandLine = async (args: readonly string[]): Promise<void> => {
  if (args[0] === COMPLETION_FLAG) {
    openScreen('stdout', false).print(complete(args.slice(1)));
    return;
  }
  const line = readCommandLine(args);
  const out = openScreen('stdout', line.allowsColor);
  const err = openScreen('stderr', line.allowsColor);
  const signal = watchInterrupts(line.command?.stopsSlowly === true);
  let isFinished = false;

  const finish = (status: number): void => {
    isFinished = true;
    process.exitCode = status;
  };
  const fail = (cause: unknown): void => {
    const error = signal.aborted ? signal.reason : cause;
    const { status, fault, message: fullMessage } = describeError(error);
    const message = hidePasswords(fullMessage);
    const trace = process.env.ASSIZE_DEBUG === '1' ? `\n${inspect(error)}` : '';
    err.print([error instanceof Interruption ? message : renderError(message + trace, err.style)]);
    if (line.isJson && !isFinished) {
      out.print([...jsonLines({ schema: 1, error: { fault, message } })]);
    }
    finish(status);
  };
  const crash = (error: unknown): void => {
    fail(error);
    process.exit();
  };
  process.on('uncaughtException', crash);
  process.on('beforeExit', () => {
    if (!isFinished) {
      crash(new Error('it stopped with its work unfinished'));
    }
  });
  // A reader that closes the pipe early, such as `head`, changes neither the work nor the exit status.
  out.stream.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') {
      crash(fileError('system', 'write to', 'standard output', error));
    }
  });
  err.stream.on('error', () => undefined);

  try {
    const commandResult = await execute(line, out, err, signal);
    if (commandResult === STOPPED) {
      finish(EXIT.ok);
      return;
    }
    const { status, render, warnings = [], isPartial } = commandResult;
    if (!isPartial) {
      signal.throwIfAborted();
    }
    err.print(warnings.map((warning) => renderWarning(warning, err.style)));
    await out.printMany(line.isJson ? jsonLines(commandResult.json) : render(out.style));
    finish(signal.aborted ? describeError(signal.reason).status : status);
  } catch (error) {
    // Ctrl-C also reaches child processes, and their exit can be reported just before the signal is.
    await setImmediate();
    fail(error);
  }
};
