import { setImmediate } from 'node:timers/promises';
import { inspect } from 'node:util';
import { renderError, renderWarning } from '../report/terminal/style.js';
import { AssizeError, codeOf, fileError, messageOf } from '../support/errors.js';
import { VERSION } from '../support/package.js';
import { suggest } from '../support/suggest.js';
import { type Command, type Context, EXIT, type Outcome } from './command.js';
import { COMMANDS } from './commands.js';
import { renderHelp, renderOverview } from './help.js';
import { Interruption, watchInterrupts } from './interrupt.js';
import { flagPart, parseArguments } from './parse.js';
import { startProgress } from './progress.js';
import { openScreen, type Screen } from './screen.js';

interface Session {
  isJson: boolean;
  out: Screen;
  err: Screen;
  signal: AbortSignal;
}

/** The command is the first word, unless flags and their values come before it. */
const findCommand = (words: readonly string[]): Command | undefined => {
  const names = COMMANDS.map(({ name }) => name);
  const afterFlags = words[0]?.startsWith('-') ? words.find((word) => names.includes(word)) : undefined;
  const word = afterFlags ?? words.find((candidate) => !candidate.startsWith('-'));
  if (word !== undefined && !names.includes(word)) {
    throw new AssizeError('usage', `Unknown command "${word}". ${suggest(word, names)}`);
  }
  return COMMANDS.find(({ name }) => name === word);
};

const answerWith = (field: string, lines: string[]): Outcome => ({
  status: EXIT.ok,
  json: { schema: 1, [field]: lines.join('\n') },
  render: () => lines,
});

const execute = async (args: readonly string[], { isJson, out, err, signal }: Session): Promise<Outcome> => {
  const words = flagPart(args);
  if (words.includes('--version') || words[0] === '-v' || words[0] === '-V') {
    return answerWith('version', [VERSION]);
  }
  const command = findCommand(words[0] === 'help' ? words.slice(1) : words);
  if (args.length === 0 || words[0] === 'help' || words.includes('--help') || words.includes('-h')) {
    return answerWith('help', command ? await renderHelp(command, out.style) : renderOverview(out.style));
  }
  if (command === undefined) {
    const unknown = words.find((word) => word !== '--json' && word !== '--no-color');
    const hint = unknown === undefined ? '' : `Unknown flag ${unknown}. ${suggest(unknown, ['--help', '--version'])} `;
    throw new AssizeError('usage', `${hint}Name a command: ${COMMANDS.map(({ name }) => name).join(', ')}.`);
  }
  const parsed = parseArguments(command, args.toSpliced(args.indexOf(command.name), 1));
  const progress = await startProgress(isJson ? err : out);
  try {
    const announce: Context['announce'] = (json, lines) => {
      progress.stop();
      out.print(isJson ? [toJson(json)] : lines);
    };
    const say = (screen: Screen, line: string): void => {
      progress.makeRoom();
      screen.print([line]);
    };
    const log = (line: string): void => say(isJson ? err : out, line);
    const warn = (message: string): void => say(err, renderWarning(message, err.style));
    return await command.run({ ...parsed, signal, progress, announce, log, warn });
  } finally {
    progress.stop();
  }
};

// JSON.stringify leaves DEL, the C1 controls and the marks that reorder text as they are, and a terminal obeys them.
const toJson = (value: object): string =>
  JSON.stringify(value, undefined, 2).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const explain = (error: unknown): { fault: string; message: string; status: number } => {
  if (error instanceof Interruption) {
    return { fault: 'interrupted', message: error.message, status: error.status };
  }
  if (error instanceof AssizeError) {
    return { fault: error.fault, message: error.message, status: error.fault === 'system' ? EXIT.failed : EXIT.usage };
  }
  const message = `Assize failed unexpectedly: ${messageOf(error)}\nRun it again with ASSIZE_DEBUG=1 to see where.`;
  return { fault: 'system', message, status: EXIT.failed };
};

/** Runs one command line: prints what it has to say and sets the exit status. */
export const runCommandLine = async (args: readonly string[]): Promise<void> => {
  // These two are read ahead of the parser, since they also govern how its errors are printed.
  const isOn = (flag: string): boolean => flagPart(args).some((word) => word === flag || word === `${flag}=true`);
  const isJson = isOn('--json');
  const [out, err] = [openScreen('stdout', isOn('--no-color')), openScreen('stderr', isOn('--no-color'))];
  const signal = watchInterrupts(COMMANDS.some(({ name, stopsSlowly }) => stopsSlowly && name === args[0]));
  let hasAnswered = false;

  const fail = (error: unknown): void => {
    const { status, fault, message } = explain(error);
    // A URL in the wrong place is quoted back like any other argument.
    const reason = {
      fault,
      message: message.replace(/(?<=\w:\/\/[^\s:@]*:)\S+(?=@)/g, (password) =>
        password === 'password' ? password : '***',
      ),
    };
    const trace = process.env.ASSIZE_DEBUG === '1' ? `\n${inspect(error)}` : '';
    err.print([error instanceof Interruption ? reason.message : renderError(reason.message + trace, err.style)]);
    out.print(isJson && !hasAnswered ? [toJson({ schema: 1, error: reason })] : []);
    hasAnswered = true;
    process.exitCode = status;
  };
  const crash = (error: unknown): void => {
    fail(signal.aborted ? signal.reason : error);
    process.exit();
  };
  process.on('uncaughtException', crash);
  process.on('beforeExit', () => hasAnswered || crash(new Error('it stopped with its work unfinished')));
  // A reader that has left, such as `head`, changes neither the work nor the exit status.
  out.stream.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') {
      crash(fileError('system', 'write to', 'standard output', error));
    }
  });
  err.stream.on('error', () => undefined);

  try {
    const {
      status,
      json,
      render,
      warnings = [],
      isPartial,
      isOrderlyStop,
    } = await execute(args, { isJson, out, err, signal });
    if (isOrderlyStop) {
      [hasAnswered, process.exitCode] = [true, status];
      return;
    }
    if (!isPartial) {
      signal.throwIfAborted();
    }
    err.print(warnings.map((warning) => renderWarning(warning, err.style)));
    out.print(isJson ? [toJson(json)] : render(out.style));
    hasAnswered = true;
    process.exitCode = signal.aborted ? explain(signal.reason).status : status;
  } catch (error) {
    // Ctrl-C also reaches child processes, and news of their death can arrive just before the signal does.
    await setImmediate();
    fail(signal.aborted ? signal.reason : error);
  }
};
