import { EventEmitter, once } from 'node:events';
import Fastify from 'fastify';
import { validatorCompiler } from 'fastify-type-provider-zod';
import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { openDatabase } from '../../src/server/db/database.js';
import { addEventStream } from '../../src/server/routes/events.js';
import { ContestService } from '../../src/server/services/contests/service.js';
import { LiveService, liveTime, MAX_PAGES_PER_USER } from '../../src/server/services/live/service.js';
import { publishChanges } from '../../src/server/services/live/sources.js';
import { TOPICS } from '../../src/server/services/live/topics.js';
import { BoardCache } from '../../src/server/services/scoreboard/board-cache.js';
import { folderWith } from '../helpers/files.js';

const MINUTE = 60_000;
const [ana, bob, cy, outsider, boss] = ['ana', 'bob', 'cy', 'outsider', 'boss'].map((name, index) => ({
  id: index + 1,
  name,
  role: name === 'boss' ? 'organiser' : 'contestant',
}));

/** A contest of an hour that starts in a minute and freezes halfway. Ana and Bob are a team, and Cy has extra time. */
const setUp = async (context) => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'Date', 'performance'] });
  context.onTestFinished(() => vi.useRealTimers());
  const db = await openDatabase(folderWith());
  context.onTestFinished(db.close);
  const start = Date.now() + MINUTE;
  const users = [ana, bob, cy, outsider, boss].map(
    ({ name, role }) => `('${name}', '${name}', '${role}', '', '${name}')`,
  );
  for (const query of [
    `INSERT INTO users (name, name_key, role, password_hash, token_hash) VALUES ${users.join()}`,
    `INSERT INTO contests (id, title, start_at, freeze_at, end_at, zone, ranking, best_subtask, registration, practice)
     VALUES ('cup', 'Cup', ${start}, ${start + 30 * MINUTE}, ${start + 60 * MINUTE}, 'UTC', 'icpc', 0, 'listed', 0)`,
    `INSERT INTO teams (id, contest_id, name) VALUES (1, 'cup', 'Owls')`,
    `INSERT INTO participants (contest_id, user_id, team_id, extra_ms, disqualified)
     VALUES ('cup', 1, 1, ${20 * MINUTE}, 0), ('cup', 2, 1, 0, 0), ('cup', 3, NULL, ${10 * MINUTE}, 0)`,
  ]) {
    await sql.raw(query).execute(db.connection);
  }
  const contests = await ContestService.open(db.contests);
  const live = new LiveService(contests);
  const catalog = Object.assign(new EventEmitter(), { all: () => [], find: () => undefined });
  publishChanges({ db, contests, catalog, live, onClose: context.onTestFinished });

  const heard = new Map();
  const open = (user, since = liveTime(), more = {}) => {
    const notify = (topics) => heard.set(user.name, [...new Set([...(heard.get(user.name) ?? []), ...topics])].sort());
    live.subscribe({ user, topics: TOPICS, notify, evict: () => notify(['evicted']), ...more }, since);
  };
  /** Who has been told of what, by name, since the last call. */
  const news = (ms = 1000) => {
    vi.advanceTimersByTime(ms);
    const all = Object.fromEntries([...heard].map(([name, topics]) => [name, topics.join(' ')]));
    heard.clear();
    return all;
  };
  const goTo = (minute) => {
    vi.setSystemTime(start + minute * MINUTE);
    return news();
  };
  const submit = ({ id: userId }) =>
    db.submissions.add({
      userId,
      contest: 'cup',
      problem: 'a',
      filename: 'a.c',
      language: 'c',
      createdAt: Date.now(),
      source: '',
    });
  const judge = async (id) => {
    await db.submissions.setStatus([id], 'running');
    await db.submissions.saveJudgement(id, { result: { verdict: 'AC', score: 1, groups: [] }, problemVersion: 1 });
  };
  return { db, contests, live, catalog, open, news, goTo, submit, judge };
};

