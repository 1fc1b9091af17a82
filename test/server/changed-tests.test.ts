import { serve } from 'assize';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { closeBrowser, openHtml } from '../helpers/browser.js';
import { needs } from '../helpers/needs.js';
import { clientOf, download, downloadZip, problemFolder, program, startSite, tableOf } from './site.js';

afterAll(closeBrowser);

beforeEach((context) => needs(context, 'gcc'));

/** A problem that asks to double a number, given each test's input by name. */
const problemWithTests = (inputs) =>
  problemFolder(
    'double',
    Object.fromEntries(
      Object.entries(inputs).flatMap(([name, n]) => [
        [`${name}.in`, `${n}\n`],
        [`${name}.ans`, `${2 * n}\n`],
      ]),
    ),
  );

const WRONG_ON_NINE = program('printf("%d", n == 9 ? 0 : 2 * n)');

test("after a problem's tests change, each result shows the names of its own tests", async (context) => {
  const before = await startSite(context, { problems: [problemWithTests({ apple: 1, birch: 2, cedar: 9 })] });
  const old = await before.ana.judged(WRONG_ON_NINE);
  await before.close();

  const problems = [problemWithTests({ daisy: 3, elder: 9 })];
  const { url, close } = await serve({ problems, data: before.data, port: 0, jobs: 1 });
  context.onTestFinished(close);
  const [ana, bob, boss] = await Promise.all(before.accounts.map((account) => clientOf(url, account).signIn()));
  const recent = await bob.judged(WRONG_ON_NINE);

  const testsOnPage = async (id) => tableOf(await boss.text(`/submissions/${id}`)).map(([name]) => name);
  expect(await testsOnPage(old.id)).toEqual(['Test', 'apple', 'birch', 'cedar']);
  expect(await testsOnPage(recent.id)).toEqual(['Test', 'daisy', 'elder']);
  expect(await ana.text(`/submissions/${old.id}`)).toContain('on test 3, which is secret');

  const { submissions } = JSON.parse(await download(boss, 'json'));
  expect(submissions.map(({ tests }) => tests.map(({ name }) => name))).toEqual([
    ['apple', 'birch', 'cedar'],
    ['daisy', 'elder'],
  ]);
  const markdown = await download(boss, 'markdown');
  expect(markdown).toMatch(/\| ana \|.*\| WA \| cedar \|.*\n\| bob \|.*\| WA \| elder \|/);
  expect(markdown).toContain('2 different test sets');
  const cases = (await download(boss, 'junit')).matchAll(/<testcase name="(\w+)" classname="(\w+)/g);
  expect([...cases].map(([, name, contestant]) => `${contestant} ${name}`)).toEqual([
    'ana apple',
    'ana birch',
    'ana cedar',
    'bob daisy',
    'bob elder',
  ]);
  expect((await downloadZip(boss, 'feedback'))['feedback/ana.html']).toContain('Tests: 2 of 3 passed');

  const { page, errors } = await openHtml(context, await download(boss, 'html'));
  expect(await page.locator('.catches').innerText()).toMatch(/Test set 1: 3 tests.*cedar.*Test set 2: 2 tests.*elder/s);
  for (const [contestant, own, others] of [
    ['ana', /apple.*birch.*cedar/s, /daisy|elder|undefined/],
    ['bob', /daisy.*elder/s, /apple|birch|cedar|undefined/],
  ]) {
    await page.locator('#scoreboard tr', { hasText: contestant }).getByRole('link').click();
    const dialog = page.locator('dialog[open]', { hasText: contestant });
    expect(await dialog.textContent()).toMatch(own);
    expect(await dialog.textContent()).not.toMatch(others);
    await page.getByRole('button', { name: 'Close' }).click();
  }
  expect(errors).toEqual([]);

  await boss.post(`/organiser/submissions/${old.id}/rejudge`);
  await boss.resultOf(old.id);
  expect(await testsOnPage(old.id)).toEqual(['Test', 'daisy', 'elder']);
  expect(await download(boss, 'markdown')).not.toContain('different test sets');
});
