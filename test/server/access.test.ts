import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from 'assize';
import { beforeEach, expect, test } from 'vitest';
import { needs } from '../helpers/needs.js';
import { clientOf, doubling, RIGHT, startSite } from './site.js';

beforeEach((context) => needs(context, 'gcc'));

test('another site cannot send a form, and the API takes no cookie', async (context) => {
  const { url, ana, bob, accounts } = await startSite(context);
  await Promise.all([ana.signIn(), bob.signIn()]);
  const form = { source: RIGHT, language: 'c' };
  const statusOf = async (fields, headers) =>
    (await ana.post('/problems/double', { ...form, ...fields }, headers)).status;
  expect(await statusOf({ token: '' })).toBe(403);
  const headers = { cookie: ana.cookie, 'content-type': 'application/json' };
  expect((await fetch(`${url}/sign-out`, { method: 'POST', headers, body: '{"token":{"toString":1}}' })).status).toBe(
    403,
  );
  expect(await statusOf({ token: bob.formToken })).toBe(403);
  expect(await statusOf({}, { origin: 'https://elsewhere.example' })).toBe(403);
  expect(await statusOf({}, { 'sec-fetch-site': 'same-site' })).toBe(403);
  expect(await statusOf({}, { origin: url })).toBe(303);
  expect((await ana.post('/sign-in', accounts[0], { origin: 'https://elsewhere.example' })).status).toBe(403);
  expect((await ana.get('/api/problems')).status).toBe(401);
  expect((await ana.post('/sign-in', accounts[0])).headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);
});

test('a form needs only the session cookie and its token, which outlast a restart', async (context) => {
  const { data, accounts, ana, close } = await startSite(context);
  await ana.signIn();
  expect(ana.formToken).toMatch(/^[0-9a-f]+$/);
  await close();
  const restarted = await serve({ problems: [doubling()], data, port: 0 });
  context.onTestFinished(restarted.close);
  const client = Object.assign(clientOf(restarted.url, accounts[0]), { cookie: ana.cookie, formToken: ana.formToken });
  expect((await client.get('/')).headers.has('set-cookie')).toBe(false);
  expect((await client.post('/problems/double', { source: RIGHT, language: 'c' })).status).toBe(303);

  await client.signIn();
  const stale = await client.post('/sign-out', { token: ana.formToken });
  expect([stale.status, await stale.text()]).toEqual([403, expect.stringContaining('This form is out of date')]);
});

test('the cookie is Secure only if a trusted proxy reports HTTPS', async (context) => {
  for (const behindProxy of [false, true]) {
    const { nobody, accounts } = await startSite(context, { behindProxy }, ['ana']);
    const response = await nobody.post('/sign-in', accounts[0], { 'x-forwarded-proto': 'https' });
    expect(response.headers.get('set-cookie').includes('; Secure')).toBe(behindProxy);
  }
});

test("only the site's own assets are served, and only they may be cached", async (context) => {
  const { nobody } = await startSite(context);
  const script = await nobody.get('/assets/site.js');
  expect(script.headers.get('content-type')).toContain('javascript');
  expect(script.headers.get('cache-control')).toBe('public, max-age=0');
  const others = readdirSync('dist/assets').filter((name) => !name.startsWith('site'));
  expect(others).not.toEqual([]);
  for (const name of [...others, '', '..%2f..%2fpackage.json']) {
    const { status, headers } = await nobody.get(`/assets/${name}`);
    expect([status, headers.get('cache-control')]).toEqual([404, 'no-store']);
  }
});

test('no password, token or session is stored as it is', async (context) => {
  const { data, accounts, ana } = await startSite(context);
  await ana.signIn();
  const stored = readdirSync(data)
    .filter((file) => file.startsWith('assize.db'))
    .map((file) => readFileSync(join(data, file), 'latin1'))
    .join('');
  expect(stored).toContain('scrypt$');
  for (const secret of [accounts[0].password, accounts[0].token, ana.cookie.split('=')[1]]) {
    expect(stored).not.toContain(secret);
  }
});
