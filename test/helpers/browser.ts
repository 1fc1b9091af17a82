import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { findProgram } from '../../src/support/find-program.js';
import { needs } from './needs.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

// The browser must make no request of its own.
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--disable-sync',
  '--no-pings',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];

let launching: ReturnType<typeof chromium.launch> | undefined;

/** A test file that opens a page passes this to `afterAll`. */
export const closeBrowser = async () => {
  await (await launching)?.close();
  launching = undefined;
};

/** A tab in real Chromium, closed when the test ends. `errors` gathers exceptions and broken policies. */
export const newPage = async (context, options = {}) => {
  const name = NAMES.find((name) => findProgram(name) !== undefined) ?? NAMES[0];
  needs(context, name);
  launching ??= chromium.launch({ executablePath: findProgram(name), args: QUIET });
  const page = await (await launching).newPage(options);
  context.onTestFinished(() => page.close());
  const errors: string[] = [];
  const requests: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('request', (request) => requests.push(request.url()));
  return { page, errors, requests };
};

/** Opens a document from a file, as its reader would. */
export const openHtml = async (context, html, options = {}) => {
  const tab = await newPage(context, options);
  const path = join(mkdtempSync(join(process.env.ASSIZE_TEST_ROOT, 'page-')), 'page.html');
  writeFileSync(path, html);
  const url = pathToFileURL(path).href;
  await tab.page.goto(url);
  return { ...tab, url };
};
