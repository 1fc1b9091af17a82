import { serve } from 'assize';
import { build } from 'esbuild';
import { afterAll, expect, test, vi } from 'vitest';
import { closeBrowser, newPage } from '../helpers/browser.js';
import { needs } from '../helpers/needs.js';
import { doubling, RIGHT, runSql, startSite } from './site.js';

afterAll(closeBrowser);

const site = await startSite({ onTestFinished: (close) => afterAll(() => close()) });

const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);

test('a page follows judgements, a restart and the end of its session, and keeps what was typed', async (context) => {
  needs(context, 'gcc');
  const { url, data, ana, bob, close } = await startSite(context);
  const { page } = await newPage(context);
  const setCookie = (cookie) =>
    page.context().addCookies([{ url, name: cookie.split('=')[0], value: cookie.split('=')[1] }]);
  await setCookie((await bob.signIn()).cookie);
  await page.goto(`${url}/scoreboard`);
  await page.getByRole('searchbox').fill('half a na');
  await setCookie('assize-notice=Saved');

  await ana.judged(RIGHT);
  await page.getByText('First: ana').waitFor();
  expect((await page.context().cookies()).map(({ name }) => name)).toContain('assize-notice');

  const released = page.waitForEvent('requestfailed', (request) => request.url().includes('/events'));
  await setHidden(page, true);
  await released;
  await close();
  runSql(data, "UPDATE submissions SET verdict = 'WA', score = 0");
  const restarted = await serve({ problems: [doubling()], data, port: Number(new URL(url).port), jobs: 1 });
  context.onTestFinished(restarted.close);
  await setHidden(page, false);
  await page.getByText('Solved by 0 of 1').waitFor();

  await page.context().clearCookies();
  await setHidden(page, false);
  await page.getByText('Your session has ended').waitFor();
  await setCookie((await bob.signIn()).cookie);
  await setHidden(page, false);
  await page.getByText('Your session has ended').waitFor({ state: 'detached' });
  expect(await page.getByRole('searchbox').inputValue()).toBe('half a na');
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.waitForURL('**/sign-in');
});

test('an update keeps typed text with its item, the focus, open details and the scroll position', async (context) => {
  const { page } = await newPage(context);
  const options = { entryPoints: ['src/web/site/update-region.ts'], bundle: true, write: false, globalName: 'live' };
  const item = (id) => `<article>Question ${id}
    <details id="more-${id}"><summary>More ${id}</summary></details>
    <form action="/answer/${id}"><input type="hidden" name="token" value="${Math.random()}">
    <textarea aria-label="Answer ${id}"></textarea></form></article>`;
  const html = (ids) =>
    `<div id="region"><pre style="overflow: auto">${'wide '.repeat(500)}${ids}</pre>${ids.map(item).join('')}</div>`;
  await page.setContent(html([2, 1]));
  await page.addScriptTag({ content: (await build(options)).outputFiles[0].text });
  /** Resolves to whether the page's other scripts were told. */
  const update = (ids) =>
    page.evaluate((text) => {
      let wasTold = false;
      document.addEventListener('assize:refresh', () => {
        wasTold = true;
      });
      const fresh = new DOMParser().parseFromString(text, 'text/html');
      live.updateRegion(document.getElementById('region'), fresh.getElementById('region'));
      return wasTold;
    }, html(ids));

  await page.getByText('More 2').click();
  await page.locator('pre').evaluate((element) => element.scrollTo({ left: 300 }));
  await page.getByLabel('Answer 2').fill('Ye!');
  await page.keyboard.press('ArrowLeft');
  expect(await update([3, 2, 1])).toBe(true);
  await page.keyboard.type('s');
  const answers = () => page.locator('textarea').evaluateAll((fields) => fields.map(({ value }) => value));
  expect(await answers()).toEqual(['', 'Yes!', '']);
  expect(await page.locator('details[open]').innerText()).toBe('More 2');
  expect(await page.locator('pre').evaluate(({ scrollLeft }) => scrollLeft)).toBe(300);

  expect(await update([3, 1])).toBe(false);
  expect(await answers()).toEqual(['', 'Yes!', '']);
});

test('an open page follows the start and an announcement, by the clock of the server', async (context) => {
  const { url, bob, boss } = site;
  const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();
  const times = { start: inHours(1), end: inHours(2) };
  await boss.api('/contests', { id: 'live', ...times, problems: ['double'] });
  const { page, errors } = await newPage(context);
  const [name, value] = (await bob.signIn()).cookie.split('=');
  await page.context().addCookies([{ name, value, url }]);
  await page.clock.setSystemTime(0);
  await page.goto(`${url}/contests/live`);
  await page
    .getByRole('timer')
    .getByText(/^Starts in 0:5\d:/)
    .waitFor();

  await boss.signIn();
  await boss.post('/organiser/contests/live/edit', { title: 'Live', ...times, start: inHours(0), problems: 'double' });
  await page.getByRole('link', { name: 'double' }).waitFor();
  await boss.api('/contests/live/clarifications', { text: '<i>Lunch</i>' });
  await page.getByRole('status').getByText('New announcement: <i>Lunch</i>').waitFor();
  expect(await page.textContent('#unread')).toBe('1 unread');
  expect(errors).toEqual([]);
});

test('an event stream passes proxies, beats, and ends with its session', async (context) => {
  const { ana, boss } = site;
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
