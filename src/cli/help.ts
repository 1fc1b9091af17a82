import { indent, paragraphs, table } from '../report/terminal/layout.js';
import type { Style } from '../report/terminal/style.js';
import type { Command } from './command.js';
import { COMMANDS } from './commands.js';
import { flagsOf, usageOf } from './parse.js';

const section = (title: string, lines: readonly string[], { paint }: Style): string[] =>
  lines.length === 0 ? [] : [paint.bold(title), ...indent(lines)];

export const renderOverview = (style: Style): string[] =>
  paragraphs(
    ['Assize judges programs on generated tests, in a sandbox.'],
    section('Usage', ['assize <command> [flags]'], style),
    section('Commands', table(COMMANDS.map((command) => [usageOf(command), command.summary])), style),
    ["Run assize <command> --help for a command's flags, or assize --version for the version."],
  );

const layOutFlags = async (command: Command, width: number): Promise<string[]> => {
  const { default: yargs } = await import('yargs');
  const layout = yargs().detectLocale(false).help(false).version(false).wrap(width);
  for (const { name, describe, alias, isSwitch } of flagsOf(command)) {
    layout.option(name, { describe, alias, type: isSwitch ? 'boolean' : 'string' });
  }
  // The types that yargs would print, such as [string] for --jobs, only mislead.
  (layout as typeof layout & { usageConfiguration(options: object): unknown }).usageConfiguration({
    'hide-types': true,
  });
  return (await layout.getHelp()).trim().split('\n').slice(1);
};

export const renderHelp = async (command: Command, style: Style): Promise<string[]> => {
  const flags = await layOutFlags(command, style.width);
  const examples = command.examples.map((example) => `assize ${example}`);
  return paragraphs(
    [`${command.summary}.`],
    section('Usage', [`assize ${usageOf(command)} [flags]`], style),
    section('Arguments', table(Object.entries(command.operands)), style),
    [style.paint.bold('Flags'), ...flags],
    section('Examples', examples, style),
  );
};
