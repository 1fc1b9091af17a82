import { text } from 'node:stream/consumers';
import { beforeAll, expect, test } from 'vitest';
import { ChangeLog } from '../../src/server/services/clics/change-log.js';
import { EventFeed } from '../../src/server/services/clics/event-feed.js';
import { idOf, relativeTime } from '../../src/server/services/clics/format.js';
import { COLLECTIONS, plainItem } from '../../src/server/services/clics/item.js';
import { needs } from '../helpers/needs.js';
import { clicsClientOf, minutesOf, Replay } from './clics.js';
import { clientOf, RIGHT, runSql, startSite } from './site.js';

const MINUTE = 60_000;

let site: Awaited<ReturnType<typeof startSite>>;
let contestCount = 0;

// The tests share a site, and each has a contest of its own.
beforeAll(async () => {
  site = await startSite({ onTestFinished: () => {} }, {}, ['ana', 'bob', 'cy', 'di', 'ed']);
  return site.close;
});

/** A contest that began 100 minutes ago, with times in minutes from then. Ana and Cy are a team. */
const startContest = async (times, submissions = [], settings = {}) => {
  const cup = `cup${++contestCount}`;
  const start = Date.now() - 100 * MINUTE;
  const send = async (method, path, body) => {
    const headers = { authorization: `Bearer ${site.accounts[5].token}`, 'content-type': 'application/json' };
    const response = await fetch(`${site.url}/api/contests${path}`, { method, headers, body: JSON.stringify(body) });
    expect(response.ok, await response.text()).toBe(true);
  };
  const isoTimes = (minutes) =>
    Object.fromEntries(Object.entries(minutes).map(([name, at]) => [name, new Date(start + at * MINUTE)]));
  const team = { team: 'Owls', organisation: 'École Normale' };
  const participants = [{ name: 'ana', ...team }, { name: 'cy', ...team }, 'bob', 'di'];
  const contest = { id: cup, problems: ['double'], participants, ...isoTimes({ start: 0, ...times }), ...settings };
  await send('POST', '', contest);
  const ids = [];
  for (const [name, minute, verdict, score = 0, subtasks = []] of submissions) {
    const at = start + minute * MINUTE + 1;
    const [{ id }] = runSql(
      site.data,
      `insert into submissions (user_id, contest_id, problem, filename, language, created_at, status, judgements, judged_at, verdict, score, group_scores)
       select id, '${cup}', 'double', 'a.c', 'c', ${at}, 'done', 1, ${at}, '${verdict}', ${score}, '${JSON.stringify(subtasks)}' from users where name = '${name}' returning id`,
    );
    ids.push(String(id));
    runSql(site.data, `insert into contents (submission_id, source) values (${id}, '${JSON.stringify(RIGHT)}')`);
  }
  const [ana, bob, , di, ed, boss] = site.accounts.map((account) => clicsClientOf(site.url, account, cup));
  return {
    cup,
    owls: (await ana.json('account')).team_id,
    ids,
    ana,
    bob,
    di,
    ed,
    boss,
    organiser: clientOf(site.url, site.accounts[5]),
    send,
    setTimes: (minutes) => send('PATCH', `/${cup}`, isoTimes(minutes)),
    minuteNow: () => (Date.now() - start) / MINUTE,
    save: (participant) => send('POST', `/${cup}/participants`, { participants: [participant], moveSubmissions: true }),
  };
};

const expectSameAsEndpoints = async (client, replay) => {
  const byId = (objects) => objects.toSorted((a, b) => a.id.localeCompare(b.id));
  const { endpoints } = await client.json('access');
  for (const type of COLLECTIONS) {
    const objects = await client.json(type);
    expect(byId(replay.all(type)), type).toEqual(byId(objects));
    const { properties } = endpoints.find((endpoint) => endpoint.type === type);
    expect(properties).toEqual(expect.arrayContaining(objects.flatMap(Object.keys)));
  }
  expect(replay.get('state')).toEqual(await client.json('state'));
  expect(replay.get('contest')).toEqual(await client.json(''));
};

test('a password, a token or a bearer token lets a participant in', async () => {
  const { cup, owls, ana, ed } = await startContest({ end: 200 });
  const get = (path, authorization = '') => fetch(`${site.url}/api/clics${path}`, { headers: { authorization } });
  const basic = (password) => `Basic ${btoa(`ana:${password}`)}`;
  for (const refused of [await get(''), await get(`/contests/${cup}/teams`, basic('wrong'))]) {
    expect(refused.headers.get('www-authenticate')).toMatch(/^Basic /);
    expect(await refused.json()).toEqual({ code: 401, message: expect.any(String) });
  }
  const [{ password, token }] = site.accounts;
  expect(await (await get('', basic(password))).json()).toMatchObject({ version: '2026-01' });
  expect(await (await get('/', `Bearer ${token}`)).json()).toMatchObject({ version: '2026-01' });
  expect(await ana.json('account')).toMatchObject({ username: 'ana', type: 'team', team_id: owls });
  expect(await ed.json('teams')).toMatchObject({ code: 404 });
  for (const path of ['runs', 'teams/t0', 'submissions/x/files']) {
    expect(await ana.json(path)).toMatchObject({ code: 404 });
  }
  for (const path of ['event-feed?since_token=7', 'event-feed?stream=maybe', 'scoreboard?group_id=a']) {
    expect(await ana.json(path)).toMatchObject({ code: 400 });
  }
});

