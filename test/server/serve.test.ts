import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addUsers, readResults, serve } from 'assize';
import { beforeEach, expect, test } from 'vitest';
import { PREFIX, queueName } from '../../src/executor/redis/protocol.js';
import { registerWorker } from '../../src/executor/redis/worker-registry.js';
import { judgeResultSchema } from '../../src/model/result.js';
import { openDatabase } from '../../src/server/db/database.js';
import { submissionResponse } from '../../src/server/routes/api/submission-schemas.js';
import { assize } from '../helpers/cli.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { onlyC, printed, redisClient, startRedis, startWorker } from '../helpers/redis.js';
import { clientOf, doubling, program, RIGHT, runSql, startSite } from './site.js';

beforeEach((context) => needs(context, 'gcc'));

test('an acknowledged submission survives SIGKILL, and is judged once', async (context) => {
  const data = folderWith();
  const problem = doubling();
  const account = JSON.parse((await assize(['user', 'add', 'Ана', '--data', data, '--json'])).stdout);
  expect(account).toMatchObject({ schema: 1, name: 'Ана', password: expect.any(String), token: expect.any(String) });
  const start = async () => {
    const server = assize(['serve', '--problem', problem, '--data', data, '--port', '0', '--jobs', '1']);
    context.onTestFinished(() => void server.kill('SIGKILL'));
    return { server, ana: clientOf(/http:\/\/127\.0\.0\.1:\d+/.exec(await printed(server, 'Ctrl-C'))[0], account) };
  };
  const first = await start();
  const ids = [(await first.ana.judged(RIGHT)).id];
  expect((await assize(['serve', '--problem', problem, '--data', data, '--port', '0'])).stderr).toContain(
    'Another server',
  );
  for (let count = 0; count < 4; count++) {
    ids.push((await (await first.ana.submit(program('usleep(200000); printf("%d", 2 * n)'))).json()).id);
  }
  first.server.kill('SIGKILL');
  await first.server;

  const second = await start();
  expect((await Promise.all(ids.map(second.ana.resultOf))).map(({ verdict }) => verdict)).toEqual(Array(5).fill('AC'));
  second.server.kill('SIGTERM');
  expect((await second.server).exitCode).toBe(0);
  expect(runSql(data, 'SELECT judgements FROM submissions')).toEqual(Array(5).fill({ judgements: 1 }));
});

test('the organiser rejudges, and downloads what grade would write', async (context) => {
  const problem = doubling();
  const start = new AbortController();
  const { ana, boss, nobody } = await startSite(context, { problems: [problem], signal: start.signal });
  // The signal cancels only the start.
  start.abort();
  const { id } = await ana.judged(RIGHT);
  writeFileSync(join(problem, 'hidden-case.ans'), '0\n');
  expect(await (await boss.signIn()).text('/organiser')).toContain('hidden-case.ans has changed');
  expect(await (await nobody.api('/health')).json()).toEqual({ status: 'ok' });

  await boss.post('/organiser/problems/double/rejudge');
  expect(await boss.text('/organiser')).not.toContain('has changed');
  expect((await ana.resultOf(id)).verdict).toBe('WA');
  const { contestants } = readResults(fileWith('results.json', await boss.text('/organiser/reports/json')));
  expect(contestants.map(({ name, total }) => [name, total])).toEqual([
    ['ana', 0],
    ['bob', 0],
  ]);
  for (const [format, words] of Object.entries({ csv: 'ana,0', html: 'Scoreboard', feedback: 'feedback/ana.html' })) {
    expect(await boss.text(`/organiser/reports/${format}`)).toContain(words);
  }
});

test('the site judges through workers, and waits for one', async (context) => {
  const { url } = await startRedis(context);
  const { ana } = await startSite(context, { redis: url });
  const judging = ana.judged(RIGHT);
  const { worker } = await startWorker(context, url, onlyC());
  await printed(worker, 'AC double');
  expect((await judging).verdict).toBe('AC');
});

test('the site sends out more jobs at once when workers join after its start', async (context) => {
  const { url } = await startRedis(context);
  const { ana } = await startSite(context, { redis: url });
  const redis = redisClient(context, url);
  await registerWorker(redis, 'large', { languages: ['c'], jobs: 16 });
  const submitAndCount = async () => {
    await ana.submit(RIGHT);
    return redis.llen(`${PREFIX}:${queueName('c')}:wait`);
  };
  // With no worker, the site sends four jobs.
  await expect.poll(submitAndCount, { interval: 500, timeout: 12_000 }).toBeGreaterThan(4);
});

test('the API describes itself', async (context) => {
  const { nobody } = await startSite(context);
  const { paths } = await (await nobody.api('/openapi.json')).json();
  expect(Object.keys(paths['/api/submissions'].post.responses)).toEqual([
    '201',
    '400',
    '401',
    '403',
    '413',
    '429',
    '503',
  ]);
  expect(Object.keys(paths['/api/problems/{id}'].put.requestBody.content)).toEqual(['application/zip']);
  expect(paths['/api/contests/{id}'].delete.responses[204]).toEqual({ description: 'Done' });
  expect(Object.keys(paths).every((path) => path.startsWith('/api/'))).toBe(true);
  const { result } = paths['/api/submissions/{id}'].get.responses[200].content['application/json'].schema.properties;
  expect(Object.keys(result.properties)).toEqual(Object.keys(judgeResultSchema.shape));
  expect(JSON.stringify(paths)).not.toContain('"additionalProperties":false');
});

test('the API sends results that fit its description, and sends a stored result whole', async (context) => {
  const { data, ana, boss } = await startSite(context);
  const { id } = await ana.judged(program('puts("0")'));
  for (const client of [ana, boss]) {
    const body = await (await client.api(`/submissions/${id}`)).json();
    expect(submissionResponse.parse(body)).toEqual(body);
  }
  runSql(data, "UPDATE contents SET result = json_set(result, '$.fromLater', 1, '$.tests[0].cpuMs', NULL)");
  expect(await boss.resultOf(id)).toEqual(JSON.parse(runSql(data, 'SELECT result FROM contents')[0].result));
  expect((await ana.resultOf(id)).tests[0].cpuMs).toBeNull();
});

test('the scoreboard shows an account that is added while the site runs', async (context) => {
  const { data, ana } = await startSite(context);
  expect(await (await ana.signIn()).text('/scoreboard')).not.toContain('latecomer');
  await addUsers(data, [{ name: 'latecomer' }]);
  expect(await ana.text('/scoreboard')).toContain('latecomer');
});

test("a package's PDF is a download", async (context) => {
  const problem = folderWith({
    'pdf/problem.yaml': 'problem_format_version: 2025-09\nname: Paper\nlimits: { time_limit: 1 }\n',
    'pdf/statement/problem.en.pdf': '%PDF-1.4',
    'pdf/data/secret/1.in': '1\n',
    'pdf/data/secret/1.ans': '2\n',
  });
  const ana = await (await startSite(context, { problems: [problem] })).ana.signIn();
  expect(await ana.text('/problems/pdf')).toContain('/problems/pdf/statement');
  expect(await ana.text('/problems/pdf/statement')).toBe('%PDF-1.4');
});

test('a database from a newer Assize, or a damaged one, is refused', async () => {
  const data = folderWith();
  runSql(data, 'PRAGMA user_version = 99');
  await expect(serve({ problems: [doubling()], data, port: 0 })).rejects.toThrow(/format 99.*newer Assize/);
  await expect(openDatabase(folderWith({ 'assize.db': 'not a database, and long enough to tell' }))).rejects.toThrow(
    /assize\.db.*Restore/,
  );
});
