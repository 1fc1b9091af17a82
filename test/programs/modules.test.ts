import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadProblem } from '../../src/index.js';
import { doubling, generated } from '../helpers/problems.js';

const withReference = (text) => doubling('', { 'reference.ts': text });

test.for([
  [
    '\nexport default () => {\n  throw new Error("oops");\n};',
    /reference.ts:3 threw an error: oops\nThis was on the test/,
  ],
  ['export default () => { 1 +; };', /reference.ts:1: Unexpected/],
  ['export default () => {};', /returned undefined/],
  ['export default () => [1];', /returned an array/],
  ['export default () => 1 / 0;', /returned Infinity/],
  ['export default () => 3 ** 40;', /not exact. Return a bigint/],
  ['export default async () => 1;', /returned a promise/],
  ['export default () => "";', /gave no output on any test/],
  ['export default 5;', /must export a function/],
  ['export default () => process.exit(0);', /process.exit\(\) is not for modules/],
  ['import { exit } from "node:process"; export default () => exit(0);', /process.exit\(\) is not for modules/],
  ['export const solve = () => 1;', /must be a .ts file with `export default`/],
])('explains the reference %j', async ([text, message]) => {
  await expect(generated(withReference(text))).rejects.toThrow(message);
});

test.for([
  ['validator', '() => new Error("no")', /returned an object. Return nothing/],
  ['validator', '() => "never"', /has no tests/],
  ['generator', '[{ name: "a", sizes: [], build() {} }, { name: "b" }]', /entry 2 is not one/],
  ['generator', '[{ name: "a", sizes: [1], build: () => ({ n: 4 }) }]', /"a" made invalid input at size 1/],
  ['generator', '[{ name: "a", sizes: [1], build: () => "4" }]', /"a" made invalid input at size 1/],
  ['generator', '[{ name: "a", sizes: [1], build() {} }]', /"a" made nothing at size 1/],
])('explains the %s %s', async ([key, value, message]) => {
  await expect(generated(doubling(`${key}: m.ts`, { 'm.ts': `export default ${value};` }))).rejects.toThrow(message);
});

test.for([
  ['// Use 0 as default\nconsole.log(0);', 'program'],
  ['/*\nexport default 1;\n*/ console.log(0); export {};', 'program'],
  ['/** Doubles. */ export default () => 1;', 'module'],
  ['const f = () => "//"; export { f as default };', 'module'],
])('%j is a %s', async ([text, kind]) => {
  expect((await loadProblem(withReference(text))).reference.kind).toBe(kind);
});

test('a module may have its own `process`', async () => {
  const { tests } = await generated(withReference('const process = ({ n }) => 7 * n; export default process;'));
  expect(readFileSync(tests[0].answer, 'utf8')).toBe('7\n');
});

test('a reference that hangs is stopped and named, and the process goes on working meanwhile', async () => {
  let ticks = 0;
  const timer = setInterval(() => ticks++, 100);
  const making = generated(withReference('export default () => { for (;;); };'), { jobs: 4 });
  await expect(making).rejects.toThrow(/reference.ts did not finish in 10 s/);
  clearInterval(timer);
  expect(ticks).toBeGreaterThan(10);
});
