// Measures each row of docs/performance.md beside its baseline. Arguments pick rows: `npm run bench -- stress compile`.
import { ROWS } from './rows.js';
import { describeMachine } from './tools.js';

const wanted = process.argv.slice(2);
console.log(`${describeMachine()}\n\n| Work | Assize | Baseline | Ratio | Target |\n|---|---|---|---|---|`);
for (const [name, measure] of Object.entries(ROWS)) {
  for (const { work, ours, baseline, unit, target } of wanted.length === 0 || wanted.includes(name) ? measure() : []) {
    const show = (value) => `${Number(value.toPrecision(3))} ${unit}`;
    console.log(`| ${work} | ${show(ours)} | ${show(baseline)} | ${(ours / baseline).toFixed(2)}× | ${target} |`);
  }
}
