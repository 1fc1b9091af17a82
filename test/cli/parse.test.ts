import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/commands.js';
import { parseArguments } from '../../src/cli/parse.js';

const parse = (line) => {
  const [name, ...args] = line.split(' ');
  const command = COMMANDS.find((candidate) => candidate.name === name);
  return parseArguments(command, args);
};

test('text that looks like a number stays text', () => {
  expect(parse('judge 0x10 1e3 --seed 007')).toMatchObject({ operands: ['0x10', '1e3'], flags: { seed: '007' } });
  expect(parse('judge a b --seed -5').flags.seed).toBe('-5');
});

test('flags go anywhere, in any form, and the last of a kind counts', () => {
  expect(parse('judge --all a -j2 --time-limit=1.5s b --memory-limit 1MB -l c -l cpp')).toMatchObject({
    operands: ['a', 'b'],
    flags: { all: true, jobs: 2, timeLimit: 1500, memoryLimit: 2 ** 20, language: 'cpp', seed: undefined, json: false },
  });
});

test('what follows -- is no flag', () => {
  expect(parse('judge -- --all -x.cpp')).toMatchObject({ operands: ['--all', '-x.cpp'], flags: { all: false } });
});

test.each([
  ['judge a', 'Missing <source>. Usage: assize judge <problem> <source>'],
  ['judge a b c', 'Unexpected argument "c"'],
  ['judge a b --time-limt 1s', 'Unknown flag --time-limt. Did you mean --time-limit?'],
  ['judge a b --job=2', 'Did you mean --jobs?'],
  ['judge a b -json', 'Did you mean --json?'],
  ['judge a b -all', 'Did you mean --all?'],
  ['judge a b --no-all', 'Unknown flag --no-all.'],
  ['judge a b --constructor', 'Unknown flag --constructor.'],
  ['judge a -x.cpp', '-x.cpp is neither a flag of assize judge nor a file'],
  ['judge a b --jobs 0', '--jobs must be a whole number from 1 to 256; got "0".'],
  ['judge a b --jobs 1.5', 'got "1.5"'],
  ['judge a b --time-limit 2', '--time-limit must be a positive amount with a unit'],
  ['judge a b --time-limit -1s', '--time-limit needs a value. CPU time for each test, like 1.5s.'],
  ['judge a b --seed', '--seed needs a value'],
  ['judge a b --seed 1 --seed --all', '--seed needs a value'],
  ['judge a b --all=yes', '--all takes no value'],
  ['generate a', 'Missing --out'],
  ['generate a --ot x', 'Did you mean --out?'],
])('%s is refused', (line, message) => {
  expect(() => parse(line)).toThrow(message);
});

test.each(COMMANDS.flatMap(({ examples }) => examples))('the example "%s" parses', (example) => {
  expect(() => parse(example)).not.toThrow();
});
