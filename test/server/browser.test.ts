import { afterAll, expect, test } from 'vitest';
import { closeBrowser, newPage } from '../helpers/browser.js';
import { needs } from '../helpers/needs.js';
import { doubling, program, RIGHT, startSite } from './site.js';

afterAll(closeBrowser);

const MARKUP = '<img src=x onerror=alert(1)>';

test('a contestant signs in, fails, succeeds, and sees the verdicts and the scoreboard change', async (context) => {
  needs(context, 'gcc');
  const problem = doubling({
    'statement.md': `# Double\n\nPrint $2n \\le 10^9$. ${MARKUP} [link](javascript:alert(1)) $\\href{javascript:alert(1)}{x}$\n`,
  });
  const { url, accounts } = await startSite(context, { problems: [problem] }, [`Ана ${MARKUP}`, 'bob']);
  const { page, errors } = await newPage(context);
  const expectNoMarkup = async () => expect(await page.locator('img, [href^="javascript"]').count()).toBe(0);
  const ownRow = async () => {
    await page.getByRole('link', { name: 'Scoreboard' }).click();
    await expectNoMarkup();
    return page.locator('tr.me').innerText();
  };

  await page.goto(url);
  await page.getByLabel('Name').fill(accounts[0].name);
  await page.getByLabel('Password').fill(accounts[0].password);
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'double' }).click();
  await page.locator('math').first().waitFor();
  await expectNoMarkup();

  const wrong = program(`usleep(300000); puts("${MARKUP}</textarea>")`);
  await page.getByLabel('Or paste the source').fill(wrong);
  await page.getByRole('button', { name: 'Submit' }).click();
  expect(await page.getByRole('alert').innerText()).toContain('Choose the language');
  expect(await page.getByLabel('Or paste the source').inputValue()).toBe(wrong);
  await page.getByLabel('Language').selectOption('c');
  await page.getByRole('button', { name: 'Submit' }).click();
  await page.locator('.result', { hasText: 'Wrong answer' }).waitFor();
  expect(await page.locator('.failure').innerText()).toContain(MARKUP);
  await expectNoMarkup();
  expect(await ownRow()).toMatch(/✗ 0\s+1 try/);

  await page.getByRole('link', { name: 'double' }).click();
  await page
    .locator('[type=file]')
    .setInputFiles({ name: 'Моё решение.C', mimeType: 'text/plain', buffer: Buffer.from(`\ufeff${RIGHT}`, 'utf16le') });
  await page.getByRole('button', { name: 'Submit' }).click();
  await page.locator('.result', { hasText: 'Accepted' }).waitFor();
  expect(await ownRow()).toMatch(/✓ 100\s+2 tries/);
  expect(errors.filter((error) => !error.includes('status of 400'))).toEqual([]);
});
