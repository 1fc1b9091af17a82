// Each row returns comparisons: the `work`, `ours` in a `unit`, and the figures that it is set `against`, by name.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { measureKillers } from './killers.js';
import * as programs from './programs.js';
import { assize, assizeWithPeak, cpuMsOf, median, ROOT, timed, write } from './tools.js';

const WILLOWS = 'problems/willows/solutions/accepted/dp.cpp';
const FEW_TESTS = 200;
const ADDED_TESTS = 2000;
const STRESS_SECONDS = 5;

/**
 * The mean of each measure. Every round takes each measure once, in the opposite order to the round before, so that a
 * busy moment or a drift falls on all alike. A median would mislead on a machine that flips between two speeds: a short
 * command's median is one speed or the other, and a long command's lies between.
 */
const meanOfRounds = (rounds, ...measures) => {
  const means = measures.map(() => 0);
  const order = [...measures.entries()];
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of order) {
      means[index] += measure(round) / rounds;
    }
    order.reverse();
  }
  return means;
};

const compile = (name, text, ...flags) => {
  const source = write(name, text);
  const program = `${source}.run`;
  execaSync(name.endsWith('.c') ? 'gcc' : 'g++', ['-O2', ...flags, source, '-o', program]);
  return { source, program };
};

/** Writes `count` tests whose answer is their input, and returns their folder. */
const writeEchoTests = (folder, count) => {
  for (let number = 1; number <= count; number++) {
    write(`${folder}/${number}.in`, `${number}\n`);
    write(`${folder}/${number}.ans`, `${number}\n`);
  }
  return join(ROOT, folder);
};

const writeProblemWithChecker = (folder, count) => {
  write(`${folder}/problem.yaml`, programs.ECHO_PROBLEM);
  write(`${folder}/reference.ts`, programs.ECHO_REFERENCE);
  write(`${folder}/checker.ts`, programs.ECHO_CHECKER);
  writeEchoTests(`${folder}/tests`, count);
  return join(ROOT, folder);
};

const shellMs = (script) => timed('bash', ['-c', script], { cwd: ROOT }).ms;

/** Two problems that differ only in their number of tests, so that the difference in time leaves out the start. */
const writeProblemPair = (name, writeProblem) => ({
  few: writeProblem(`${name}-few`, FEW_TESTS),
  many: writeProblem(`${name}-many`, FEW_TESTS + ADDED_TESTS),
});

/** Returns a measure of what one more test adds to `timeOf(problem)`, having filled the cache. */
const costPerTest = ({ few, many }, timeOf) => {
  const measure = () => (timeOf(many) - timeOf(few)) / ADDED_TESTS;
  measure();
  return measure;
};

const judgingCostPerTest = (run, problems, source) =>
  costPerTest(problems, (problem) => run(['judge', problem, source, '--jobs', '1']).ms);

const measureTinyTests = (baseline) => {
  const problems = writeProblemPair('tiny', writeEchoTests);
  const { source, program } = compile('echo.cpp', programs.ECHO);
  const launcher = compile('launcher.c', programs.LAUNCHER).program;
  const staticProgram = compile('static.cpp', programs.ECHO, '-static').program;
  const [ours, theirs, loop, floor] = meanOfRounds(
    6,
    judgingCostPerTest(assize, problems, source),
    judgingCostPerTest(baseline.assize, problems, source),
    costPerTest(problems, (folder) => shellMs(`for test in ${folder}/*.in; do ${program} <$test >out; done`)),
    () => shellMs(`${launcher} ${staticProgram} ${ADDED_TESTS} <${problems.few}/1.in >/dev/null`) / ADDED_TESTS,
  );
  const against = { [baseline.name]: theirs, 'A shell loop': loop, 'vfork and exec alone': floor };
  return [{ work: 'Added cost per tiny test, plain folder', unit: 'ms', ours, against }];
};

const measureCheckerModule = (baseline) => {
  const problems = writeProblemPair('checker', writeProblemWithChecker);
  const source = write('echo.cpp', programs.ECHO);
  const [ours, theirs] = meanOfRounds(
    6,
    judgingCostPerTest(assize, problems, source),
    judgingCostPerTest(baseline.assize, problems, source),
  );
  return [{ work: 'Added cost per tiny test, checker module', unit: 'ms', ours, against: { [baseline.name]: theirs } }];
};

