import { Chalk } from 'chalk';
import { expect, test } from 'vitest';
import { renderHardenResult } from '../../src/report/terminal/harden.js';

const render = (result) =>
  renderHardenResult(
    {
      added: [],
      inputs: { inferred: null },
      notes: [],
      mutants: 0,
      tried: 1,
      caughtBefore: 1,
      caughtAfter: 1,
      interrupted: false,
      ...result,
    },
    { paint: new Chalk({ level: 0 }), width: 100 },
  ).join('\n');

const caught = { name: 'old.c', status: 'caught-before', verdict: 'WA', test: 'sample/1' };

test('a source that the tests already catch is named, with its test', () => {
  const text = render({ suspects: [caught] });
  expect(text).toMatch(/Already caught\n +old\.c +WA on sample\/1\n\nNo test to add/);
  expect(text).not.toContain('not tried');
});

test.each([
  [true, 'Interrupted'],
  [false, 'Out of time'],
])('a search that was cut short is reported as unfinished (interrupted: %s)', (interrupted, cause) => {
  const text = render({ interrupted, suspects: [caught, { name: 'mine.c', status: 'not-reached' }] });
  expect(text).toMatch(/Not tried to the end\n +mine\.c/);
  expect(text).toContain(`${cause}: 1 of 2 programs not tried`);
  expect(text).not.toContain('No test to add');
});

test('the change in a long line is not cut off', () => {
  const start = 'x = y; '.repeat(30);
  const change = { line: 1, before: `${start}f(a < b);`, after: `${start}f(a <= b);` };
  const text = render({ suspects: [{ name: 'long.c', status: 'no-difference-found', change }] });
  expect(text).toMatch(/- ….*f\(a < b\);\n +\+ ….*f\(a <= b\);/);
});
