import axe from 'axe-core';
import { afterAll, expect, test } from 'vitest';
import { closeBrowser, newPage } from '../helpers/browser.js';
import { assize } from '../helpers/cli.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { printed } from '../helpers/redis.js';
import { zipOf } from '../helpers/zip.js';
import { addQuickUsers } from './quick-accounts.js';
import { clientOf, RIGHT } from './site.js';

afterAll(closeBrowser);

test('from an empty folder, an organiser uploads a problem and opens a contest in the browser', async (context) => {
  needs(context, 'gcc');
  const data = folderWith();
  const server = assize(['serve', '--data', data, '--port', '0', '--jobs', '1']);
  context.onTestFinished(() => void server.kill('SIGKILL'));
  const output = await printed(server, 'Ctrl-C');
  expect(output).toContain(`assize user add NAME --organiser --data ${data}`);
  const [url] = /http:\S+/.exec(output);
  const [boss, ana] = await addQuickUsers(data, [{ name: 'boss', role: 'organiser' }, { name: 'ana' }]);

  const { page, errors } = await newPage(context, { viewport: { width: 375, height: 700 } });
  await page.goto(`${url}/organiser`);
  await page.getByLabel('Name').fill(boss.name);
  await page.getByLabel('Password').fill(boss.password);
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'Upload a problem' }).click();
  const buffer = await zipOf({ '1.in': '1\n', '1.ans': '2\n' });
  await page.locator('[type=file]').setInputFiles({ name: 'double.zip', mimeType: 'application/zip', buffer });
  await page.getByRole('button', { name: 'Upload' }).click();
  await page.getByText('In use', { exact: true }).waitFor({ timeout: 60_000 });

  await page.getByRole('link', { name: 'Overview' }).click();
  await page.getByRole('link', { name: 'Make a contest' }).click();
  await page.getByLabel('Title', { exact: true }).fill('Week 1');
  await page.getByRole('textbox', { name: /^Start/ }).fill('2020-01-01 09:00');
  await page.getByRole('textbox', { name: /^End/ }).fill('2999-01-01 09:00');
  await page.getByRole('button', { name: '+ double' }).click();
  await page.evaluate(axe.source);
  expect((await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }))).violations).toEqual([]);
  await page.locator('main button.primary').click();
  await page.getByRole('heading', { name: 'Week 1' }).waitFor();

  expect((await clientOf(url, ana).judged(RIGHT, { contest: 'week-1' })).verdict).toBe('AC');
  expect(errors).toEqual([]);
  server.kill('SIGINT');
  expect(await server).toMatchObject({ exitCode: 0, stderr: '' });
});