const measureStress = (baseline) => {
  const generator = compile('generator.cpp', programs.GENERATOR).program;
  const solution = compile('willows.cpp', readFileSync(WILLOWS, 'utf8')).program;
  const rate = (run, jobs) => () => {
    const { stdout } = run(['stress', 'willows', WILLOWS, '--for', `${STRESS_SECONDS}s`, '--jobs', jobs, '--json']);
    return JSON.parse(stdout).trials / STRESS_SECONDS;
  };
  for (const run of [assize, baseline.assize]) {
    run(['stress', 'willows', WILLOWS, '--for', '1s']);
  }
  const trials = 400;
  const trial = `${generator} $seed >in; ${solution} <in >ans; ${solution} <in >out; cmp ans out || exit 1`;
  const [oneJob, theirOneJob, twoJobs, theirTwoJobs, loop] = meanOfRounds(
    6,
    rate(assize, '1'),
    rate(baseline.assize, '1'),
    rate(assize, '2'),
    rate(baseline.assize, '2'),
    () => (1000 * trials) / shellMs(`for seed in {1..${trials}}; do ${trial}; done`),
  );
  const unit = 'a second';
  return [
    {
      work: 'Stress trials, one job',
      unit,
      ours: oneJob,
      against: { [baseline.name]: theirOneJob, 'A shell loop': loop },
    },
    {
      work: 'Stress trials, two jobs',
      unit,
      ours: twoJobs,
      against: { [baseline.name]: theirTwoJobs, 'One job': oneJob },
    },
  ];
};

const measureCachedJudgement = (baseline) => {
  const measures = [assize, baseline.assize].map((run) => () => run(['judge', 'willows', WILLOWS]).ms);
  // The first round fills the caches.
  meanOfRounds(1, ...measures);
  const [ours, theirs] = meanOfRounds(20, ...measures);
  return [{ work: 'Judging willows in C++, cached', unit: 'ms', ours, against: { [baseline.name]: theirs } }];
};

const measureCompiling = () => {
  const folder = writeEchoTests('one', 1);
  const judgingMs = (number) => assize(['judge', folder, write('all.cpp', programs.includingAllHeaders(number))]).ms;
  const flags = ['-O2', '-std=gnu++20', '-DONLINE_JUDGE', '-pipe', '-pthread', '-static'];
  judgingMs(-1);
  const [ours, compiler] = meanOfRounds(
    3,
    // A second judgement of the same source does everything but compile it.
    (round) => judgingMs(round) - judgingMs(round),
    () => timed('g++', [...flags, 'all.cpp'], { cwd: ROOT }).ms,
  );
  return [{ work: 'Compiling with `<bits/stdc++.h>`', unit: 'ms', ours, against: { '`g++`': compiler } }];
};

const measureLargeOutput = () => {
  const small = writeEchoTests('small', 1);
  const large = writeEchoTests('large', 1);
  const spaces = compile('spaces.c', programs.printer(' '));
  const lines = compile('lines.c', programs.printer('\\n'));
  execaSync('bash', ['-c', `${spaces.program} >output; ${lines.program} >large/1.ans`], { cwd: ROOT });
  const echo = write('echo.cpp', programs.ECHO);
  const { peakMB } = assizeWithPeak(['judge', large, spaces.source]);
  assize(['judge', small, echo]);
  const [ours, wordCount] = meanOfRounds(
    3,
    // Running the program and reading its output are included.
    () => assize(['judge', large, spaces.source]).ms - assize(['judge', small, echo]).ms,
    () => timed('wc', ['-w', 'output', 'large/1.ans'], { cwd: ROOT }).ms,
  );
  const work = `Checking 50 MB by tokens, with a peak of ${peakMB.toFixed(0)} MB`;
  return [{ work, unit: 'ms', ours, against: { '`wc -w`': wordCount } }];
};

const measureCpuTime = () => {
  const stepsPerMs = 1e8 / cpuMsOf(`${compile('calibration.c', programs.busyLoop(1e8)).program} <<<1`);
  const { source, program } = compile('busy.c', programs.busyLoop(Math.round(500 * stepsPerMs)));
  const folder = writeEchoTests('busy', 2 * availableParallelism());
  const [ours, alone] = meanOfRounds(
    3,
    () => median(JSON.parse(assize(['judge', folder, source, '--json']).stdout).tests.map(({ cpuMs }) => cpuMs)),
    () => cpuMsOf(`${program} <<<1`),
  );
  return [{ work: 'Reported CPU time, all jobs busy', unit: 'ms', ours, against: { 'A run alone': alone } }];
};

export const ROWS = {
  tiny: { measure: measureTinyTests, needsBaseline: true },
  'checker-module': { measure: measureCheckerModule, needsBaseline: true },
  stress: { measure: measureStress, needsBaseline: true },
  cached: { measure: measureCachedJudgement, needsBaseline: true },
  compile: { measure: measureCompiling },
  'large-output': { measure: measureLargeOutput },
  'cpu-time': { measure: measureCpuTime },
  killers: { measure: measureKillers },
};
