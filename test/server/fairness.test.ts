import { beforeEach, expect, test } from 'vitest';
import { needs } from '../helpers/needs.js';
import { onlyC, startRedis, startWorker } from '../helpers/redis.js';
import { doubling, program, runSql, startSite, withoutTags } from './site.js';

beforeEach((context) => needs(context, 'gcc'));

const manyTests = () => {
  const files = Array.from({ length: 10 }, (_, n) => [
    [`${n}.in`, `${n}\n`],
    [`${n}.ans`, `${2 * n}\n`],
  ]);
  return doubling(Object.fromEntries(files.flat()));
};

const onWorker = async (context) => {
  const { url } = await startRedis(context);
  await startWorker(context, url, onlyC());
  return { redis: url };
};

test.concurrent.for([
  ['here', async () => ({}), /This server\s*Ready/],
  ['on a worker', onWorker, /process \d+\s*Ready\s*1\s*C/],
])("a verdict waits for one of another account's slow runs, %s", async ([, optionsFor, machine], context) => {
  const { ana, bob, boss, data } = await startSite(context, {
    problems: [manyTests()],
    ...(await optionsFor(context)),
  });
  // Each gets WA on its first test, so each verdict is the end of one slow run.
  for (let count = 0; count < 8; count++) {
    await ana.submit(program('usleep(1200000)'));
  }
  const anaIsJudged = () => runSql(data, 'SELECT 1 FROM submissions WHERE user_id = 1 AND judgements > 0').length > 0;
  await context.expect.poll(anaIsJudged, { timeout: 60_000 }).toBe(true);

  // None of his runs is slow, but together they take longer than Ana's so far.
  const { id, verdict } = await bob.judged(program('usleep(250000); printf("%d", 2 * n)'));
  const meanwhile = runSql(
    data,
    `SELECT slow.id FROM submissions slow, submissions quick
     WHERE quick.id = ${id} AND slow.user_id = 1 AND slow.judged_at BETWEEN quick.created_at AND quick.judged_at`,
  );
  expect(verdict).toBe('AC');
  expect(meanwhile.length).toBeLessThanOrEqual(1);

  const page = withoutTags(await (await boss.signIn()).text('/organiser/queue'));
  expect(page).toMatch(machine);
  expect(page).toMatch(/Since queued\s*#\d+\s*ana\s*double.*Longest wait\s*ana\s*\d/s);
});
