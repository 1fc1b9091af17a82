import { Chalk } from 'chalk';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { nameOf } from '../../src/cli/command.js';
import { readCommandLine } from '../../src/cli/command-line.js';
import { COMMANDS } from '../../src/cli/commands.js';
import { parseCommandLine, renderHelp } from '../../src/cli/parse.js';
import { folderWith } from '../helpers/files.js';

/** Splits at spaces, except inside single quotes. */
const read = (line) => readCommandLine(line.match(/'[^']*'|\S+/g).map((word) => word.replace(/^'(.*)'$/, '$1')));

const parse = (line) => parseCommandLine(read(line)).args;

const help = (line, width = 200) => renderHelp(read(line), { paint: new Chalk({ level: 0 }), width });

const startFolder = process.cwd();
beforeAll(() => process.chdir(folderWith({ '-a.c': '', '-x': '' })));
afterAll(() => process.chdir(startFolder));

test.each([
  // Text that looks like a number, a boolean or an object stays text.
  ['judge 0x10 1e3 --seed 007', { problem: '0x10', source: '1e3', seed: '007' }],
  ['judge true false --seed true', { problem: 'true', source: 'false', seed: 'true' }],
  ['harden 007 1e3 1.0 1.0', { problem: '007', source: ['1e3', '1.0', '1.0'] }],
  ['judge a.b c=d --seed=e.f=g', { problem: 'a.b', source: 'c=d', seed: 'e.f=g' }],
  ['judge "a" b --seed "c"', { problem: '"a"', seed: '"c"' }],
  // Flags go anywhere, in any form, and the last of a kind counts.
  [
    'judge --all a -j2 --time-limit=1.5s b --memory-limit 1MB -l c -l cpp',
    { problem: 'a', source: 'b', all: true, jobs: 2, timeLimit: 1500, memoryLimit: 2 ** 20, language: 'cpp' },
  ],
  ['judge -aj2 a b', { problem: 'a', source: 'b', all: true, jobs: 2 }],
  ['judge -aj 2 a b', { problem: 'a', source: 'b', all: true, jobs: 2 }],
  ['judge a b -j=2 --l c', { jobs: 2, language: 'c', all: false }],
  ['generate a -o/tmp/x', { out: '/tmp/x' }],
  ['--all judge a b', { problem: 'a', source: 'b', all: true }],
  ['-j 2 --seed completion judge a b', { jobs: 2, seed: 'completion' }],
  ['judge a b --scoring EACH', { scoring: 'each' }],
  ['report a -f MD', { format: 'markdown' }],
  // Switches.
  ['judge a b --all --no-all', { all: false }],
  ['judge a b --all=false --transcript=true', { all: false, transcript: true }],
  ['judge --all false a b', { all: false, problem: 'a' }],
  ['judge --no-color true a b', { problem: 'a' }],
  ['grade a -p b --dry-run --no-dry-run', { dryRun: false }],
  // A repeated flag takes one word each time.
  ['grade -p a b --problem 007 -p=c', { submissions: 'b', problem: ['a', '007', 'c'] }],
  // Values that start with a dash.
  ['judge a b --seed -5', { seed: '-5' }],
  ['judge a b --seed=--all', { seed: '--all', all: false }],
  ['stress a --reference -a.c', { reference: './-a.c' }],
  ['generate a -o -', { out: '-' }],
  // Operands that start with a dash, or that yargs has a meaning for.
  ['judge -- --all -x.cpp', { problem: '--all', source: '-x.cpp', all: false }],
  ['judge a --all -- true', { source: 'true', all: true }],
  ['harden a b -- -c -- 007', { source: ['b', '-c', '--', '007'] }],
  ['harden a', { source: [] }],
  ['judge -x -a.c', { problem: '-x', source: './-a.c' }],
  ['validate a -', { file: '-' }],
  ['user add help --data d', { name: 'help' }],
  ['judge list completion', { problem: 'list', source: 'completion' }],
])('%s', (line, values) => {
  expect(parse(line)).toMatchObject(values);
});

test.each([
  ['judge a b', { isJson: false, allowsColor: true, wantsHelp: false, wantsVersion: false }],
  ['--json judge --no-color', { isJson: true, allowsColor: false }],
  ['judge --json=true --no-color=true', { isJson: true, allowsColor: false }],
  ['judge --json=false --no-color=false', { isJson: false, allowsColor: true }],
  ['judge --json --no-json', { isJson: false }],
  ['judge --seed --json --bogus', { isJson: true }],
  ['judge -- --json --help --version', { isJson: false, wantsHelp: false, wantsVersion: false }],
  ['judge --jobs x --bogus -h', { wantsHelp: true }],
  ['judge -ah', { wantsHelp: true }],
  ['judge a b -lhaskell', { wantsHelp: false }],
  ['init help', { wantsHelp: false }],
  ['-v', { wantsVersion: true }],
  ['-V', { wantsVersion: true }],
  ['bogus --version', { wantsVersion: true }],
])('the common flags of %s', (line, values) => {
  expect(read(line)).toMatchObject(values);
});

test.each([
  ['jugde a b', 'Unknown command "jugde". Did you mean judge?'],
  ['-j 2 jugde a b', 'Unknown command "jugde". Did you mean judge?'],
  ['--json jugde', 'Did you mean judge?'],
  ['something', 'Unknown command "something". Choose from: judge, stress'],
  ['--json', 'Name a command: judge, stress'],
  ['-- judge a b', 'Name a command'],
  ['--hlep', 'Unknown flag --hlep. Did you mean --help?'],
  ['judge', 'Missing <problem> and <source>.'],
  ['judge a', 'Missing <source>. Usage: assize judge <problem> <source>'],
  ['stress', 'Missing <source>.'],
  ['judge a b c', 'Unexpected argument "c"'],
  ['run a.c 1.in', 'Unexpected argument "1.in". Give an input with --input FILE. Usage: assize run <source>'],
  ['stress a.c b.c gen.py', 'Give a brute force with --reference FILE'],
  ['judge a b judge', 'Unexpected argument "judge"'],
  ['judge a b -- -c', 'Unexpected argument "-c"'],
  ["judge a ''", 'An argument is empty.'],
  ["harden a b -- ''", 'An argument is empty.'],
  ['judge a b --time-limt 1s', 'Unknown flag --time-limt. Did you mean --time-limit?'],
  ['judge a b --job=2', 'Did you mean --jobs?'],
  ['judge a b -json', 'Did you mean --json?'],
  ['judge a b -all', 'Did you mean --all?'],
  ['judge a b --no-colour', 'Did you mean --no-color?'],
  ['judge a b -v', 'Unknown flag -v.'],
  ['judge --bogus a b', 'Unknown flag --bogus.'],
  ['judge a b --no-seed', 'Unknown flag --no-seed.'],
  ['judge a b --source c', 'Unknown flag --source.'],
  ['judge a b --seed.x 1', 'neither a flag'],
  ['judge a b --constructor', 'Unknown flag --constructor.'],
  ['judge a -x.cpp', '-x.cpp is neither a flag of assize judge nor a file'],
  ['judge a b --jobs 0', '--jobs must be a whole number from 1 to 256; got "0".'],
  ['judge a b --jobs 1.5', 'got "1.5"'],
  ['judge a b --jobs x --jobs 2', 'got "x"'],
  ['judge a b --time-limit 2', '--time-limit must be a positive amount with a unit'],
  ['judge a b --time-limit -1s', '--time-limit needs a value. CPU time for each test, like 1.5s.'],
  ['judge --time-limit -1s a b', '--time-limit needs a value'],
  ['judge a b --seed', '--seed needs a value'],
  ['judge a b --seed=', '--seed needs a value'],
  ['judge a b --seed -- c', '--seed needs a value'],
  ['judge a b --seed 1 --seed --all', '--seed needs a value'],
  ['judge a b --scoring eahc', '--scoring cannot be "eahc". Did you mean each?'],
  ['judge a b --all=yes', '--all takes no value'],
  ['judge a b -a2', '--all takes no value'],
  ['generate a', 'Missing --out'],
  ['generate a --out -', '--out needs a value'],
  ['generate a --ot x', 'Did you mean --out?'],
  ['serve', /^Missing --data\. /],
  ['user ad ana --data d', 'Unknown action "ad". Did you mean add?'],
  ['completion fish', 'Unknown shell "fish".'],
])('%s is refused', (line, message) => {
  expect(() => parse(line)).toThrow(message);
  expect(() => parse(line)).toThrow(expect.objectContaining({ fault: 'usage' }));
});

test('every way to ask for the help of a command gives the same help', async () => {
  const text = await help('judge --help');
  expect(text).toMatch(/^assize judge <problem> <source>\n.*\nArguments:\n.*\nFlags:\n.*\nCommon flags:\n/s);
  for (const line of ['help judge', '-h judge', 'judge a --jobs x -h']) {
    expect(await help(line)).toBe(text);
  }
  await expect(help('help jugde')).rejects.toThrow('Did you mean judge?');
});

test.each(COMMANDS.map(nameOf))('the help of %s fits 80 columns, and its examples parse', async (name) => {
  expect(await help(`help ${name}`, 80)).not.toMatch(/.{81}/);
  const [, examples = ''] = (await help(`help ${name}`)).split('Examples:');
  for (const [, example] of examples.matchAll(/^ {2}assize ([^>\n]*)/gm)) {
    expect(parse(example)._).toEqual([name]);
  }
});
