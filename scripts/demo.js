// What `npm start` shows: a correct and a wrong solution, judged, and then a whole class, graded.
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

const root = fileURLToPath(new URL('..', import.meta.url));
const command = process.argv[2] ?? 'dist/assize.cjs';

const EXAMPLES = [
  { source: 'problems/willows/solutions/accepted/dp.cpp', verdict: 'AC' },
  { source: 'problems/willows/solutions/wrong-answer/sort-by-height.cpp', verdict: 'WA' },
];

const assize = (args, stdio) => execa(process.execPath, [command, ...args], { cwd: root, stdio, reject: false });

const runAndShow = async (args) => {
  console.log(`\n$ assize ${args.join(' ')}\n`);
  const { exitCode } = await assize(args, 'inherit');
  return exitCode ?? 3;
};

const judge = async (source) => {
  const args = ['judge', 'willows', source];
  if ((await runAndShow(args)) > 1) {
    return 'no verdict';
  }
  // The exit status does not tell a wrong answer from a compilation error, so ask for the verdict itself.
  const { stdout } = await assize([...args, '--json'], 'pipe');
  return JSON.parse(stdout).verdict;
};

for (const { source, verdict } of EXAMPLES) {
  const actual = await judge(source);
  if (actual !== verdict) {
    console.error(`\nExpected ${verdict}, got ${actual}. To see what this machine lacks: node ${command} doctor`);
    process.exit(1);
  }
}

const problems = ['willows', 'potions', 'olympiad'].flatMap((id) => ['--problem', id]);
process.exitCode = await runAndShow(['grade', 'examples/class', ...problems, '--out', 'graded']);
console.log(`\nJudge your own: node ${command} judge willows my.cpp`);
