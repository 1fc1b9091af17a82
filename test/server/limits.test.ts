import { EventEmitter } from 'node:events';
import { addUsers } from 'assize';
import { beforeEach, expect, test } from 'vitest';
import { openDatabase } from '../../src/server/db/database.js';
import { Dispatcher } from '../../src/server/services/queue/dispatcher.js';
import { SubmissionService } from '../../src/server/services/submissions.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { program, RIGHT, startSite } from './site.js';

beforeEach((context) => needs(context, 'gcc'));

test('bad and oversized submissions are refused with the reason', async (context) => {
  const { url, ana } = await startSite(context);
  for (const [changes, status, words] of [
    [{ problem: 'doubel' }, 400, 'Did you mean double?'],
    [{ filename: 'a.docx' }, 400, 'Cannot tell the language'],
    [{ source: ' ' }, 400, 'empty'],
    [{ source: 7 }, 400, 'body/source must be a string'],
    [{ filename: undefined }, 400, 'body/filename is missing'],
    [{ source: 'x'.repeat((1 << 20) + 1) }, 413, '1 MiB'],
    [{ source: 'x'.repeat(3 << 20) }, 413, '1 MiB'],
  ]) {
    const response = await ana.submit(RIGHT, changes);
    expect([response.status, (await response.json()).error]).toEqual([status, expect.stringContaining(words)]);
  }
  expect((await (await ana.api('/submissions', [])).json()).error).toBe(
    'The request is wrong: body must be an object.',
  );
  const body = new FormData();
  body.set('token', (await ana.signIn()).formToken);
  body.set('file', new Blob(['x'.repeat(3 << 20)]), 'a.c');
  expect(
    (await fetch(`${url}/problems/double`, { method: 'POST', headers: { cookie: ana.cookie }, body })).status,
  ).toBe(413);
});

test('too many submissions get 429, and a full queue 503', async (context) => {
  const { ana, bob } = await startSite(context, { limits: { submissionsPerMinute: 4, queueLength: 3 } });
  const statuses = [];
  for (const client of [ana, ana, ana, ana, ana, bob, bob, bob]) {
    const response = await client.submit(program('sleep(4)'));
    statuses.push(response.status);
    expect(response.headers.has('retry-after')).toBe(response.status !== 201);
  }
  // Two of Ana's and one of Bob's are being judged, and three wait.
  expect(statuses).toEqual([201, 201, 201, 201, 429, 201, 201, 503]);
});

test('the form and the API share a rate limit, which holds for submissions sent at once', async (context) => {
  const { ana } = await startSite(context, { limits: { submissionsPerMinute: 3 } });
  await ana.signIn();
  expect((await ana.submit(' ')).status).toBe(400);
  const responses = await Promise.all(Array.from({ length: 8 }, () => ana.submit(RIGHT)));
  expect(responses.map(({ status }) => status).sort()).toEqual([201, 201, 201, 429, 429, 429, 429, 429]);
  expect((await ana.post('/problems/double', { source: RIGHT, language: 'c' })).status).toBe(429);
});

test('a zip counts against the rate limit even if it is refused', async (context) => {
  const { ana } = await startSite(context, { limits: { submissionsPerMinute: 1 } });
  const send = async () => (await ana.submit('junk', { filename: 'a.zip' })).status;
  expect([await send(), await send()]).toEqual([400, 429]);
});

test('submissions added at once keep their order, and cannot overfill the queue', async (context) => {
  const data = folderWith();
  await addUsers(data, [{ name: 'ana' }]);
  const db = await openDatabase(data);
  context.onTestFinished(db.close);
  const catalog = Object.assign(new EventEmitter(), { find: () => ({}) });
  const judging = { languages: [{ id: 'c' }], capacity: () => 1 };
  const dispatcher = new Dispatcher(db.submissions, judging, catalog, expect.unreachable, {
    find: () => undefined,
  });
  // So that every submission waits.
  await dispatcher.stop();
  const submissions = new SubmissionService({ limits: { queueLength: 3 }, db, dispatcher });
  const submission = { userId: 1, problem: 'double', filename: 'a.c', language: 'c', createdAt: 0, source: RIGHT };
  const outcomes = await Promise.allSettled(Array.from({ length: 5 }, () => submissions.add(submission)));
  expect(outcomes.map(({ value, reason }) => value ?? reason.kind)).toEqual([1, 2, 3, 'queue-full', 'queue-full']);
});

test('an address is limited over all names, and only failures count', async (context) => {
  const { nobody, accounts } = await startSite(context, { limits: { signInsPerMinute: 1 } });
  const statusOf = async (fields) => (await nobody.post('/sign-in', fields)).status;
  expect([await statusOf(accounts[0]), await statusOf(accounts[0])]).toEqual([303, 303]);
  const guess = (name) => statusOf({ name, password: 'guess' });
  expect([await guess('bob'), await guess('bob')]).toEqual([401, 429]);
  const statuses = await Promise.all(Array.from({ length: 11 }, (_, index) => guess(`user${index}`)));
  expect(statuses.sort()).toEqual([...Array(9).fill(401), 429, 429]);
});

test('failed sign-ins are limited, even at once, and lock nobody else out', async (context) => {
  const { nobody, accounts } = await startSite(context, { limits: { signInsPerMinute: 3 } });
  const tries = await Promise.all(
    Array.from({ length: 5 }, () => nobody.post('/sign-in', { name: 'ANA', password: 'guess' })),
  );
  expect(tries.map(({ status }) => status).sort()).toEqual([401, 401, 401, 429, 429]);
  expect((await nobody.post('/sign-in', accounts[0])).status).toBe(429);
  expect((await nobody.post('/sign-in', accounts[1])).status).toBe(303);
});
