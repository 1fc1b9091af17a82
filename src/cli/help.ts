import { indent, paragraphs, table } from '../report/terminal/layout.js';
import type { Style } from '../report/terminal/style.js';
import type { Command } from './command.js';
import { COMMANDS } from './commands.js';
import { parserFor, usageOf } from './parse.js';

const section = (title: string, lines: readonly string[], { paint }: Style): string[] =>
  lines.length === 0 ? [] : [paint.bold(title), ...indent(lines)];

export const renderOverview = (style: Style): string[] =>
  paragraphs(
    ['Assize judges programs on generated tests, in a sandbox.'],
    section('Usage', ['assize <command> [flags]'], style),
    section('Commands', table(COMMANDS.map((command) => [usageOf(command), command.summary])), style),
    ["Run assize <command> --help for a command's flags, or assize --version for the version."],
  );

export const renderHelp = async (command: Command, style: Style): Promise<string[]> => {
  // The types that yargs would print, such as [string] for --jobs, only mislead.
  const parser = parserFor(command) as ReturnType<typeof parserFor> & {
    usageConfiguration(options: object): unknown;
  };
  parser.usageConfiguration({ 'hide-types': true });
  const [, ...flags] = (await parser.wrap(style.width).getHelp()).trim().split('\n');
  const examples = command.examples.map((example) => `assize ${example}`);
  return paragraphs(
    [`${command.summary}.`],
    section('Usage', [`assize ${usageOf(command)} [flags]`], style),
    section('Arguments', table(Object.entries(command.operands)), style),
    [style.paint.bold('Flags'), ...flags],
    section('Examples', examples, style),
  );
};
