import { closeSync, openSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import * as programs from './programs.js';
import { assize, assizeWithPeak, median, ROOT, timed, write } from './tools.js';

const WILLOWS = 'problems/willows/solutions/accepted/dp.cpp';

/**
 * The mean of each measure, taken in turns so that a busy moment falls on all alike. Not the median: where a machine
 * flips between two speeds, a short command's median is one speed or the other, and a long one's lies between.
 */
const inTurns = (rounds, ...measures) => {
  const taken = Array.from({ length: rounds }, (_, round) => measures.map((measure) => measure(round)));
  return measures.map((_, index) => taken.reduce((sum, values) => sum + values[index], 0) / rounds);
};

const build = (name, text, ...flags) => {
  const source = write(name, text);
  timed(name.endsWith('.c') ? 'gcc' : 'g++', ['-O2', ...flags, source, '-o', `${source}.run`]);
  return { source, program: `${source}.run` };
};

const folderOf = (name, count, input, answer) => {
  const paths = Array.from({ length: count }, (_, index) => [
    write(`${name}/${index}.in`, input),
    write(`${name}/${index}.ans`, answer),
  ]);
  return dirname(paths[0][0]);
};

const shell = (script) => timed('bash', ['-c', script], { cwd: ROOT }).ms;

const tiny = () => {
  const [few, many] = [200, 2200].map((count) => folderOf(`tiny-${count}`, count, '1\n', '1\n'));
  const { source, program } = build('echo.cpp', programs.ECHO);
  const [floor, bare] = [build('floor.c', programs.FLOOR), build('static.cpp', programs.ECHO, '-static')];
  const added = (measure) => () => (measure(many) - measure(few)) / 2000;
  assize(['judge', few, source]);
  const [ours, baseline, least] = inTurns(
    3,
    added((folder) => assize(['judge', folder, source, '--jobs', '1']).ms),
    added((folder) => shell(`for test in ${folder}/*.in; do ${program} <$test >out; done`)),
    () => shell(`${floor.program} ${bare.program} 2000 <${few}/0.in >/dev/null`) / 2000,
  );
  return [
    { work: 'Added cost per tiny test, against a shell loop', ours, baseline, unit: 'ms', target: 'at most 0.7×' },
    { work: 'The same, against the floor', ours, baseline: least, unit: 'ms', target: '' },
  ];
};

const stress = () => {
  const generator = build('generator.cpp', programs.GENERATOR).program;
  const solution = build('willows.cpp', readFileSync(WILLOWS, 'utf8')).program;
  const rate = (jobs) => () =>
    JSON.parse(assize(['stress', 'willows', WILLOWS, '--for', '10s', '--jobs', jobs, '--json']).stdout).trials / 10;
  const loop = `for seed in {1..800}; do ${generator} $seed >in; ${solution} <in >ans; ${solution} <in >out; cmp ans out || exit 1; done`;
  const [one, baseline, two] = inTurns(5, rate('1'), () => 800_000 / shell(loop), rate('2'));
  return [
    {
      work: 'Stress trials, one job, against a shell loop',
      ours: one,
      baseline,
      unit: 'a second',
      target: 'at least 6×',
    },
    { work: 'Two jobs, against one', ours: two, baseline: one, unit: 'a second', target: 'at least 1.4×' },
  ];
};

const startRows = (env, note) => {
  const judging = () => assize(['judge', 'willows', WILLOWS], { env }).ms;
  judging();
  const [version, judged, baseline] = inTurns(
    40,
    () => assize(['--version'], { env }).ms,
    judging,
    () => timed(process.execPath, ['-e', '0'], { env }).ms,
  );
  return [
    { work: '`assize --version`', ours: version, target: 'at most 1.5×' },
    { work: 'Judging willows in C++, cached', ours: judged, target: 'at most 4×' },
  ].map((row) => ({ ...row, work: `${row.work}, against \`node -e 0\`${note}`, baseline, unit: 'ms' }));
};

/** Extra certificates can triple the time that Node takes to start, which flatters these ratios. */
const start = () => {
  const { NODE_EXTRA_CA_CERTS, ...plain } = process.env;
  return [
    ...startRows(process.env, ''),
    ...(NODE_EXTRA_CA_CERTS ? startRows(plain, ', without NODE_EXTRA_CA_CERTS') : []),
  ];
};

const compile = () => {
  const folder = folderOf('one', 1, '1\n', '1\n');
  const judging = (number) => assize(['judge', folder, write('all.cpp', programs.withEverything(number))]).ms;
  const flags = ['-O2', '-std=gnu++20', '-DONLINE_JUDGE', '-pipe', '-pthread', '-static'];
  judging(-1);
  // A second judgement of the same source is all but the compiling.
  const [ours, baseline] = inTurns(
    3,
    (round) => judging(round) - judging(round),
    () => timed('g++', [...flags, 'all.cpp'], { cwd: ROOT }).ms,
  );
  return [
    { work: 'Compiling with `<bits/stdc++.h>`, against `g++`', ours, baseline, unit: 'ms', target: 'at most 0.45×' },
  ];
};

const check = () => {
  const [small, large] = [folderOf('small', 1, '1\n', '1\n'), folderOf('large', 1, '\n', '')];
  const [spaces, lines] = [build('spaces.c', programs.printer(' ')), build('lines.c', programs.printer('\\n'))];
  for (const [{ program }, path] of [
    [spaces, join(ROOT, 'output')],
    [lines, join(large, '0.ans')],
  ]) {
    const file = openSync(path, 'w');
    timed(program, [], { stdio: ['ignore', file, 'pipe'] });
    closeSync(file);
  }
  const echo = write('echo.cpp', programs.ECHO);
  const { peakMB } = assizeWithPeak(['judge', large, spaces.source]);
  assize(['judge', small, echo]);
  // This includes running the program and taking its output.
  const [ours, baseline] = inTurns(
    3,
    () => assize(['judge', large, spaces.source]).ms - assize(['judge', small, echo]).ms,
    () => timed('wc', ['-w', 'output', join(large, '0.ans')], { cwd: ROOT }).ms,
  );
  return [
    {
      work: `Checking 50 MB by tokens, in ${peakMB.toFixed(0)} MB, against \`wc -w\``,
      ours,
      baseline,
      unit: 'ms',
      target: 'at most 1.5×, under 200 MB',
    },
  ];
};

const clock = () => {
  const cpuOf = ({ program }) =>
    1000 *
    timed('bash', ['-c', `TIMEFORMAT='%3U %3S'; time ${program}`])
      .stderr.split(' ')
      .reduce((sum, part) => sum + Number(part), 0);
  const rounds = Math.round((1e8 * 500) / cpuOf(build('trial.c', programs.spinner(1e8))));
  const spinner = build('spinner.c', programs.spinner(rounds));
  const folder = folderOf('busy', 2 * availableParallelism(), '\n', '1\n');
  const reported = () =>
    median(JSON.parse(assize(['judge', folder, spinner.source, '--json']).stdout).tests.map(({ cpuMs }) => cpuMs));
  const [ours, baseline] = inTurns(3, reported, () => cpuOf(spinner));
  return [
    { work: 'Reported CPU time, all jobs busy, against a run alone', ours, baseline, unit: 'ms', target: 'within 5%' },
  ];
};

export const ROWS = { tiny, stress, start, compile, check, clock };
