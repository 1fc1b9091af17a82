import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { idOfFileName } from '../../src/server/services/problems/versions.js';
import { needs } from '../helpers/needs.js';
import { zipOf } from '../helpers/zip.js';
import { restartSite } from './restart.js';
import { doubling, RIGHT, runSql, startSite, withoutTags } from './site.js';

beforeEach((context) => needs(context, 'gcc'));

const DOUBLING = { '1.in': '1\n', '1.ans': '2\n', '2.in': '4\n', '2.ans': '8\n' };
const PATIENCE = { timeout: 100_000 };

const put = ({ url, accounts }, id, body, headers = {}, account = accounts.at(-1)) =>
  fetch(`${url}/api/problems/${id}`, {
    method: 'PUT',
    headers: { authorization: `Bearer ${account.token}`, ...headers },
    body,
  });

const sendForm = ({ url, boss }, name, zip, fields = {}) => {
  const body = new FormData();
  for (const [field, value] of Object.entries({ token: boss.formToken, zip: new File([zip], name), ...fields })) {
    body.set(field, value);
  }
  return fetch(`${url}/organiser/problems`, {
    method: 'POST',
    headers: { cookie: boss.cookie },
    body,
    redirect: 'manual',
  });
};

const stateOf = async (client, id = 'double') => (await client.api(`/problems/${id}`)).json();

const settled = async (client, id = 'double') => {
  await expect.poll(async () => (await stateOf(client, id)).status, PATIENCE).not.toBe('preparing');
  return stateOf(client, id);
};

const filesIn = ({ data }, folder) => readdirSync(join(data, folder));

test('an upload outlives a restart, is verified, and goes on serving while a later one fails', async (context) => {
  const first = await startSite(context, { problems: [] });
  const zip = await zipOf({ ...DOUBLING, 'solutions/accepted/a.c': RIGHT });
  const accepted = await put(first, 'double', zip, { 'content-type': 'application/x-www-form-urlencoded' });
  expect(accepted.status).toBe(202);
  expect(await accepted.json()).toMatchObject({ status: 'preparing', version: 1, currentVersion: null });
  writeFileSync(join(first.data, 'problems', 'interrupted.part'), 'half');

  const site = await restartSite(context, first, { limits: {} });
  const { ana, boss } = site;
  expect(await settled(boss)).toMatchObject({ status: 'ready', version: 1, message: null, title: 'double' });
  await expect.poll(async () => (await stateOf(boss)).verification.status, PATIENCE).toBe('done');
  expect(withoutTags(await boss.text('/organiser/problems/double'))).toMatch(
    /Checks of version 1.*checker: accepts 2 answers.*time: limit 2 s/s,
  );
  await expect.poll(() => boss.text('/organiser/problems/double'), PATIENCE).toContain('has no statement');

  const [hidden, missing] = await Promise.all([ana.api('/problems/double'), ana.api('/problems/doubles')]);
  expect([hidden.status, await hidden.text()]).toEqual([404, await missing.text()]);
  await boss.api('/contests', { id: 'course', problems: ['double'] });

  const again = await put(site, 'double', '{"not": "a zip"}', { 'content-type': 'application/json' });
  expect(await again.json()).toMatchObject({ status: 'preparing', version: 2, currentVersion: 1 });
  const failed = await settled(boss);
  expect(failed).toMatchObject({
    status: 'failed',
    version: 2,
    currentVersion: 1,
    message: expect.stringMatching(/zip/),
  });
  expect(failed.message).not.toContain(site.data);
  expect(await stateOf(ana)).toEqual({
    id: 'double',
    status: 'ready',
    version: 1,
    message: null,
    currentVersion: 1,
    title: 'double',
    limits: { timeMs: 2000, memoryKiB: 262_144 },
  });
  expect((await ana.judged(RIGHT)).verdict).toBe('AC');

  const download = await boss.get('/organiser/problems/double/versions/1/zip');
  expect(Buffer.from(await download.arrayBuffer())).toEqual(zip);
  await expect.poll(() => filesIn(site, 'problems')).toHaveLength(1);
  expect((await boss.post('/organiser/problems/double/delete')).status).toBe(409);

  rmSync(join(site.data, 'problems'), { recursive: true });
  const { warnings } = await restartSite(context, site);
  expect(warnings).toContainEqual(expect.stringMatching(/double is not served, since .*\.zip is gone/));
});

test('an upload replaces a named problem until an organiser goes back, and is read from its zip alone', async (context) => {
  const problems = [doubling()];
  const first = await startSite(context, { problems });
  await first.boss.signIn();
  const sent = await sendForm(first, 'double-7$linux.zip', await zipOf({ ...DOUBLING, '2.ans': '9\n' }), {
    timeLimit: ' 1.5s',
    memoryLimit: '',
  });
  expect(sent.headers.get('location')).toBe('/organiser/problems/double');
  expect(await settled(first.boss)).toMatchObject({ status: 'ready', currentVersion: 2 });
  await first.boss.post('/organiser/problems/double/cancel');

  const [key] = filesIn(first, 'unpacked');
  const answer = readdirSync(join(first.data, 'unpacked', key), { recursive: true }).find((name) =>
    name.endsWith('2.ans'),
  );
  writeFileSync(join(first.data, 'unpacked', key, answer), '8\n');
  const { ana, boss, warnings, data } = await restartSite(context, first, { problems });
  expect(warnings).toContainEqual(expect.stringMatching(/double is judged on version 2, which an organiser uploaded/));
  expect((await ana.judged(RIGHT)).verdict).toBe('WA');
  expect(runSql(data, 'SELECT problem_version FROM submissions')).toEqual([{ problem_version: 2 }]);

  expect((await stateOf(boss)).limits.timeMs).toBe(1500);
  expect(await boss.text('/organiser/problems/double')).toContain('name="timeLimit" value="1.5s"');

  await boss.post('/organiser/problems/double/use', { version: '1' });
  expect(await stateOf(boss)).toMatchObject({ version: 2, currentVersion: 1 });
});

