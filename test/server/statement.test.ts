import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { cacheRoot } from '../../src/support/cache.js';
import { hashOf } from '../../src/support/hash.js';
import { closeBrowser, newPage } from '../helpers/browser.js';
import { pdfOf } from '../statement/pdf.js';
import { doubling, problemFolder, SECRET, startSite } from './site.js';

afterAll(closeBrowser);

const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>document.documentElement.id="ran"</script></svg>';

const FILES = {
  'statement.md': '# Input\n\n$\\sqrt{n}$ ![a](a.svg) [test](hidden-case.in)',
  'statement.ar.md': 'مرحبا ![](figure.pdf)',
  'figure.pdf': pdfOf([3, 7]),
  'statement.de.pdf': '%PDF-de',
  'a.svg': SVG,
  'attachments/tool.html': '<b>',
};

let folder: string;
let loop: string;
let site: Awaited<ReturnType<typeof startSite>>;

// The tests share a site, since each rendering starts a process.
beforeAll(async () => {
  folder = doubling(FILES);
  loop = problemFolder('loop', {
    'sample.in': '41\n',
    'sample.ans': '82\n',
    'statement.tex': '\\def\\a{{\\a}}\\a',
  });
  site = await startSite({ onTestFinished: () => undefined }, { problems: [folder, loop] });
  await Promise.all([site.ana.signIn(), site.boss.signIn()]);
  return site.close;
});

test('a statement is shown in the language asked for, and its files only to those who may open it', async () => {
  const { ana, boss, nobody, url } = site;
  const inArabic = (query) =>
    fetch(`${url}/problems/double${query}`, { headers: { cookie: ana.cookie, 'accept-language': 'ar-EG' } });
  expect(await (await inArabic('')).text()).toMatch(/id="statement" lang="ar" dir="rtl"><p>مرحبا/);
  const page = await (await inArabic('?lang=und')).text();
  expect(page).toContain('<h2>Input</h2>');
  expect(page).not.toMatch(RegExp(`${SECRET}|For organisers`));
  // It is rendered once.
  rmSync(join(folder, 'statement.md'));
  expect(await boss.text('/problems/double')).toContain('The link to &quot;hidden-case.in&quot; is left out');

  const [image, tool] = page.match(/\/problems\/double\/files\/[^"]+/g);
  expect(await ana.text(image)).toBe(SVG);
  expect((await ana.get(tool)).headers.get('content-disposition')).toBe('attachment; filename="tool.html"');
  expect((await nobody.get(image)).status).toBe(303);
  expect((await ana.get('/problems/double/files/und/0/hidden-case.in')).status).toBe(404);
  expect(await ana.text('/problems/double/statement')).toBe('%PDF-de');
});

test('a PDF figure that the cache has lost is drawn again, at the same address', async () => {
  const [address] = /[^"]+figure.pdf.png/.exec(await site.ana.text('/problems/double?lang=ar'));
  const download = async () => Buffer.from(await (await site.ana.get(address)).arrayBuffer());
  const png = await download();
  rmSync(join(cacheRoot(), 'figures', `${hashOf(png)}.png`));
  expect(await download()).toEqual(png);
});

test('a failed rendering leaves the samples, tells the organisers why, and is tried again later', async (context) => {
  const page = await site.boss.text('/problems/loop');
  expect(page).toContain('statement.tex cannot be shown: it is nested too deeply, or a macro in it calls itself.');
  expect(page).toContain('<code>41\n</code>');

  writeFileSync(join(loop, 'statement.tex'), 'Mended');
  vi.setSystemTime(Date.now() + 5 * 60_000);
  context.onTestFinished(vi.useRealTimers);
  // The reader who starts the next try does not wait for it.
  expect(await site.ana.text('/problems/loop')).toContain('The statement cannot be shown');
  vi.useRealTimers();
  await expect.poll(() => site.ana.text('/problems/loop'), { timeout: 60_000, interval: 250 }).toContain('Mended');
});

test('in a browser, maths has its font, a sample is copied, and an SVG runs no script', async (context) => {
  const { page, errors } = await newPage(context, { permissions: ['clipboard-read', 'clipboard-write'] });
  const { ana, url } = site;
  const [name, value] = ana.cookie.split('=');
  await page.context().addCookies([{ name, value, url }]);
  await page.goto(`${url}/problems/double`);
  await page.getByTitle('Sample 1: copy the output').click();
  expect(await page.evaluate('navigator.clipboard.readText()')).toBe('2\n');
  const loaded =
    'document.fonts.ready.then((all) => [...all].filter((f) => f.status === "loaded").map((f) => f.family))';
  expect(await page.evaluate(loaded)).toContain('KaTeX_Math');
  expect(await page.locator('#statement math msqrt').count()).toBe(1);
  expect(await page.locator('#statement img').evaluate((image) => image.naturalWidth)).toBe(9);
  expect(errors.filter((error) => /Content Security Policy/.test(error))).toEqual([]);

  await page.goto(url + (await page.locator('#statement img').getAttribute('src')));
  expect(await page.evaluate('document.documentElement.id')).toBe('');
});