test('each reader is told only of what they may see', async (context) => {
  const { db, contests, catalog, open, news, goTo, submit, judge } = await setUp(context);
  for (const user of [ana, bob, cy, outsider, boss]) {
    open(user);
  }
  const ofClock = 'contest scoreboard';
  const toAll = (topics) => ({ ana: topics, bob: topics, cy: topics, boss: topics });
  const toTeam = { ana: 'scoreboard submissions', bob: 'scoreboard submissions', boss: 'queue scoreboard submissions' };
  expect(news()).toEqual({});
  expect(goTo(0)).toEqual(toAll(ofClock));

  const early = await submit(ana);
  expect(news()).toEqual({ ...toTeam, cy: 'scoreboard' });
  expect(goTo(30)).toEqual(toAll(ofClock));
  await judge(early);
  expect(news()).toEqual({ ...toTeam, cy: 'scoreboard' });

  const late = await submit(ana);
  expect(news()).toEqual({ ...toTeam, cy: 'scoreboard' });
  await judge(late);
  expect(news()).toEqual(toTeam);

  db.clarifications.emit('change', { contest: 'cup', askerId: cy.id, isPublic: false });
  expect(news()).toEqual({ cy: 'clarifications', boss: 'clarifications' });
  db.clarifications.emit('change', { contest: 'cup', askerId: cy.id, isPublic: true });
  expect(news()).toEqual(toAll('clarifications'));
  catalog.emit('change', 'a');
  expect(news()).toEqual({ boss: 'problems' });

  const cup = contests.find('cup');
  const participants = new Map(cup.participants).set(cy.id, { ...cup.participants.get(cy.id), isDisqualified: true });
  vi.spyOn(contests, 'find').mockReturnValue({ ...cup, participants });
  contests.emit('change', 'cup');
  expect(news()).toEqual({ ...toAll('scoreboard'), cy: ofClock, boss: ofClock });

  expect(goTo(60)).toEqual(toAll(ofClock));
  expect(goTo(70)).toEqual({ cy: ofClock });
  expect(goTo(80)).toEqual(toAll(ofClock));
});

test('a page is told what it missed before it connected, and no more', async (context) => {
  const { open, news, goTo, submit, judge } = await setUp(context);
  const beforeRestart = liveTime() - 1;
  goTo(40);
  const id = await submit(ana);
  news();
  const readAt = liveTime();
  await judge(id);
  news();
  open(ana, readAt, { topics: ['submissions'] });
  open(bob);
  open(cy, readAt);
  open(boss, readAt, { contest: 'other', topics: ['submissions'] });
  open(outsider, beforeRestart, { topics: ['contest'] });
  expect(news()).toEqual({ ana: 'submissions', outsider: 'contest' });
});

test('a crowd is told of the scoreboard a few at a time, while personal news does not wait', async (context) => {
  const { live, open, news } = await setUp(context);
  for (let id = 1; id <= 1000; id++) {
    open({ id, name: `user${id}`, role: 'contestant' });
  }
  live.publish('scoreboard', 'everyone');
  live.publish('scoreboard', 'everyone');
  live.publish('submissions', 1000);
  expect(news(50)).toEqual({ user1: 'scoreboard', user2: 'scoreboard', user1000: 'submissions' });
  expect(Object.values(news(1000))).toEqual(Array(40).fill('scoreboard'));
  expect(Object.keys(news(30_000))).toHaveLength(958);
});

test("a page too many takes the place of the user's oldest", async (context) => {
  const { live, open, news } = await setUp(context);
  for (let page = 0; page <= MAX_PAGES_PER_USER; page++) {
    open({ ...ana, name: `page${page}` });
  }
  live.publish('submissions', ana.id);
  const { page0, ...others } = news();
  expect(page0).toBe('evicted');
  expect(Object.values(others)).toEqual(Array(MAX_PAGES_PER_USER).fill('submissions'));
});

test('a reader who reads nothing is cut off, and forgotten', async (context) => {
  const { live, news } = await setUp(context);
  const app = Fastify().setValidatorCompiler(validatorCompiler);
  addEventStream(app, {}, live);
  app.addHook('onRequest', async (request) => {
    request.user = ana;
  });
  // The hook never ends, so the stream is never read, as when the socket's buffers are full.
  const opened = new Promise((resolve) => app.addHook('onSend', (_request, _reply, body, _done) => resolve(body)));
  app.inject(`/events?topics=submissions&since=${liveTime()}`, () => {});
  const stream = await opened;
  const unsubscribe = vi.spyOn(live, 'unsubscribe');
  const publish = (times) => {
    for (let count = 0; count < times; count++) {
      live.publish('submissions', ana.id);
      news(50);
    }
  };
  publish(10);
  expect(stream.destroyed).toBe(false);
  publish(100);
  await once(stream, 'close');
  expect(unsubscribe).toHaveBeenCalledOnce();
});

test('a board is dropped when it is idle or crowded out, and is then read again whole', async (context) => {
  const { db, submit } = await setUp(context);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const cache = new BoardCache(db.submissions);
  const first = await cache.get('cup');
  for (const minutes of [9, 9]) {
    vi.advanceTimersByTime(minutes * MINUTE);
    expect(await cache.get('cup')).toBe(first);
  }
  vi.advanceTimersByTime(10 * MINUTE);
  await submit(ana);
  const second = await cache.get('cup');
  expect([first, second].map(({ submissions }) => submissions.of([ana.id]).length)).toEqual([0, 1]);
  await Promise.all(Array.from({ length: 32 }, (_, index) => cache.get(`other${index}`)));
  expect(await cache.get('cup')).not.toBe(second);
});
