import { dirname, join, resolve } from 'node:path';
import { DEFAULT_PORT, EXTENSION_PORTS } from '../../contestant/companion/ports.js';
import type { ListenEvent } from '../../contestant/listen.js';
import type { StressPair } from '../../contestant/problem-folder.js';
import { paragraphs } from '../../report/terminal/layout.js';
import { renderReceived, renderStressAdvice } from '../../report/terminal/listen.js';
import { printableLine } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { type Context, defineCommand, type Printable, STOPPED } from '../command.js';
import { config, jobs, switchFlag, textFlag, toOptions, valueFlag, wholeNumber } from '../flags.js';
import { debug, printableResult, reportSave, stepOf } from '../judging.js';
import { optionalOperand } from '../operands.js';
import { asPath, quoteWord } from '../shell.js';

type EventOf<Type> = Extract<ListenEvent, { type: Type }>;

const stressCommandOf = ({ solution, bruteForce }: StressPair, configPath: string | undefined): string[] => {
  const folder = asPath(dirname(solution));
  const reference = asPath(bruteForce ?? join(folder, 'brute.py'));
  const parts = [
    ['assize', 'stress', folder, asPath(solution)],
    ['--reference', reference],
    ['--save', `${folder}/tests`],
    ...(configPath === undefined ? [] : [['--config', configPath]]),
  ];
  return parts.map((words) => words.map(quoteWord).join(' '));
};

const describeListening = ({ port, problems }: EventOf<'listening'>, directory: string): Printable => ({
  json: { schema: 1, event: 'listening', url: `http://127.0.0.1:${port}`, port, directory: resolve(directory) },
  render: () => [
    `Listening on http://127.0.0.1:${port}. Ctrl-C stops.`,
    `Problems go to ${printableLine(resolve(directory))}`,
    ...(EXTENSION_PORTS.includes(port) ? [] : [`Add ${port} to the custom ports in the extension's options.`]),
    ...(problems === 0 ? [] : [`Watching the ${counted(problems, 'problem')} already there.`]),
    "Click Competitive Companion's button on a problem's or a contest's page.",
  ],
});

const describeReceived = ({ problem, position, total }: EventOf<'received'>): Printable => {
  const { file, folder, source, samples, isNew, notes } = problem;
  return {
    json: { schema: 1, event: 'received', title: file.title, url: file.url, folder, source, samples, isNew, notes },
    render: (style) => ['', ...renderReceived(problem, total > 1 ? `${position}/${total}` : '', style)],
  };
};

const describeJudged = ({ result, source, stress }: EventOf<'judged'>, configPath: string | undefined): Printable => {
  const command = stress && stressCommandOf(stress, configPath);
  const printable = printableResult(result, { event: 'judged', source, stress: command?.join(' ') });
  return {
    ...printable,
    render: (style) =>
      paragraphs(
        [...printable.render(style)],
        command ? renderStressAdvice(command, stress?.bruteForce !== undefined, style) : [],
      ),
  };
};

const report = (event: ListenEvent, directory: string, configPath: string | undefined, context: Context): void => {
  if (event.type === 'listening') {
    context.emit(describeListening(event, directory));
  } else if (event.type === 'received') {
    context.emit(describeReceived(event));
  } else if (event.type === 'judged') {
    context.emit(describeJudged(event, configPath));
  } else {
    reportSave(event, context);
  }
};

export const listenCommand = defineCommand({
  command: 'listen [dir]',
  describe: 'Take problems from the browser, and judge each save',
  builder: (yargs) =>
    yargs
      .positional('dir', optionalOperand("Where each problem's folder goes; by default, here"))
      .options(
        toOptions({
          port: valueFlag(
            `The port for the Competitive Companion extension; by default ${DEFAULT_PORT}`,
            wholeNumber(0, 65535),
          ),
          template: textFlag("A source file to copy into each problem's folder", 't'),
          all: switchFlag('Run every test, even after a failure', 'a'),
          debug,
          jobs,
          config,
        }),
      )
      .example('$0 listen', '')
      .example('$0 listen round-40 --template template.cpp --debug', ''),
  handler: async ({ dir: directory = '.', port = DEFAULT_PORT, ...flags }, context) => {
    const { listen } = await import('../../contestant/listen.js');
    await listen(directory, {
      ...flags,
      port,
      signal: context.signal,
      onProgress: (event) => context.progress.report(stepOf(event)),
      onEvent: (event) => report(event, directory, flags.config, context),
    });
    return STOPPED;
  },
});
