// Breaks the machine at random while a class is judged. The seed fixes the faults and their order, and the scheduler
// decides what each one hits. ASSIZE_FAULT_SEED tries another.
import { readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { addUsers, grade } from 'assize';
import { beforeEach, expect, test, vi } from 'vitest';
import { Random } from '../../src/notation/random.js';
import { assize } from '../helpers/cli.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { onlyC, printed, startRedis } from '../helpers/redis.js';
import { apiClient } from '../helpers/served-site.js';
import {
  assizeOnSmallDisk,
  cProgram,
  DOUBLES,
  deleteFolder,
  filesUnder,
  findDescendant,
  killDescendant,
  ownCache,
} from './machine.js';

beforeEach((context) => needs(context, 'gcc'));

// A class is judged several times over, which is slow on a busy machine.
vi.setConfig({ testTimeout: 400_000 });

const SEED = process.env.ASSIZE_FAULT_SEED ?? '1';

/** Its tests, its reference and its checker all live in the cache. Each test earns a share, so a lost one shows in the score. */
const PROBLEM = join(
  folderWith({
    'double/problem.yaml': `format: 1
input: n:1..4
reference: reference.c
checker: checker.c
groups: [{ name: all, points: 100, scoring: each }]
`,
    'double/reference.c': cProgram(DOUBLES),
    'double/checker.c': `#include <stdio.h>
int number(const char *path) { int n = -1; FILE *file = fopen(path, "r"); if (file) fscanf(file, "%d", &n); return n; }
int main(int argc, char **argv) { return number(argv[2]) != number(argv[3]); }`,
  }),
  'double',
);

const BODIES = [
  DOUBLES,
  'printf("%d", n == 1 ? 0 : 2 * n)',
  `if (n == 2) abort(); ${DOUBLES}`,
  'not C',
  'FILE *file = fopen("kept", "w+"); fprintf(file, "%d", 2 * n); rewind(file); n = 0; fscanf(file, "%d", &n); printf("%d", n)',
];

const SOURCES = Object.fromEntries(
  [...BODIES, ...BODIES].map((body, index) => [`s${index}`, cProgram(`usleep(${30_000 + index}); ${body}`, 4)]),
);
const CLASS = folderWith(Object.fromEntries(Object.entries(SOURCES).map(([name, text]) => [`${name}.c`, text])));

const outcomeOf = ({ verdict, score, tests }) => `${verdict} ${score} ${tests.map((test) => test.verdict)}`;
const outcomesOf = ({ submissions }) => submissions.map(outcomeOf);

let undisturbed: Promise<string[]> | undefined;

const expectedOutcomes = () => {
  undisturbed ??= grade(CLASS, { problems: [PROBLEM], out: folderWith() }).then(outcomesOf);
  return undisturbed;
};

/** Each result is the undisturbed one, or a JE with a cause and no score. */
const expectNoWrongVerdict = async (results) => {
  const expected = await expectedOutcomes();
  expect(expected.map((outcome) => outcome.split(' ')[0]).join(' ')).toBe('AC WA RTE CE AC AC WA RTE CE AC');
  const isExcused = ({ verdict, score, message }) => verdict === 'JE' && score === null && message !== '';
  expect(results.map((result, index) => (isExcused(result) ? expected[index] : outcomeOf(result)))).toEqual(expected);
  // Faults that pass are survived, so JE is the exception.
  const causes = results.filter(isExcused).map(({ message }) => message);
  expect(causes.length, causes.join('\n')).toBeLessThan(results.length / 2);
};

/** Says to stop once this long has passed. */
const after = (ms) => {
  const deadline = Date.now() + ms;
  return () => Date.now() > deadline;
};

const kill =
  (pattern) =>
  ({ command }) =>
    killDescendant(command.pid, pattern, { shouldStop: after(1000) });

const cachedFile = ({ cache }, random, kind) =>
  random.pick(filesUnder(join(cache, kind)).filter((file) => /(\/main|\.in|\.ans)$|\/fetched\//.test(file)));

const FAULTS = {
  'kill a compiler': kill(/^runner\/gcc$/),
  "kill a compiler's child": kill(/^runner\/gcc\/./),
  'kill a program': kill(/^runner\/main$/),
  'kill a runner': kill(/^runner$/),
  'fill the temporary folder': async ({ disk }, random) => {
    disk.fill();
    await setTimeout(random.int(50, 200));
    disk.free();
  },
  'delete the cache': ({ cache }) => deleteFolder(cache),
  'delete a program': (judge, random) => deleteFolder(dirname(cachedFile(judge, random, 'programs'))),
  'cut every program short': ({ cache }) => {
    for (const file of filesUnder(join(cache, 'programs')).filter((path) => path.endsWith('/main'))) {
      // A running program cannot be written, but it can be replaced.
      const bytes = readFileSync(file);
      rmSync(file);
      writeFileSync(file, bytes.subarray(0, 8192), { mode: 0o755 });
    }
  },
  'empty a test': (judge, random) => truncateSync(cachedFile(judge, random, judge.tests)),
  'change a test': (judge, random) => {
    const file = cachedFile(judge, random, judge.tests);
    writeFileSync(file, '7'.repeat(statSync(file).size));
  },
};

/** Sets off the faults in a random order, until `work` ends or each has had two turns. */
const disturb = async (judge, work, seed) => {
  const random = new Random(`${SEED} ${seed}`);
  let isOver = false;
  const end = () => {
    isOver = true;
  };
  work.then(end, end);
  const hits = [];
  for (const name of [1, 2].flatMap(() => random.shuffle(Object.keys(FAULTS)))) {
    // A judge that is still recovering from the last fault has little to lose.
    const hasWaitedLong = after(1000);
    await findDescendant(judge.command.pid, /^runner\/main$/, () => isOver || hasWaitedLong());
    await setTimeout(random.int(0, 60));
    try {
      if (!isOver && (await FAULTS[name](judge, random)) !== false) {
        hits.push(name);
      }
    } catch {
      // What it aimed at is not there just now.
    }
  }
  expect(hits).not.toEqual([]);
  return work;
};

const startJudge = (context, args, tests = 'tests') => {
  const cache = ownCache();
  return { ...assizeOnSmallDisk(context, [...args, '--jobs', '2'], cache), cache, tests };
};

test.concurrent('grade gives no wrong verdict, and keeps no fault for the next run', async (context) => {
  const out = folderWith();
  const args = ['grade', CLASS, '--problem', PROBLEM, '--out', out];
  const judge = startJudge(context, args);
  // Until the tests are made, a fault that lasts stops the command, and no verdict is at stake.
  await vi.waitFor(async () => expect(filesUnder(join(judge.cache, 'tests'))).not.toEqual([]), { timeout: 60_000 });
  const { stderr } = await disturb(judge, judge.command, 'grade');
  expect(stderr).not.toContain('unexpectedly');
  const results = () => JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'));
  await expectNoWrongVerdict(results().submissions);

  const env = { ASSIZE_CACHE_DIR: judge.cache };
  expect(await assize(args, { env })).toMatchObject({ exitCode: 0 });
  expect(outcomesOf(results())).toEqual(await expectedOutcomes());
});

const startSite = async (context, flags = []) => {
  const data = folderWith();
  const [{ token }] = await addUsers(data, [{ name: 'boss', role: 'organiser' }]);
  const server = startJudge(context, ['serve', '-p', PROBLEM, '--data', data, '--port', '0', '--json', ...flags]);
  const api = apiClient(JSON.parse(await printed(server.command, '}')).url, token);
  const judgeClass = () =>
    Promise.all(
      Object.values(SOURCES).map(async (source) =>
        api.resultOf((await api.json('/submissions', { problem: 'double', filename: 'a.c', source })).id),
      ),
    );
  return { server, api, judgeClass };
};

test.concurrent('serve gives no wrong verdict, and recovers by itself', async (context) => {
  const { server, api, judgeClass } = await startSite(context);
  await expectNoWrongVerdict(await disturb(server, judgeClass(), 'serve'));
  expect((await judgeClass()).map(outcomeOf)).toEqual(await expectedOutcomes());
  await vi.waitFor(async () => expect(await api.json('/health')).toEqual({ status: 'ok' }), { timeout: 60_000 });
});

test.concurrent('workers give no wrong verdict, though one is killed', async (context) => {
  const { url } = await startRedis(context);
  const args = ['worker', '--redis', url, ...onlyC()];
  const [doomed, worker] = [1, 2].map(() => startJudge(context, args, 'fetched'));
  const [{ judgeClass }] = await Promise.all([
    startSite(context, ['--redis', url]),
    ...[doomed, worker].map(({ command }) => printed(command, 'Ready at')),
  ]);
  const holdsJob = printed(doomed.command, 'Judging');
  const judging = judgeClass();
  await holdsJob;
  doomed.command.kill('SIGKILL');
  await expectNoWrongVerdict(await disturb(worker, judging, 'workers'));
});
