import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { closeBrowser, newPage } from '../helpers/browser.js';
import { doubling, problemFolder, SECRET, startSite } from './site.js';

afterAll(closeBrowser);

const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>document.documentElement.id="ran"</script></svg>';

const FILES = {
  'statement.md': '# Input\n\n$\\sqrt{n}$ ![a](a.svg) [test](hidden-case.in)',
  'statement.ar.md': 'مرحبا',
  'statement.de.pdf': '%PDF-de',
  'a.svg': SVG,
  'attachments/tool.html': '<b>',
};

let folder: string;
let site: Awaited<ReturnType<typeof startSite>>;

// The tests share a site, since each rendering starts a process.
beforeAll(async () => {
  folder = doubling(FILES);
  const loop = problemFolder('loop', {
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

test('a statement that cannot be rendered leaves the samples, and tells the organisers why', async () => {
  const page = await site.boss.text('/problems/loop');
  expect(page).toContain('statement.tex cannot be shown: it is nested too deeply, or a macro in it calls itself.');
  expect(page).toContain('<code>41\n</code>');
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
