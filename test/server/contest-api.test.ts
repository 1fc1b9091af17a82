import { expect, test } from 'vitest';
import { startSite } from './site.js';

const HOUR = 3_600_000;
const inHours = (hours) => new Date(Date.now() + hours * HOUR).toISOString();
const CUP = { id: 'cup', title: 'Cup', start: inHours(-1), end: inHours(1), ranking: 'ioi', problems: ['double'] };

test('a contest is made through the API', async (context) => {
  const { boss, ana, bob } = await startSite(context);
  const made = await boss.api('/contests', { ...CUP, participants: [{ name: 'ANA', team: 'Owls', extraMinutes: 5 }] });
  expect([made.status, await made.json()]).toMatchObject([201, { ...CUP, bestSubtask: true, practice: true }]);
  expect(await (await ana.api('/contests/cup')).json()).toMatchObject({ phase: 'running', extraMinutes: 5 });
  expect((await bob.api('/contests/cup')).status).toBe(404);
  expect((await boss.api('/contests', CUP)).status).toBe(409);
  expect((await (await boss.api('/contests/cup/participants')).json()).participants[0].team).toBe('Owls');
});
