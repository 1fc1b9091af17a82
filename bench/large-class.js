// Grades 5,000 and 50,000 distinct submissions on 150 tests, to show how time and memory grow with a class.
// Usage: npm run bench:large-class -- [SIZE...]
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { assizeWithPeak, describeMachine, ROOT, write } from './tools.js';

const TESTS = 150;
const SOURCE_BYTES = 2500;

// Shell scripts need no compiler and start at once, so the time is the judge's own.
const config = write(
  'config.yaml',
  'format: 1\nlanguages:\n  shell: { extensions: .sh, tool: sh, version: [-c, echo 1], run: "{tool} {dir}/{source}" }\n',
);
for (let number = 1; number <= TESTS; number++) {
  write(`echo/${number}.in`, `${number}\n`);
  write(`echo/${number}.ans`, `${number}\n`);
}

/** One in fifty is right, and runs on every test. */
const sourceOf = (size, index) => {
  const comment = `# Student ${index} of ${size}\n`;
  return `${comment.repeat(SOURCE_BYTES / comment.length)}read n; echo ${index % 50 === 0 ? '$n' : '0'}\n`;
};

const megabytesOf = (path) => `${(statSync(path).size / 2 ** 20).toFixed(0)} MB`;

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [5000, 50_000];
console.log(`${describeMachine()}\n`);
console.log("| Submissions | Time | For each | The judge's peak memory | results.json | report.html |");
console.log('|---|---|---|---|---|---|');
for (const size of sizes) {
  for (let index = 0; index < size; index++) {
    write(`class-${size}/student ${index}.sh`, sourceOf(size, index));
  }
  const out = join(ROOT, `graded-${size}`);
  const flags = ['--problem', join(ROOT, 'echo'), '--out', out, '--config', config];
  const { ms, peakMB } = assizeWithPeak(['grade', join(ROOT, `class-${size}`), ...flags]);
  const cells = [
    size,
    `${(ms / 1000).toFixed(0)} s`,
    `${(ms / size).toFixed(1)} ms`,
    `${peakMB.toFixed(0)} MB`,
    megabytesOf(join(out, 'results.json')),
    megabytesOf(join(out, 'report.html')),
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
