// Measures `assize infer` on 100 MB of tests of each shape. Usage: node bench/infer.js [SHAPE...]
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, describeMachine, ROOT, timed, write } from './tools.js';

const TOTAL_BYTES = 100e6;
const REPORT_USAGE =
  "data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))";

let state = 1;
const between = (low, high) => {
  state = (state * 48271) % 2147483647;
  return low + (state % (high - low + 1));
};

const words = (count, make) => Array.from({ length: count }, make).join(' ');
const lines = (count, make) => Array.from({ length: count }, make).join('\n');
const text = (length, letters) =>
  Buffer.alloc(length)
    .map(() => letters.charCodeAt(between(0, letters.length - 1)))
    .toString();

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

const array = (n, make = () => between(1, 1e9)) => `${n}\n${words(n, make)}`;

/** A line with `n` and a second size, and then the body for that size. */
const withSizes = (n, makeBody) => {
  const other = between(Math.ceil(n / 2), n);
  return `${n} ${other}\n${makeBody(other)}`;
};

const query = (n) => {
  const left = between(1, n);
  return between(0, 1) === 0 ? `1 ${left} ${between(0, 1e9)}` : `2 ${left} ${between(left, n)}`;
};

const graphCase = () => {
  const [n, m] = [between(2, 15), between(1, 100)];
  return `${n} ${m} ${words(2, () => between(0, n - 1))}\n${lines(m, () => words(2, () => between(0, n - 1)))}`;
};

const word = () => text(between(1, 5), LETTERS);

const rule = () => [...Array.from({ length: between(0, 5) }, word), '->', word()].join(' ');

/** Each shape has the size of its large tests, and makes a test of any size. */
const SHAPES = {
  'one-file': [1e7, array],
  arrays: [5e5, array],
  'small-files': [1000, array],
  digits: [1e6, (n) => array(n, () => between(0, 9))],
  'long-integers': [2e5, (n) => array(n, () => `${between(1, 1e9 - 1)}${between(1e8, 1e9 - 1)}`)],
  reals: [2e5, (n) => `${n}\n${lines(n, () => words(2, () => (between(1, 1e9) / 1e6).toFixed(6)))}`],
  'short-rows': [2e5, (n) => `${n}\n${lines(n, () => [2, 99, 9, 999].map((high) => between(1, high)).join(' '))}`],
  queries: [2e5, (n) => withSizes(n, (q) => `${words(n, () => between(0, 1e9))}\n${lines(q, () => query(n))}`)],
  trees: [2e5, (n) => `${n}\n${lines(n - 1, (_, index) => `${between(1, index + 1)} ${index + 2}`)}`],
  graphs: [2e5, (n) => withSizes(n, (m) => lines(m, () => `${words(2, () => between(1, n))} ${between(1, 1e9)}`))],
  cases: [5e4, (t) => `${t}\n${lines(t, () => array(between(1, 8)))}`],
  'graph-cases': [3000, (t) => `${t}\n${lines(t, graphCase)}`],
  strings: [5e6, (n) => `${n}\n${text(n, LETTERS)}`],
  words: [2e5, (n) => `${n}\n${lines(n, () => text(between(1, 10), LETTERS))}`],
  'ragged-words': [4e4, (n) => `${n}\n${lines(n, rule)}`],
  patterns: [1e5, (n) => array(n, () => `${text(1, '+-')}${text(between(1, 15), LETTERS)}`)],
  commas: [1e5, (n) => `${n}\n${lines(n, () => `${words(between(1, 3), word)},${between(1, 1e5)},${between(1, 99)}`)}`],
  grids: [2000, (n) => withSizes(n, (m) => lines(n, () => text(m, '..#')))],
};

/** Three samples, and then large tests up to the total. Returns how many there are. */
const writeTests = (name) => {
  const [size, make] = SHAPES[name];
  let count = 0;
  for (let bytes = 0; bytes < 0.98 * TOTAL_BYTES; count++) {
    const input = `${make(count < 3 ? 3 + 2 * count : size - between(0, 1) * between(0, Math.floor(size / 100)))}\n`;
    write(`${name}/${count}.in`, input);
    bytes += input.length;
  }
  return count;
};

console.log(
  `${describeMachine()}\n\n| Shape | Tests | Time | CPU time | Peak memory | Notation |\n|---|---|---|---|---|---|`,
);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHAPES)) {
  const count = writeTests(name);
  const { ms, stdout, stderr } = timed(process.execPath, [
    '--import',
    REPORT_USAGE,
    CLI,
    'infer',
    join(ROOT, name),
    '--json',
  ]);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split('\n').at(-1));
  const seconds = [ms / 1e3, (userCPUTime + systemCPUTime) / 1e6].map((time) => `${time.toFixed(1)} s`);
  const notation = JSON.parse(stdout).notation.replace(/\n#.*/g, '').replace(/\n */g, '; ').replaceAll('|', '\\|');
  console.log(`| ${name} | ${count} | ${seconds.join(' | ')} | ${Math.round(maxRSS / 1024)} MB | \`${notation}\` |`);
  rmSync(join(ROOT, name), { recursive: true });
}
