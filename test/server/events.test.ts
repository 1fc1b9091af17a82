import { expect, test, vi } from 'vitest';
import { startSite } from './site.js';

test('an event stream passes proxies, beats, and ends with its session', async (context) => {
  const { ana, boss } = await startSite(context);
  await boss.api('/contests', { id: 'private', participants: ['bob'] });
  await ana.signIn();
  expect((await ana.get('/events?topics=contest&contest=private&since=0')).status).toBe(404);
  expect((await ana.get('/events?topics=gossip&since=0')).status).toBe(400);

  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  context.onTestFinished(() => vi.useRealTimers());
  const { headers, body } = await ana.get('/events?topics=contest&since=0');
  expect(Object.fromEntries(headers)).toMatchObject({ 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const next = async (ms) => {
    vi.advanceTimersByTime(ms);
    return (await reader.read()).value;
  };
  const heartbeat = 'event: heartbeat\ndata: \n\n';
  expect(await next(0)).toBe(heartbeat);
  expect(await next(50)).toBe('event: change\ndata: contest\n\n');
  expect(await next(20_000)).toBe(heartbeat);
  await ana.post('/sign-out');
  expect(await next(20_000)).toBeUndefined();
});