test('the feed gives our scoreboard through a rejudge, extra time, a move and a disqualification', async (context) => {
  needs(context, 'gcc');
  const { cup, ids, boss, organiser, save, setTimes } = await startContest({ end: 60 }, [
    ['ana', 5, 'WA'],
    ['cy', 6, 'CE'],
    ['cy', 7, 'JE'],
    ['cy', 10, 'AC'],
    ['bob', 12, 'TLE'],
    ['boss', 13, 'AC'],
    ['di', 70, 'AC'],
  ]);
  await save({ name: 'ed', extraMinutes: 100 });
  const feed = await boss.follow();
  const resumed = new Replay();
  const expectStandings = async (expected) => {
    const replay = await feed.until((seen) => seen.get('state') && String(seen.standings()) === String(expected));
    const { rows } = await (await organiser.api(`/contests/${cup}/scoreboard`)).json();
    expect(rows.map(({ name, solved, penalty }) => [name, solved, penalty])).toEqual(expected);
    expect((await boss.replay(resumed)).standings()).toEqual(expected);
    const nameOf = (id) => replay.get('teams', id).name;
    const board = (await boss.json('scoreboard')).rows;
    expect(board.map(({ team_id, score }) => [nameOf(team_id), score.num_solved, minutesOf(score.total_time)])).toEqual(
      expected,
    );
    await expectSameAsEndpoints(boss, resumed);
  };
  const [owls, bob, di, ed] = [
    ['Owls', 1, 30],
    ['bob', 1, 12],
    ['di', 1, 70],
    ['ed', 0, 0],
  ];
  await expectStandings([owls, ['bob', 0, 0], ['di', 0, 0], ed]);
  expect(resumed.all('submissions').map(({ id }) => id)).toEqual(ids.slice(0, 5));

  await (await organiser.signIn()).post(`/organiser/submissions/${ids[4]}/rejudge`);
  await expectStandings([bob, owls, ['di', 0, 0], ed]);
  expect(await boss.json(`judgements?submission_id=${ids[4]}`)).toMatchObject([
    { id: `${ids[4]}-2`, judgement_type_id: 'AC' },
  ]);
  await save({ name: 'di', extraMinutes: 15 });
  await expectStandings([bob, owls, di, ed]);
  await save({ name: 'bob', team: 'Larks', organisation: 'MIT' });
  await expectStandings([['Larks', 1, 12], owls, di, ed]);
  await save({ name: 'bob', disqualified: true });
  await expectStandings([owls, di, ed]);
  await setTimes({ start: 6 });
  await expectStandings([['Owls', 1, 4], ['di', 1, 64], ed]);

  // A reader who was cut off in the first part of the feed goes on from there.
  const cutOff = resumed.events.slice(0, resumed.events.findIndex(({ type }) => type === 'submissions') + 1);
  await expectSameAsEndpoints(
    boss,
    await boss.replay(cutOff.reduce((replay, event) => replay.add(event), new Replay())),
  );
  expect(
    runSql(site.data, `select * from audit_log where action = 'Read ${cup} through the Contest API'`),
  ).toHaveLength(1);
});

test('a contestant learns nothing of a problem before the start, which the feed then announces', async () => {
  const { cup, bob, boss, send, setTimes, minuteNow } = await startContest({ start: 150, end: 200 });
  await send('POST', `/${cup}/clarifications`, { text: 'The number is even.', problem: 'double' });
  for (const path of [...COLLECTIONS, 'scoreboard', 'event-feed?stream=false']) {
    expect(await (await bob.get(path)).text()).not.toMatch(/double|is even/i);
  }
  expect((await bob.get('problems/double')).status).toBe(404);
  expect(await boss.json('problems')).toMatchObject([{ id: 'double', label: 'A', test_data_count: 2 }]);

  const feed = await bob.follow();
  await setTimes({ start: minuteNow() + 0.01 });
  const started = await feed.until((seen) => seen.get('state')?.started);
  expect(started.all('clarifications')).toMatchObject([{ problem_id: 'double', text: 'The number is even.' }]);
  await setTimes({ start: 150 });
  expect((await feed.until((seen) => seen.get('state').started === null)).all('problems')).toEqual([]);
  // Until it starts, the other contests would withhold its problem once they are over.
  await send('DELETE', `/${cup}`, {});
  await feed.until();
});

