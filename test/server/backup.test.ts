import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { serve } from 'assize';
import Sqlite from 'libsql';
import { expect, test } from 'vitest';
import { ZipFile } from 'yazl';
import { openDatabase } from '../../src/server/db/database.js';
import { MIGRATIONS } from '../../src/server/db/migrations.js';
import { saveBackup } from '../../src/server/services/backup/backup.js';
import { restoreBackup } from '../../src/server/services/backup/restore.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { zipOf } from '../helpers/zip.js';
import { clientOf, doubling, runSql, startSite, tableOf } from './site.js';

const running = new AbortController().signal;
const PACKAGE = `problems/${'ab'.repeat(32)}.zip`;

test('a backup taken under a stream of submissions restores to the same site', async (context) => {
  const problems = [doubling()];
  const limits = { submissionsPerMinute: 1000 };
  const { url, data, ana, bob, boss, accounts, close } = await startSite(context, { problems, limits });
  const headers = { authorization: `Bearer ${accounts[2].token}` };
  const body = await zipOf({ '1.in': '1\n', '1.ans': '7\n' });
  await fetch(`${url}/api/problems/seven`, { method: 'PUT', headers, body });
  const statusOfUpload = async () => (await (await boss.api('/problems/seven')).json()).status;
  await expect.poll(statusOfUpload, { timeout: 60_000, interval: 200 }).toBe('ready');
  await boss.signIn();
  await boss.post('/organiser/problems/seven/cancel');
  writeFileSync(join(data, 'problems', 'upload.part'), 'half of one');
  const python = { filename: 'a.py' };
  await ana.judged('print(2 * int(input()))', python);

  // Bob's submissions are slow and wrong, so that some still wait and none changes the ranking.
  const sourceOf = (at) => `import time; time.sleep(0.3) # ${at}`;
  let sent = 0;
  const send = async () => expect((await bob.submit(sourceOf(sent++), python)).status).toBe(201);
  await Promise.all([send(), send()]);
  let bytes: Buffer | undefined;
  const downloading = boss.post('/organiser/backup').then(async (response) => {
    bytes = Buffer.from(await response.arrayBuffer());
  });
  while (bytes === undefined && sent < 6) {
    await send();
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  await downloading;
  const scoreboardOf = async (client) => tableOf(await client.text('/scoreboard')).slice(0, 2);
  const scoreboard = await scoreboardOf(boss);
  await expect.poll(() => existsSync(join(data, '.backup-download'))).toBe(false);
  await close();

  const copy = join(folderWith(), 'copy');
  const { submissions, warnings } = await restoreBackup(fileWith('site.zip', bytes), copy, running);
  expect(warnings).toEqual([expect.stringContaining('--problem: double')]);
  expect(readdirSync(join(copy, 'problems'))).toHaveLength(1);
  expect(runSql(copy, 'SELECT * FROM users')).toEqual(runSql(data, 'SELECT * FROM users'));
  const sources = 'SELECT id, user_id, source FROM submissions JOIN contents ON submission_id = id ORDER BY id';
  expect(submissions).toBeGreaterThanOrEqual(3);
  expect(runSql(copy, sources)).toEqual(runSql(data, sources).slice(0, submissions));
  const waiting = runSql(copy, "SELECT id FROM submissions WHERE status != 'done'");
  expect(waiting).not.toEqual([]);

  const restored = await serve({ problems, data: copy, port: 0, jobs: 1 });
  context.onTestFinished(restored.close);
  const organiser = await clientOf(restored.url, accounts[2]).signIn();
  for (const { id } of waiting) {
    expect((await organiser.resultOf(id)).verdict).toBe('WA');
  }
  expect(await scoreboardOf(organiser)).toEqual(scoreboard);
  expect((await organiser.judged('print(7)', { ...python, problem: 'seven' })).verdict).toBe('AC');
});

const databaseAfter = async (sql = 'SELECT 1') => {
  const data = folderWith();
  await (await openDatabase(data)).close();
  runSql(data, sql);
  runSql(data, `VACUUM INTO '${join(data, 'copy.db')}'`);
  return readFileSync(join(data, 'copy.db'));
};

const cleanDatabase = await databaseAfter();

const backupWith = async (files = {}) => {
  const zip = new ZipFile();
  const all = { 'assize-backup.json': '{"format":1,"createdAt":"2030"}', 'assize.db': cleanDatabase, ...files };
  for (const [name, content] of Object.entries(all)) {
    zip.addBuffer(Buffer.from(content), name, { compress: false });
  }
  zip.end();
  return buffer(zip.outputStream);
};

test.for([
  ['is cut short', /damaged, or is not a zip/, async () => (await backupWith()).subarray(0, 9000)],
  [
    'has a changed byte',
    /wrong checksum/,
    async () => {
      const bytes = await backupWith({ [PACKAGE]: 'a package' });
      return bytes.fill(0, bytes.indexOf('a package'), bytes.indexOf('a package') + 1);
    },
  ],
  ['is some other zip', /not a backup/, () => backupWith({ 'assize-backup.json': 'null' })],
  ['has a stray file', /holds "server.lock"/, () => backupWith({ 'server.lock': '' })],
  ['has a newer format', /newer Assize/, () => backupWith({ 'assize-backup.json': '{"format":2}' })],
  [
    'has a newer database',
    /newer Assize/,
    async () => backupWith({ 'assize.db': await databaseAfter('PRAGMA user_version = 999') }),
  ],
  ['has an empty database', /database is damaged/, () => backupWith({ 'assize.db': '' })],
  [
    'has a damaged database',
    /database is damaged/,
    async () => backupWith({ 'assize.db': Buffer.from(cleanDatabase).fill(7, 8192, 12_288) }),
  ],
])('a file that %s is refused, and leaves nothing', async ([, message, make]) => {
  const parent = folderWith();
  await expect(restoreBackup(fileWith('a.zip', await make()), join(parent, 'new'), running)).rejects.toThrow(message);
  expect(readdirSync(parent)).toEqual([]);
});

test('a restore overwrites nothing, and one that is interrupted leaves nothing', async () => {
  const file = fileWith('a.zip', await backupWith());
  await expect(restoreBackup(file, dirname(file), running)).rejects.toThrow(/is not empty/);
  const parent = folderWith();
  const data = join(parent, 'site');
  mkdirSync(data);
  await expect(restoreBackup(file, data, AbortSignal.abort())).rejects.toThrow(/abort/);
  expect(readdirSync(parent, { recursive: true })).toEqual(['site']);
  // What a restore leaves if it is killed.
  mkdirSync(join(parent, '.site.partial', 'files', 'problems'), { recursive: true });
  await restoreBackup(file, data, running);
  expect([readdirSync(parent), existsSync(join(data, 'assize.db'))]).toEqual([['site'], true]);
});

test('a folder of the first format is backed up without being migrated, and is restored', async () => {
  const [data, out] = [folderWith(), folderWith()];
  const db = new Sqlite(join(data, 'assize.db'));
  db.exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1; INSERT INTO users VALUES (1, 'Ana', 'ana', 'organiser', '', '')`);
  db.close();
  const [file, copy] = [join(out, 'site.zip'), join(out, 'copy')];
  expect(await saveBackup(data, file, running)).toEqual({ accounts: 1, submissions: 0, warnings: [] });
  expect(runSql(data, 'PRAGMA user_version')).toEqual([{ user_version: 1 }]);
  await restoreBackup(file, copy, running);
  expect(runSql(copy, 'SELECT name FROM users')).toEqual([{ name: 'Ana' }]);
  expect(readdirSync(out)).toEqual(['copy', 'site.zip']);
});
