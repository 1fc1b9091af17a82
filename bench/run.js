// Measures the rows of docs/performance.md. Usage: npm run bench -- [--baseline REVISION] [ROW...]
import yargs from 'yargs';
import { buildBaseline, LAST_RELEASE } from './baseline.js';
import { ROWS } from './rows.js';
import { describeMachine } from './tools.js';

const { rows: names, baseline: revision } = yargs(process.argv.slice(2))
  .scriptName('npm run bench --')
  .command('$0 [rows..]', 'Measure the working tree', (command) =>
    command.positional('rows', { choices: Object.keys(ROWS), default: Object.keys(ROWS), defaultDescription: 'all' }),
  )
  .option('baseline', {
    type: 'string',
    requiresArg: true,
    default: LAST_RELEASE,
    describe: 'The git revision to compare with',
  })
  .version(false)
  .strict()
  .parseSync();

const rows = names.map((name) => ROWS[name]);
const baseline = rows.some(({ needsBaseline }) => needsBaseline)
  ? { name: `\`${revision}\``, assize: await buildBaseline(revision) }
  : undefined;

console.log(`${describeMachine()}\n\n| Work | Assize | Compared with | Its figure | Ratio |\n|---|---|---|---|---|`);
for (const { measure } of rows) {
  for (const { work, unit, ours, against } of measure(baseline)) {
    const show = (value) => `${Number(value.toPrecision(3))} ${unit}`;
    for (const [name, theirs] of Object.entries(against)) {
      console.log(`| ${work} | ${show(ours)} | ${name} | ${show(theirs)} | ${(ours / theirs).toFixed(2)}× |`);
    }
  }
}
