import { once } from 'node:events';
import { createServer } from 'node:tls';
import { grade, work } from 'assize';
import { beforeEach, expect, test } from 'vitest';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { freePort, onlyC, PASSWORD, printed, redisClient, startRedis } from '../helpers/redis.js';
import { assizeOnSmallDisk, cProgram, DOUBLES, ownCache } from './machine.js';

beforeEach((context) => needs(context, 'gcc'));

const expectRefusal = (url, cause) => expect(work({ redis: url, signal: AbortSignal.abort() })).rejects.toThrow(cause);

test('a worker does not start on a replica, a full Redis or one that forbids scripts', async (context) => {
  const [{ url }, primary] = await Promise.all([startRedis(context), startRedis(context)]);
  const redis = redisClient(context, url);
  await redis.replicaof('127.0.0.1', primary.port);
  await expectRefusal(url, /READONLY.*It is a replica/);
  await redis.replicaof('NO', 'ONE');
  await redis.config('SET', 'maxmemory', 1);
  await expectRefusal(url, /OOM.*more memory/);
  await redis.config('SET', 'maxmemory', 0);
  await redis.acl('SETUSER', 'default', '-eval');
  await expectRefusal(url, /NOPERM.*Let the user/);
});

test('a worker does not start on a cluster, even one of a single server', async (context) => {
  const flags = ['--cluster-enabled', 'yes', '--cluster-port', String(await freePort())];
  const { url } = await startRedis(context, undefined, flags);
  await expectRefusal(url, /part of a cluster/);
  await redisClient(context, url).call('CLUSTER', 'ADDSLOTSRANGE', 0, 16383);
  await expectRefusal(url, /part of a cluster/);
});

test('rediss:// sends the name of the server', async (context) => {
  const names = [];
  const server = createServer({
    SNICallback: (name, done) => {
      names.push(name);
      done(new Error('That is all.'));
    },
  }).listen(0, 'localhost');
  context.onTestFinished(() => void server.close());
  await once(server, 'listening');
  await expectRefusal(`rediss://:${PASSWORD}@localhost:${server.address().port}`, /Cannot use Redis/);
  expect(names).toContain('localhost');
});

test('a worker takes no jobs while its disk is full or Redis refuses writes, and says so', async (context) => {
  const { url } = await startRedis(context);
  const { command, disk } = assizeOnSmallDisk(context, ['worker', '--redis', url, ...onlyC()], ownCache());
  await printed(command, 'Ready at');
  disk.fill();
  expect(await printed(command, 'is full', 'stderr')).toContain('Taking no jobs');
  const problems = [folderWith({ '1.in': '1\n', '1.ans': '2\n' })];
  const grading = grade(folderWith({ 'ana.c': cProgram(DOUBLES) }), { redis: url, problems, out: folderWith() });
  disk.free();
  await printed(command, 'Taking jobs again', 'stderr');
  expect((await grading).submissions).toMatchObject([{ verdict: 'AC' }]);

  await redisClient(context, url).config('SET', 'maxmemory', 1);
  expect(await printed(command, 'more memory', 'stderr')).toContain('Taking no jobs');
});
