// What `npm start` shows: a right and a wrong solution, judged, and then a whole class, graded.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const command = process.argv[2] ?? 'dist/assize.cjs';

const EXAMPLES = [
  { source: 'problems/willows/solutions/accepted/dp.cpp', verdict: 'AC' },
  { source: 'problems/willows/solutions/wrong-answer/sort-by-height.cpp', verdict: 'WA' },
];

const judge = (source, flags, stdio) =>
  spawnSync(process.execPath, [command, 'judge', 'willows', source, ...flags], { cwd: root, stdio, encoding: 'utf8' });

for (const { source, verdict } of EXAMPLES) {
  console.log(`\n$ assize judge willows ${source}\n`);
  const { status } = judge(source, [], 'inherit');
  // The exit status does not tell a wrong answer from a compilation error, so ask for the verdict itself.
  const got =
    status === 0 || status === 1 ? JSON.parse(judge(source, ['--json'], 'pipe').stdout).verdict : 'no verdict';
  if (got !== verdict) {
    console.error(`\nExpected ${verdict}, got ${got}. To see what this machine lacks: node ${command} doctor`);
    process.exit(1);
  }
}

const problems = ['willows', 'potions', 'olympiad'].flatMap((id) => ['--problem', id]);
const grading = ['grade', 'examples/class', ...problems, '--out', 'graded'];
console.log(`\n$ assize ${grading.join(' ')}\n`);
process.exitCode = spawnSync(process.execPath, [command, ...grading], { cwd: root, stdio: 'inherit' }).status ?? 1;
console.log(`\nJudge your own: node ${command} judge willows my.cpp`);
