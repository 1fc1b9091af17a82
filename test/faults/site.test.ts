import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addUsers, loadProblem, serve } from 'assize';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { assize } from '../helpers/cli.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { printed, startRedis } from '../helpers/redis.js';
import { clientOf, doubling, RIGHT, runSql, startSite, withoutTags } from '../server/site.js';
import { assizeOnSmallDisk, deleteFolder, ownCache } from './machine.js';

beforeEach((context) => needs(context, 'gcc'));
afterEach(() => void vi.unstubAllEnvs());

const PATIENTLY = { timeout: 60_000 };

const healthOf = async (client) => {
  const response = await client.api('/health');
  return { code: response.status, ...(await response.json()) };
};

test('a site whose cache is deleted compiles its checker again', async (context) => {
  const cache = ownCache();
  vi.stubEnv('ASSIZE_CACHE_DIR', cache);
  const problem = await loadProblem(doubling(), { checker: fileWith('check.c', 'int main() { return 0; }') });
  const { ana, nobody } = await startSite(context, { problems: [problem] });
  deleteFolder(cache);
  expect((await ana.judged(RIGHT)).verdict).toBe('AC');
  deleteFolder(cache);
  await vi.waitFor(async () => expect(await healthOf(nobody)).toEqual({ code: 200, status: 'ok' }), PATIENTLY);
});

test.concurrent('a full disk shows in health, ends in a JE and a notice, and one button rejudges it', async (context) => {
  const data = folderWith();
  const accounts = await addUsers(data, [{ name: 'ana' }, { name: 'boss', role: 'organiser' }]);
  const args = ['serve', '-p', doubling(), '--data', data, '--port', '0', '--json'];
  const { command, disk } = assizeOnSmallDisk(context, args, ownCache());
  const { url } = JSON.parse(await printed(command, '}'));
  const [ana, boss] = await Promise.all(accounts.map((account) => clientOf(url, account).signIn()));

  disk.fill();
  expect(await healthOf(boss)).toEqual({
    code: 503,
    status: 'failing',
    error: expect.stringMatching(/disk .* is full/),
  });
  expect(await healthOf(ana)).toEqual({ code: 503, status: 'failing', error: expect.not.stringContaining('/') });
  const { id, verdict, score } = await ana.judged(RIGHT);
  expect([verdict, score]).toEqual(['JE', null]);
  expect((await boss.resultOf(id)).message).toContain('No space left on device');
  expect(withoutTags(await boss.text('/organiser'))).toMatch(/disk .* is full.*failed on 1 submission\..*#1/s);

  disk.free();
  await boss.post('/organiser/rejudge-failed');
  expect((await ana.resultOf(id)).verdict).toBe('AC');
  await vi.waitFor(async () => expect(await healthOf(ana)).toEqual({ code: 200, status: 'ok' }), PATIENTLY);
  expect(await boss.text('/organiser')).not.toContain('judge failed');
  command.kill();
  expect((await command).stderr.match(/Submission 1 (will be tried again|gets JE)/g)).toHaveLength(3);
});

test.concurrent('a damaged source ends in a JE, a damaged result is rejudged, and the site goes on', async (context) => {
  const { ana, boss, data } = await startSite(context);
  await Promise.all([ana.judged(RIGHT), ana.judged(RIGHT), ana.signIn(), boss.signIn()]);
  runSql(data, `UPDATE contents SET source = CAST(x'22ff22' AS TEXT) WHERE submission_id = 1 RETURNING 1`);
  runSql(data, `UPDATE contents SET result = '{"verdict":' WHERE submission_id = 2 RETURNING 1`);
  expect(await boss.text('/submissions/1')).toMatch(/damaged: the row with id 1 .* in its source/);
  expect(await boss.text('/submissions/2')).toMatch(/damaged: the result of submission 2 .* Rejudge/);
  expect(await ana.text('/submissions/2')).toContain('The server failed');

  await boss.post('/organiser/problems/double/rejudge');
  await vi.waitFor(async () => expect(await ana.resultOf(2)).toMatchObject({ verdict: 'AC' }), PATIENTLY);
  await vi.waitFor(async () => expect(await boss.text('/organiser')).toContain('failed on 1 submission'), PATIENTLY);
});

test.concurrent('a database with a damaged row or page is refused with a clear error', async () => {
  const data = folderWith();
  await addUsers(data, [{ name: 'ana' }]);
  const row = `(1, 'double', CAST(x'61ff' AS TEXT), 'c', 0)`;
  runSql(data, `INSERT INTO submissions (user_id, problem, filename, language, created_at) VALUES ${row} RETURNING 1`);
  expect(await assize(['serve', '-p', doubling(), '--data', data, '--port', '0'])).toMatchObject({
    exitCode: 3,
    stderr: expect.stringMatching(/assize\.db, is damaged: the row with id 1 in submissions .* filename/),
  });

  const [{ rootpage }] = runSql(data, `SELECT rootpage FROM sqlite_master WHERE name = 'submissions'`);
  runSql(data, 'PRAGMA wal_checkpoint(TRUNCATE)');
  const path = join(data, 'assize.db');
  writeFileSync(path, readFileSync(path).fill(0xff, (rootpage - 1) * 4096, rootpage * 4096));
  await expect(serve({ problems: [doubling()], data, port: 0 })).rejects.toThrow(/is damaged: .* Restore it/);
});

test.concurrent('a site with no worker is not healthy', async (context) => {
  const { url } = await startRedis(context);
  const { boss } = await startSite(context, { redis: url });
  expect(await healthOf(boss)).toMatchObject({ code: 503, error: expect.stringContaining('No worker') });
});