test("a freeze hides others' judgements until the reveal, which ends the feed", async (context) => {
  needs(context, 'gcc');
  const { cup, owls, ana, bob, boss, organiser, setTimes, minuteNow } = await startContest({ freeze: 50, end: 200 }, [
    ['ana', 5, 'TLE'],
    ['bob', 60, 'WA'],
  ]);
  const feed = await bob.follow();
  const seen = await bob.replay();
  const { id } = await site.ana.judged(RIGHT, { contest: cup });
  const count = seen.events.length;
  expect((await bob.replay(seen)).events.slice(count)).toMatchObject([{ type: 'submissions', data: { files: [] } }]);
  const verdictsOf = async (client) => (await client.json('judgements')).map((one) => one.judgement_type_id);
  expect(await Promise.all([ana, bob, boss].map(verdictsOf))).toEqual([
    ['TLE', 'AC'],
    ['RE', 'WA'],
    ['TLE', 'WA', 'AC'],
  ]);
  expect((await bob.get(`judgements/${id}-1`)).status).toBe(404);
  expect((await bob.get(`submissions/${id}/files`)).status).toBe(404);
  expect(await (await ana.get(`submissions/${id}/files`)).text()).toMatch(/^PK.*a\.c/s);
  expect((await bob.json('scoreboard')).rows.find((row) => row.team_id === owls).problems).toEqual([
    { problem_id: 'double', num_judged: 1, num_pending: 1, solved: false },
  ]);
  // Equal tokens would show that nothing had been judged between two requests.
  expect((await bob.replay()).events.at(-1).token).not.toBe((await bob.replay()).events.at(-1).token);
  expect((await ana.get(`event-feed?since_token=${seen.events.at(-1).token}`)).status).toBe(400);

  await setTimes({ end: minuteNow() });
  const time = expect.any(String);
  expect(await boss.json('state')).toMatchObject({ ended: time, finalized: time, thawed: null, end_of_updates: null });
  expect(Object.fromEntries((await boss.json('awards')).map(({ id, team_ids }) => [id, team_ids]))).toEqual({
    winner: [owls],
    'gold-medal': [owls],
    'silver-medal': [],
    'bronze-medal': [],
    'first-to-solve-double': [owls],
  });
  expect(await bob.json('state')).toMatchObject({ ended: time, finalized: null });
  expect(await bob.json('awards')).toEqual([]);

  await (await organiser.signIn()).post(`/organiser/contests/${cup}/reveal`);
  const all = await feed.until();
  const { data: state, token } = all.events.at(-1);
  expect(state.ended < state.thawed && state.thawed < state.end_of_updates).toBe(true);
  expect(all.standings()[0]).toEqual(['Owls', 1, 120]);
  await expectSameAsEndpoints(bob, all);

  await setTimes({ end: 200 });
  expect((await bob.get(`event-feed?since_token=${token}`)).status).toBe(400);
  expect(await verdictsOf(bob)).toEqual(['RE', 'WA']);
});

test('a judge error that counts keeps the results from being final', async () => {
  const { boss, save } = await startContest({ end: 60 }, [['bob', 5, 'JE']]);
  expect(await boss.json('state')).toMatchObject({ ended: expect.any(String), finalized: null, end_of_updates: null });
  await save({ name: 'bob', disqualified: true });
  expect(await boss.json('state')).toMatchObject({ finalized: expect.any(String) });
});

test("in a contest for points, a team's attempts are its own", async () => {
  const { cup, ana, bob, send } = await startContest({ end: 200 }, [['bob', 5, 'WA', 70]]);
  const seen = await ana.replay();
  expect(seen.all('judgements')).toHaveLength(1);
  await send('PATCH', `/${cup}`, { ranking: 'ioi' });
  await ana.replay(seen);
  expect([seen.all('submissions'), seen.all('judgements')]).toEqual([[], []]);
  await expectSameAsEndpoints(ana, seen);
  expect(await bob.json('judgements')).toMatchObject([{ score: 70 }]);
});

