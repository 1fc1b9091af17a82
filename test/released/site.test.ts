import { cpSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { apiClient, pageClient, startServer } from '../helpers/served-site.js';
import { fixture, jsonFixture } from './fixture.js';

const { accounts, session, submissions } = jsonFixture('site.json');
const [teamA, teamB, jury] = accounts;
const CONTEST = ['--start', '2024-05-17T09:00Z', '--end', '5h', '--freeze', '1h'];

const serveCopy = async (context) => {
  const data = folderWith();
  cpSync(fixture('site'), data, { recursive: true });
  const { url, stop } = await startServer(['--problem', fixture('double'), '--data', data, ...CONTEST]);
  context.onTestFinished(stop);
  return url;
};

const textOf = (html) =>
  html
    .replace(/<[^>]*>/g, '')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&');

const cellsOf = (row) => row.match(/<t[hd]\b.*?<\/t[hd]>/gs).map(textOf);

beforeEach((context) => needs(context, 'gcc'));

test('passwords, tokens, roles and the open session still hold', async (context) => {
  const url = await serveCopy(context);
  for (const account of accounts) {
    const pages = pageClient(url);
    await pages.signIn(account);
    expect(await pages.html('/')).toContain(account.name);
  }
  await expect(pageClient(url).signIn({ name: teamA.name, password: jury.password })).rejects.toThrow('401');

  const statuses = [];
  for (const token of [teamA.token, teamB.token, jury.token, 'f'.repeat(64)]) {
    statuses.push((await apiClient(url, token).request('/submissions/1')).status);
  }
  expect(statuses).toEqual([200, 404, 200, 401]);

  const signedIn = pageClient(url, [session.cookie]);
  expect(await signedIn.html('/')).toContain(session.account);
  await expect(signedIn.html('/organiser')).rejects.toThrow('403');
});

test('results and sources are kept, and what was waiting is judged', async (context) => {
  const url = await serveCopy(context);
  const api = apiClient(url, jury.token);
  const pages = pageClient(url);
  await pages.signIn(jury);

  const outcomes = [];
  for (const { id, account, filename, source, result: saved } of submissions) {
    const result = await api.resultOf(id);
    outcomes.push(`${result.verdict} ${result.score}`);
    if (saved !== null) {
      expect(result).toMatchObject(saved);
    }
    const page = textOf(await pages.html(`/submissions/${id}`));
    for (const part of [account, filename, ...source.split('\n')]) {
      expect(page).toContain(part);
    }
  }
  expect(outcomes).toEqual(['WA 40', 'AC 100', 'CE 0', 'AC 100', 'AC 100', 'WA 0', 'WA 0']);

  const csv = await pages.html('/organiser/reports/csv');
  expect(csv).toContain('team-a,100,100,AC,0');
  expect(csv).toContain('Команда B,100,100,AC,0');
  const created = await api.json('/submissions', { problem: 'double', filename: 'a.c', source: submissions[1].source });
  expect(created.id).toBe(8);
});

test('the freeze stays revealed, so a contestant sees a solve from the last hour', async (context) => {
  const html = await pageClient(await serveCopy(context), [session.cookie]).html('/scoreboard');
  const rows = html.match(/<tr\b.*?<\/tr>/gs).map((row) => cellsOf(row).slice(0, 4));
  expect(rows).toEqual([
    ['Rank', 'Contestant', 'Solved', 'Penalty'],
    ['1', 'team-a', '1', '50'],
    ['2', 'Команда B', '1', '270'],
  ]);
});
