import yargs, { type Argv } from 'yargs';
import type { CliCommand } from './command.js';

/** Methods of yargs 18 that its type definitions lack. */
interface UntypedMethods {
  usageConfiguration(configuration: { 'hide-types': boolean }): void;
  getGroups(): Record<string, string[] | undefined>;
  getOptions(): {
    key: Record<string, boolean>;
    boolean: string[];
    alias: Record<string, string[] | undefined>;
    choices: Record<string, string[] | undefined>;
  };
}

/** A flag or an operand, as a command's builder declared it. */
export interface Declaration {
  name: string;
  letter: string | undefined;
  isSwitch: boolean;
  choices: readonly string[];
}

const OPERANDS_HEADING = 'Arguments:';
export const FLAGS_HEADING = 'Flags:';

/** Turns off yargs' guesses, so that `007` and `1e3` stay text and a dot in a flag makes no object. */
const PARSER_CONFIGURATION = { 'dot-notation': false, 'parse-numbers': false, 'parse-positional-numbers': false };

/** Yargs with the flags that every command takes, and no commands. */
export const createYargs = (words: readonly string[] = []) => {
  const parser = yargs(words)
    .scriptName('assize')
    .locale('en')
    .updateStrings({ 'Positionals:': OPERANDS_HEADING, 'Options:': FLAGS_HEADING })
    .parserConfiguration(PARSER_CONFIGURATION)
    .exitProcess(false)
    // Yargs' own --help would also take a last operand "help", as in `assize user add help`, and would ignore --json.
    .help(false)
    .version(false)
    .options({
      json: { type: 'boolean', describe: 'Print one JSON document; progress goes to standard error' },
      color: { type: 'boolean', describe: 'Use colour in a pipe too; --no-color uses none at all' },
      help: { type: 'boolean', alias: 'h', describe: 'Show this help' },
      version: { type: 'boolean', describe: 'Show the version' },
    })
    .group(['json', 'color', 'help', 'version'], 'Common flags:');
  const withMethods = parser as typeof parser & UntypedMethods;
  // Every value reaches yargs as text, so its hints, like [string] for --jobs, would mislead.
  withMethods.usageConfiguration({ 'hide-types': true });
  return withMethods;
};

/** Reads `words` with a command's flags, but checks nothing and so never fails. Unknown flags count as operands. */
export const parseLeniently = (words: readonly string[], command: CliCommand | undefined) => {
  const parser = createYargs().parserConfiguration({ ...PARSER_CONFIGURATION, 'unknown-options-as-args': true });
  command?.builder(parser);
  // The second argument, which the types lack, stops yargs before validation.
  return parser.parseSync(words, true as never);
};

export const declarationsOf = (command: CliCommand | undefined): { flags: Declaration[]; operands: Declaration[] } => {
  const parser = createYargs();
  command?.builder(parser);
  const options = parser.getOptions();
  const operandNames = parser.getGroups()[OPERANDS_HEADING] ?? [];
  const declarationOf = (name: string): Declaration => ({
    name,
    letter: options.alias[name]?.[0],
    isSwitch: options.boolean.includes(name),
    choices: options.choices[name] ?? [],
  });
  const flagNames = Object.keys(options.key).filter((name) => name.length > 1 && !operandNames.includes(name));
  return { flags: flagNames.map(declarationOf), operands: operandNames.map(declarationOf) };
};

/** What yargs would print for `words`. */
export const captureOutput = (parser: Argv, words: readonly string[]): string => {
  let captured = '';
  parser.parseSync(words, {}, (_error, _args, output) => {
    captured = output;
  });
  return captured;
};