test("a question is its team's, and a public answer does not say who asked", async () => {
  const { cup, owls, ana, bob, send, save } = await startContest({ end: 200 });
  const seen = await bob.replay();
  const { id } = await (await site.ana.api(`/contests/${cup}/clarifications`, { text: 'Is n odd?' })).json();
  const answer = (isPublic) => send('POST', `/${cup}/clarifications/${id}/answer`, { text: 'No.', public: isPublic });
  await answer(false);
  expect(await ana.json('clarifications')).toMatchObject([
    { id: `q${id}`, from_team_id: owls, text: 'Is n odd?' },
    { id: `a${id}`, to_team_ids: [owls], to_team_id: owls, reply_to_id: `q${id}`, text: 'No.' },
  ]);
  expect(await ana.json('clarifications?from_team_id=')).toHaveLength(1);
  expect((await bob.replay(seen)).all('clarifications')).toEqual([]);
  await answer(true);
  expect((await bob.replay(seen)).all('clarifications')).toMatchObject([
    { from_team_id: null, to_team_ids: null, reply_to_id: null, text: '> Is n odd?\n\nNo.' },
  ]);
  await answer(false);
  expect((await bob.replay(seen)).all('clarifications')).toEqual([]);

  const feed = await ana.follow();
  await save({ name: 'ana', team: null });
  await feed.until();
  expect(await ana.json(`clarifications?from_team_id=${owls}`)).toEqual([]);
});

test('a score contest has the best subtasks, and the time of the last improvement', async () => {
  const subtasks = (a, b) => [
    ['a', a, 30],
    ['b', b, 70],
  ];
  const attempts = [
    ['bob', 5, 'WA', 70, subtasks(0, 70)],
    ['bob', 9, 'WA', 30, subtasks(30, 0)],
    ['bob', 20, 'WA', 30, subtasks(30, 0)],
  ];
  const { boss } = await startContest({ end: 200 }, attempts, { ranking: 'ioi' });
  expect(await boss.json('')).not.toHaveProperty('penalty_time');
  expect((await boss.json('judgements')).map(({ score }) => score)).toEqual([70, 30, 30]);
  const time = '0:09:00.000';
  expect((await boss.json('scoreboard')).rows).toMatchObject([
    { rank: 1, score: { score: 100, time }, problems: [{ score: 100, time }] },
    { rank: 2, score: { score: 0, time: null } },
    { rank: 2 },
  ]);
});

test('an account may hold only so many feeds, and closing one makes room', async () => {
  const { di, bob } = await startContest({ end: 200 });
  const first = new AbortController();
  const open = [await di.get('event-feed', first.signal)];
  while (open.at(-1).ok && open.length < 50) {
    open.push(await di.get('event-feed'));
  }
  expect([open.length - 1, open.at(-1).status]).toEqual([16, 429]);
  expect(await bob.json('teams')).toHaveLength(3);
  first.abort();
  await expect.poll(async () => (await di.get('teams')).status).toBe(200);
});

test('the log forgets old changes, and refuses a token from before them', async () => {
  const log = new ChangeLog();
  const reader = { isOrganiser: true, team: undefined };
  log.put(plainItem('teams', { id: 't1', name: 'First' }));
  const { token } = JSON.parse(await text(new EventFeed(log, reader, undefined).lines()));
  for (let name = 0; name < 41_000; name++) {
    log.put(plainItem('teams', { id: 't1', name }));
  }
  expect(() => new EventFeed(log, reader, token)).not.toThrow();
  log.settle();
  expect(() => new EventFeed(log, reader, token)).toThrow(/out of date/);
});

test('a slow reader gets the objects as they were when it began, or an error once the log has forgotten those', () => {
  const log = new ChangeLog();
  const putTeams = (name, ids) => {
    log.putAll(
      'teams',
      ids.map((id) => plainItem('teams', { id, name })),
    );
    log.settle();
  };
  const read = () => log.itemsAt(log.position, ['teams']);
  const namesOf = (items) => [...items].map(({ facts }) => `${facts.id} ${facts.name}`);
  putTeams('old', ['a', 'b', 'c', 'd']);
  const [slow, tooSlow] = [read(), read()];
  slow.next();
  putTeams('new', ['a', 'b', 'e']);
  putTeams('newer', ['a', 'b', 'c', 'e']);
  expect(namesOf(slow)).toEqual(['b old', 'c old', 'd old']);
  log.forgetChanges();
  expect(() => namesOf(tooSlow)).toThrow(/changed too much/);
  expect(namesOf(read())).toEqual(['a newer', 'b newer', 'c newer', 'e newer']);
});

test('ids and times have the forms of the specification', () => {
  const names = ['a.b-c_1', 'x'.repeat(64), `${'x'.repeat(63)}y`, 'ends.', '-a', '東京大学', '京都大学'];
  expect(new Set(names.map(idOf)).size).toBe(names.length);
  expect(names.map(idOf).filter((id) => !/^\w([\w.-]{0,34}[\w-])?$/.test(id))).toEqual([]);
  expect(idOf('a.b-c_1')).toBe('a.b-c_1');
  expect([0, -1500, 100 * 3_600_000 + 61_001].map(relativeTime)).toEqual([
    '0:00:00.000',
    '-0:00:01.500',
    '100:01:01.001',
  ]);
});
