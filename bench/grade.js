// Grades 200 and 2,000 distinct submissions to willows, then opens the larger report in Chromium.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { chromium } from 'playwright-core';
import { assize, assizeWithPeak, describeMachine, ROOT, write } from './tools.js';

const RIGHT = readFileSync('problems/willows/solutions/accepted/dp.c', 'utf8');
const WRONG = '#include <stdio.h>\nint main(void) { return puts("2") < 0; }\n';

const gradeClass = (size) => {
  for (let index = 0; index < size; index++) {
    write(`class-${size}/student ${index}.c`, `${index % 4 === 0 ? RIGHT : WRONG}// ${size} ${index}\n`);
  }
  const out = join(ROOT, `graded-${size}`);
  const { ms, peakMB } = assizeWithPeak(['grade', join(ROOT, `class-${size}`), '--problem', 'willows', '--out', out]);
  const { submissions } = JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'));
  const accepted = submissions.filter(({ verdict }) => verdict === 'AC').length;
  console.log(
    `${submissions.length} submissions, ${accepted} accepted: ${(ms / 1000).toFixed(1)} s, judge at most ${peakMB.toFixed(0)} MB`,
  );
  return { ms, report: join(out, 'report.html') };
};

const openReport = async (path) => {
  const executablePath = (await execa('sh', ['-c', 'command -v chromium'])).stdout;
  const browser = await chromium.launch({ executablePath, args: ['--disable-background-networking'] });
  const page = await browser.newPage();
  const drawn = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  const start = performance.now();
  await page.goto(`file://${path}`);
  await drawn();
  const opened = performance.now();
  await page.locator('#filters [type=search]').fill('student 1999');
  await page.locator('#filters output').filter({ hasText: /^1 / }).waitFor();
  await drawn();
  const times = `opens in ${(opened - start).toFixed(0)} ms, filters in ${(performance.now() - opened).toFixed(0)} ms`;
  console.log(`The report, of ${(statSync(path).size / 2 ** 20).toFixed(1)} MB, ${times}`);
  await browser.close();
};

console.log(describeMachine());
assize(['judge', 'willows', 'problems/willows/solutions/accepted/dp.c']);
const small = gradeClass(200);
const large = gradeClass(2000);
console.log(`Ten times the submissions take ${(large.ms / small.ms).toFixed(1)} times as long`);
await openReport(large.report);