test('an upload can be replaced, cancelled and deleted before it is ready', async (context) => {
  const site = await startSite(context, { problems: [] });
  const boss = await site.boss.signIn();
  const zip = await zipOf(DOUBLING);
  await put(site, 'double', zip);
  await put(site, 'double', zip);
  await boss.post('/organiser/problems/double/cancel');
  expect(runSql(site.data, 'SELECT status, message FROM problem_versions ORDER BY version')).toEqual([
    { status: 'failed', message: 'Version 2 was uploaded before this one was ready.' },
    { status: 'failed', message: 'An organiser cancelled it.' },
  ]);

  await put(site, 'double', zip);
  expect((await boss.post('/organiser/problems/double/delete')).status).toBe(303);
  expect((await boss.api('/problems/double')).status).toBe(404);
  expect(filesIn(site, 'problems')).toEqual([]);
});

test('a refused upload says why, and leaves no file', async (context) => {
  const site = await startSite(context);
  await site.boss.signIn();
  const zip = await zipOf(DOUBLING);
  const refusals = [
    [put(site, 'new', zip, {}, site.accounts[0]), 403, /Only an organiser/],
    [put(site, '..%2Fassize.db', zip), 400, /cannot be a problem.s id/],
    [put(site, 'DOUBLE', zip), 409, /There is a problem double already/],
    [put(site, 'new', undefined), 400, /empty/],
    [put(site, 'new?checker=check.py', zip), 400, /not a standard checker/],
    [sendForm(site, 'a.zip', zip, { timeLimit: '2' }), 400, /with a unit.*name="timeLimit" value="2"/s],
    [put(site, 'new', new FormData()), 400, /the zip itself/],
    [sendForm(site, 'a.zip', zip, { id: 'two words' }), 400, /cannot be a problem.s id.*value="two words"/s],
    [sendForm(site, 'задача.zip', zip), 400, /name gives no id/],
    [sendForm(site, 'a.zip', zip, { token: '00' }), 403, /out of date/],
  ];
  for (const [reply, status, reason] of refusals) {
    const response = await reply;
    expect([response.status, await response.text()]).toEqual([status, expect.stringMatching(reason)]);
  }

  const startUpload = (bytes) => {
    const headers = { authorization: `Bearer ${site.accounts.at(-1).token}`, 'content-length': bytes };
    const upload = request(`${site.url}/api/problems/new`, { method: 'PUT', headers }).on('error', () => undefined);
    upload.write(zip);
    return upload;
  };
  const huge = startUpload(2 ** 30 + 1);
  expect(await new Promise((resolve) => huge.on('response', resolve))).toMatchObject({ statusCode: 413 });
  huge.destroy();
  const cutShort = startUpload(3e6);
  await expect.poll(() => filesIn(site, 'problems')).toHaveLength(1);
  cutShort.destroy();
  await expect.poll(() => filesIn(site, 'problems')).toEqual([]);
  expect((await site.boss.api('/problems/new')).status).toBe(404);
});

test('a named problem is served again with its options, and a lost folder stops nothing else', async (context) => {
  const folder = doubling();
  const first = await startSite(context, { problems: [folder], problemOptions: { timeLimitMs: 1500 } });
  await first.ana.judged(RIGHT);
  writeFileSync(join(folder, 'sample.ans'), '3\n');

  const second = await restartSite(context, first);
  expect((await second.ana.judged(RIGHT)).verdict).toBe('WA');
  expect(await stateOf(second.boss)).toMatchObject({ status: 'ready', version: 2, limits: { timeMs: 1500 } });

  rmSync(folder, { recursive: true });
  const { ana, boss, warnings } = await restartSite(context, second);
  expect(warnings).toContainEqual(expect.stringContaining(`double is not served, since ${folder} is gone`));
  expect(await stateOf(boss)).toMatchObject({ status: 'failed', message: expect.stringContaining('is gone') });
  expect((await ana.submit(RIGHT)).status).toBe(400);
  for (const path of ['/', '/submissions/1', '/scoreboard', '/organiser/problems']) {
    expect([path, (await boss.get(path)).status]).toEqual([path, 200]);
  }
  expect(await boss.text('/organiser/problems/double')).toContain('1 result is not from version 2');
});

test.each([
  ['sum.ZIP', 'sum'],
  ['a-plus-b-12$windows.zip', 'a-plus-b'],
  ['sum (2).zip', 'sum'],
  ['Año nuevo!.kpp', 'Ano-nuevo'],
  ['../.hidden.zip', 'hidden'],
])('the file %s gives the id %s', (name, id) => {
  expect(idOfFileName(name)).toBe(id);
});
