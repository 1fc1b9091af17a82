import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { addUsers, loadProblem } from 'assize';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/server/db/database.js';
import { Judging } from '../../src/server/services/judging.js';
import { Dispatcher, REJUDGE_OWNER } from '../../src/server/services/queue/dispatcher.js';
import { FairQueue } from '../../src/server/services/queue/fair-queue.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { doubling, RIGHT } from './site.js';

const PATIENTLY = { timeout: 60_000 };

/** A queue whose jobs end when told to. A job's name is its owner's letter and a number. */
const openQueue = (capacity) => {
  const queue = new FairQueue(() => capacity);
  const endings = new Map();
  const jobOf = (name) => ({
    owner: name.charCodeAt(0),
    isReady: () => true,
    run: () => new Promise((end) => endings.set(name, end)),
  });
  return {
    add: (names) => queue.add(names.split(' ').map(jobOf)),
    running: () => [...endings.keys()].join(' '),
    end: async (name) => {
      endings.get(name)();
      endings.delete(name);
      await setImmediate();
    },
  };
};

test('one owner may fill the capacity, and another still starts at once', async () => {
  const { add, running, end } = openQueue(3);
  add('a1 a2 a3 a4 a5');
  add('b1 b2 b3');
  expect(running()).toBe('a1 a2 a3 b1');
  await end('a1');
  expect(running()).toBe('a2 a3 b1');
  await end('a2');
  await end('a3');
  expect(running()).toBe('b1 a4 b2');
});

test('when there are too many owners to start them all, they take turns', async () => {
  const { add, running, end } = openQueue(1);
  add('a1 a2 b1 c1 d1 e1 f1 g1 h1 i1 j1 k1');
  expect(running()).toBe('a1 b1 c1 d1 e1 f1 g1 h1 i1');
  for (const name of ['a1', 'b1', 'c1']) {
    await end(name);
  }
  expect(running()).toBe('d1 e1 f1 g1 h1 i1 j1 k1 a2');
});

/** The real database and judge. `openers` stands for the catalog: it holds how to open each problem that is ready. */
const openDispatcher = async (context) => {
  needs(context, 'gcc');
  const data = folderWith();
  await addUsers(data, [{ name: 'ana' }]);
  const db = await openDatabase(data);
  const judging = await Judging.open({ data, jobs: 1 });
  const problem = { ...(await judging.session.prepare(await loadProblem(doubling()))), version: 1 };
  const openers = new Map([['double', async () => problem]]);
  const catalog = Object.assign(new EventEmitter(), {
    has: (id) => openers.has(id),
    find: (id) => (openers.has(id) ? problem : undefined),
    open: (id) => openers.get(id)(),
  });
  const team = { team: { memberIds: [7, 3] } };
  const contests = { find: (id) => (id === 'teams' ? { participants: new Map([[7, team]]) } : undefined) };
  const dispatcher = new Dispatcher(db.submissions, judging, catalog, () => undefined, contests);
  context.onTestFinished(async () => {
    await dispatcher.stop();
    await judging.session.close();
    await db.close();
  });
  const store = async (id) => {
    const submission = { userId: 1, problem: id, filename: 'a.c', language: 'c', createdAt: 0, source: RIGHT };
    return db.submissions.findRow(await db.submissions.add(submission));
  };
  const states = async () =>
    (await db.submissions.all({})).map(({ status, verdict }) => (status === 'done' ? verdict : status));
  return { dispatcher, catalog, openers, problem, store, states };
};

test.concurrent('submissions wait for a problem that is missing or slow to open, and hold up no other', async (context) => {
  const { dispatcher, catalog, openers, problem, store, states } = await openDispatcher(context);
  let finishOpening: (problem) => void;
  const opening = new Promise((resolve) => {
    finishOpening = resolve;
  });
  openers.set('slow', () => opening);
  const rows = [];
  for (const id of ['missing', 'slow', 'slow', 'double']) {
    rows.push(await store(id));
  }
  await dispatcher.resume(rows);
  await context.expect.poll(states, PATIENTLY).toEqual(['queued', 'queued', 'queued', 'AC']);
  finishOpening(problem);
  await context.expect.poll(states, PATIENTLY).toEqual(['queued', 'AC', 'AC', 'AC']);
  expect([dispatcher.queue.size, dispatcher.held]).toEqual([
    0,
    [{ count: 1, reason: expect.stringContaining('not served') }],
  ]);
  openers.set('missing', async () => problem);
  catalog.emit('change', 'missing');
  await context.expect.poll(states, PATIENTLY).toEqual(['AC', 'AC', 'AC', 'AC']);
});

test.concurrent('a problem that does not open gives a JE, which can be rejudged', async (context) => {
  const { dispatcher, openers, problem, store, states } = await openDispatcher(context);
  openers.set('broken', () => Promise.reject(new Error('Its files are gone.')));
  const row = await store('broken');
  dispatcher.add(row);
  await context.expect.poll(states, PATIENTLY).toEqual(['JE']);
  expect(() => dispatcher.checkHealth()).toThrow('Its files are gone.');
  openers.set('broken', async () => problem);
  await dispatcher.requeue([row], REJUDGE_OWNER);
  await context.expect.poll(states, PATIENTLY).toEqual(['AC']);
});

test.concurrent("a team has one share, and a resumed rejudge takes nobody's", async (context) => {
  const { dispatcher, store } = await openDispatcher(context);
  await dispatcher.stop();
  expect(['teams', null].map((contest) => dispatcher.ownerOf({ userId: 7, contest }))).toEqual([3, 7]);
  await dispatcher.resume([await store('double'), { ...(await store('double')), judgements: 1 }]);
  expect([1, REJUDGE_OWNER].map((owner) => dispatcher.queue.sizeFor(owner))).toEqual([1, 1]);
});

test.concurrent('other work counts against the capacity, and ends with its signal or the server', async (context) => {
  const { dispatcher } = await openDispatcher(context);
  const started = [];
  const leave = new AbortController();
  const runUntilAborted = (name, given?) => {
    const work = (signal) => {
      started.push(name);
      return new Promise((resolve) => signal.addEventListener('abort', () => resolve(name)));
    };
    return dispatcher.runInTurn(1, work, given).catch(() => 'never started');
  };
  const outcomes = [...'abcd'].map((name) => runUntilAborted(name, name === 'c' ? leave.signal : undefined));
  leave.abort();
  expect([await outcomes[2], dispatcher.queue.size]).toEqual(['never started', 1]);
  await dispatcher.stop();
  expect(await Promise.all(outcomes)).toEqual(['a', 'b', 'never started', 'never started']);
  expect(started).toEqual(['a', 'b']);
});
