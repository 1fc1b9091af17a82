import { afterAll, expect, test } from 'vitest';
import { BUILT_IN_LANGUAGES } from '../../src/languages/table.js';
import { renderReport } from '../../src/report/formats.js';
import { highlightLines } from '../../src/report/html/highlight.js';
import { reportLines } from '../../src/report/html/report.js';
import { closeBrowser, openHtml } from '../helpers/browser.js';

afterAll(closeBrowser);

const renderHtml = (results) => [...reportLines(results)].join('\n');

const limits = { timeMs: 1000, memoryKiB: 65_536 };
const excerpt = (line, mark?) => ({ lines: [line], firstLine: 1, moreLines: 0, mark });
const paths = { inputPath: '/tests/1.in', answerPath: '/tests/1.ans' };

const testOf = (verdict, index) => ({
  name: `secret/${index + 1}`,
  verdict,
  cpuMs: 250,
  wallMs: 260,
  memoryKiB: 2048,
  message: verdict === 'WA' ? 'Expected 42, got 41' : '',
  failure:
    verdict === 'WA'
      ? {
          input: excerpt('6 7'),
          expected: excerpt('is 42', { line: 0, start: 3, end: 5 }),
          actual: excerpt('is 41', { line: 0, start: 3, end: 5 }),
          stderr: '',
          ...paths,
        }
      : undefined,
});

const submit = (contestant, score, verdicts, more = {}) => ({
  schema: 1,
  problem: 'sum',
  language: 'cpp',
  contestant,
  file: `${contestant}.cpp`,
  counts: true,
  limits,
  score,
  maxScore: 100,
  isolation: 'full',
  message: '',
  compileOutput: '',
  groups: [],
  warnings: [],
  verdict: verdicts.find((verdict) => verdict !== 'AC') ?? 'AC',
  tests: verdicts.map(testOf),
  sources: [{ path: 'main.cpp', text: '/* two\nlines */\nint main() { return 0; }\n' }],
  ...more,
});

const resultsOf = (submissions, more = {}) => ({
  schema: 1,
  rule: 'best',
  submissions,
  ignored: [],
  warnings: [],
  problems: [{ id: 'sum', title: 'Sum', maxScore: 100, limits }],
  contestants: submissions
    .filter(({ counts }) => counts)
    .map(({ contestant, score }) => ({ name: contestant, scores: { sum: score }, total: score })),
  ...more,
});

const CLASS = resultsOf(
  [
    submit('Ann', 9, ['AC', 'WA', 'TLE']),
    submit('Bob', 0, ['WA', 'WA', 'SKIPPED'], { counts: false }),
    submit('Bob', 100, ['AC', 'AC', 'AC']),
    submit('Cy', null, ['AC', 'AC', 'JE']),
    submit('Dée', 0, [], { verdict: 'CE', compileOutput: 'expected a semicolon' }),
    submit('Яна', 100, ['AC', 'AC', 'AC']),
  ],
  { ignored: [{ file: 'notes.docx', reason: 'Not a program.' }], warnings: ['The judge failed once.'] },
);
CLASS.contestants.push({ name: 'Ясь', scores: {}, total: 0 });

const classOf = (size) => resultsOf(Array.from({ length: size }, (_, index) => submit(`s${index}`, 9, ['AC', 'WA'])));
const names = (page) => page.locator('#scoreboard tbody th:visible').allTextContents();
const rowsOf = (page, selector) =>
  page
    .locator(`${selector} tbody tr`)
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent).join('|')));

test('the scoreboard, warnings and ignored files read without script, and unknown is not zero', async (context) => {
  const { page } = await openHtml(context, renderHtml(CLASS), { javaScriptEnabled: false });
  expect(await rowsOf(page, '#scoreboard')).toEqual([
    '1|Bob|✓ AC · attempt 2 of 2 100|100',
    '1|Яна|✓ AC 100|100',
    '3|Ann|WA 9|9',
    '4|Dée|CE 0|0',
    '4|Ясь|–Nothing judged|0',
    '?|Cy|JE unknown|unknown',
  ]);
  expect(await page.innerText('.problems')).toContain('2 of 5 accepted · mean score 52.3');
  expect(await page.locator('h2:visible').allTextContents()).toEqual(['Scoreboard', 'Ignored files']);
  expect(await rowsOf(page, '#ignored')).toEqual(['notes.docx||Not a program.']);
  expect(await page.innerText('main > .notice')).toBe('Warning: The judge failed once.');
  expect(await page.isVisible('#filters')).toBe(false);
});

test('sorts by number with the unknown last, and filters every view', async (context) => {
  const { page, errors } = await openHtml(context, renderHtml(CLASS));
  await page.getByRole('button', { name: 'Total' }).press('Enter');
  expect(await names(page)).toEqual(['Dée', 'Ясь', 'Ann', 'Bob', 'Яна', 'Cy']);
  await page.getByRole('button', { name: 'Contestant' }).press('Space');
  expect(await names(page)).toEqual(['Ann', 'Bob', 'Cy', 'Dée', 'Яна', 'Ясь']);
  for (const [search, found] of [
    ['я', ['Яна', 'Ясь']],
    ['DEE', ['Dée']],
    ['nobody', []],
  ]) {
    await page.getByRole('searchbox').fill(search);
    expect(await names(page)).toEqual(found);
    expect(await page.isVisible('#nobody')).toBe(found.length === 0);
  }
  await page.getByRole('searchbox').fill('');
  await page.getByLabel('Verdict', { exact: true }).selectOption('WA');
  expect(await rowsOf(page, '.grid')).toEqual(['Ann|WA|9|WT', 'Bob (1) not counted|WA|0|WW·']);
  await page.getByLabel('Only attempts that count').check();
  expect(await names(page)).toEqual(['Ann']);
  expect(await page.locator('.usage a').count()).toBe(1);
  expect(errors).toEqual([]);
});

test('tells which tests caught whom, and plots a broken limit on its line', async (context) => {
  const { page } = await openHtml(context, renderHtml(CLASS));
  expect(await rowsOf(page, '.catches')).toEqual(['secret/2|2|Ann, Bob (1)', 'secret/1|1|Bob (1)', 'secret/3|1|Ann']);
  const xOf = async (selector, attribute) =>
    Number(/[\d.]+/.exec(await page.getAttribute(`.usage ${selector}`, attribute)));
  const zero = await xOf('.rule', 'd');
  const limit = await xOf('.limit', 'd');
  expect(await xOf('[href="#submission-0"]', 'transform')).toBe(limit);
  // A quarter of the limit is half way on a square-root scale.
  expect(await xOf('[href="#submission-2"]', 'transform')).toBeCloseTo((zero + limit) / 2);
  expect(await page.locator('.usage a').count()).toBe(5);
});

test('opens a submission by keyboard or by address', async (context) => {
  const { page, errors, url } = await openHtml(context, renderHtml(CLASS));
  await page.getByRole('link', { name: 'WA 9' }).press('Enter');
  expect(await page.innerText('dialog h3')).toContain('First failure: secret/2');
  expect(await page.locator('dialog mark').allTextContents()).toEqual(['42', '41']);
  expect(await page.locator('dialog .source > span > .hljs-comment').allTextContents()).toEqual(['/* two', 'lines */']);
  expect((await rowsOf(page, 'dialog'))[1]).toBe('2. secret/2|Wrong answer|250 ms|2 MB|Expected 42, got 41');
  await page.keyboard.press('Escape');
  expect(await page.isVisible('dialog')).toBe(false);
  expect(await page.textContent(':focus')).toBe('WA 9');
  await page.goto('about:blank');
  await page.goto(`${url}#submission-4`);
  expect(await page.innerText('dialog')).toContain('expected a semicolon');
  await page.goto(`${url}#submission-1`);
  await page.getByRole('link', { name: 'attempt 2', exact: true }).click();
  expect(await page.innerText('dialog')).toContain('Attempt 2 of 2. This one counts.');
  expect(errors).toEqual([]);
});

test('follows the dark scheme, switches from it, prints light and fits a phone', async (context) => {
  const { page } = await openHtml(context, renderHtml(CLASS), {
    colorScheme: 'dark',
    viewport: { width: 360, height: 700 },
  });
  const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).color)) > 128);
  expect(await isDark()).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.getByRole('button', { name: 'Light theme' }).click();
  expect(await isDark()).toBe(false);
  await page.getByRole('button', { name: 'Dark theme' }).click();
  expect(await isDark()).toBe(true);
  await page.emulateMedia({ media: 'print' });
  expect(await isDark()).toBe(false);
});

test('pages a class on screen and prints it whole', async (context) => {
  const { page } = await openHtml(context, renderHtml(classOf(60)));
  expect(await rowsOf(page, '.grid')).toHaveLength(50);
  await page.getByRole('button', { name: 'Next' }).click();
  expect(await rowsOf(page, '.grid')).toHaveLength(10);
  await page.getByRole('button', { name: '+57 more' }).click();
  expect(await page.locator('.catches a').count()).toBe(60);
  await page.evaluate(() =>
    addEventListener('beforeprint', () => {
      window.printed = ['.grid tbody tr', '#printed .source'].map(
        (selector) => document.querySelectorAll(selector).length,
      );
    }),
  );
  await page.pdf({ pageRanges: '1' });
  expect(await page.evaluate(() => window.printed)).toEqual([60, 60]);
  expect(await page.locator('#printed *').count()).toBe(0);
});

test('markup in any text stays text, and nothing is fetched', async (context) => {
  const text = `</ScRiPt><!--<script></title></pre>"'><img src=x.png onerror=alert(1)>&amp;$&`;
  const marked = excerpt(text, { line: 0, start: 2, end: 12 });
  const group = { name: text, verdict: 'WA', score: 0, maxScore: 50 };
  const failure = { input: marked, expected: marked, actual: marked, stderr: text, ...paths };
  const submission = submit(`${text}\u202e`, 0, ['WA'], {
    language: text,
    message: text,
    compileOutput: text,
    warnings: [text],
    groups: [group, group],
    tests: [{ ...testOf('WA', 0), name: text, message: text, failure }],
    sources: [
      { path: text, text },
      { path: 'b', text },
    ],
  });
  const results = resultsOf([submission, submit('__proto__', 0, ['WA'], { sources: [{ path: 'a', text }] })], {
    problems: [{ id: 'sum', title: text, maxScore: 100, limits }],
    ignored: [{ file: text, reason: text, contestant: text }],
    warnings: [text],
  });
  const { page, errors, requests, url } = await openHtml(context, renderHtml(results));
  expect(await names(page)).toEqual([`${text}\\u202e`, '__proto__']);
  for (const [index, blocks] of [7, 1].entries()) {
    await page.locator('.score').nth(index).click();
    expect((await page.locator('dialog pre').allTextContents()).filter((block) => block === text)).toHaveLength(blocks);
    expect(await page.locator('img').count()).toBe(0);
    await page.keyboard.press('Escape');
  }
  expect({ errors, requests }).toEqual({ errors: [], requests: [url] });
});

const withTests = (submission, testNames, more = {}) => ({
  ...submission,
  tests: submission.tests.map((test, index) => ({ ...test, name: testNames[index] })),
  ...more,
});

// Between Ann's submission and the others, a test was put first and another last.
const CHANGED = resultsOf([
  withTests(submit('Ann', 9, ['AC', 'WA']), ['small', 'large']),
  withTests(submit('Bob', 9, ['WA', 'AC', 'AC', 'TLE']), ['edge', 'small', 'large', 'huge'], { problemHash: 'b0b' }),
  withTests(submit('Cy', 9, ['AC', 'AC', 'WA', 'AC']), ['edge', 'small', 'large', 'huge'], { problemHash: 'b0b' }),
  submit('Dée', 0, [], { verdict: 'CE' }),
]);

const titlesOf = (page, selector) =>
  page.locator(selector).evaluateAll((elements) => elements.map((element) => element.title));

test("after a problem's tests change, each submission has its own tests' names", async (context) => {
  const { page, errors } = await openHtml(context, renderHtml(CHANGED));
  expect(await titlesOf(page, '.grid i:not(.AC)')).toEqual([
    'Test 2, large: Wrong answer',
    'Test 1, edge: Wrong answer',
    'Test 4, huge: Time limit exceeded',
    'Test 3, large: Wrong answer',
  ]);
  expect(await page.locator('.grid h4').allTextContents()).toEqual(['Test set 1: 2 tests', 'Test set 2: 4 tests']);
  expect(await rowsOf(page, '.grid')).toContain('Dée|CE|0|Did not compile');
  expect(await rowsOf(page, '.catches')).toEqual(['large|1|Ann', 'edge +1 more|1|Bob', 'large|1|Cy']);
  await page.getByRole('button', { name: '+1 more' }).click();
  expect(await rowsOf(page, '.catches')).toContain('edge, huge|1|Bob');
  expect(await page.innerText('main > .notice')).toContain('The results for Sum come from 2 different test sets');

  await page.locator('.grid').getByRole('link', { name: 'Bob' }).click();
  expect(await page.locator('dialog tbody th').allTextContents()).toEqual([
    '1. edge',
    '2. small',
    '3. large',
    '4. huge',
  ]);
  expect(await page.locator('dialog rect title').nth(3).textContent()).toBe('huge: Time limit exceeded, 250 ms');
  await page.keyboard.press('Escape');

  await page.getByRole('searchbox').fill('Cy');
  expect(await page.locator('.catches h4').allTextContents()).toEqual(['Test set 2: 4 tests']);
  expect(await rowsOf(page, '.catches')).toEqual(['large|1|Cy']);
  expect(errors).toEqual([]);
});

test("after a problem's tests change, the other formats follow each submission's own tests", async () => {
  const render = async (format, results = CHANGED) => (await renderReport(results, format))[0].content;
  const markdown = await render('markdown');
  expect(markdown).toContain('| Ann | `Ann.cpp` | WA | large |');
  expect(markdown).toContain('| Bob | `Bob.cpp` | WA | edge |');
  expect(markdown).toContain('The results for Sum come from 2 different test sets');

  const junit = await render('junit');
  const cases = [...junit.matchAll(/<testcase name="(\w+)" classname="(Ann|Bob)/g)].map(([, name]) => name);
  expect(cases).toEqual(['small', 'large', 'edge', 'small', 'large', 'huge']);
  expect(junit).toContain('<property name="problemHash" value="b0b"/>');

  const [first, second] = CHANGED.submissions;
  const feedback = await render('feedback', resultsOf([first, { ...second, contestant: 'Ann', counts: false }]));
  expect(feedback.match(/\d of \d passed/g)).toEqual(['1 of 2 passed', '2 of 4 passed']);
  expect(feedback).toContain('not all judged on the same tests');
  expect(feedback).not.toMatch(/b0b|huge/);
});

test.each([
  ['the same names under two hashes', ['a', 'b'], 2],
  ['one hash', ['a', 'a'], undefined],
  ['an older result with the same names as a newer one', [undefined, 'a'], undefined],
  ['an older result beside two hashes', [undefined, 'a', 'b'], 2],
])('counts the test sets of %s', (_, hashes, count) => {
  const submissions = hashes.map((problemHash, index) => submit(`s${index}`, 9, ['AC', 'WA'], { problemHash }));
  const uncompiled = submit('other', 0, ['SKIPPED'], { verdict: 'CE', problemHash: 'c' });
  const html = renderHtml(resultsOf([...submissions, uncompiled]));
  expect(/come from (\d+) different test sets/.exec(html)?.[1]).toBe(count?.toString());
});

test('the policy allows only the one style sheet and the one script', () => {
  expect(/"Content-Security-Policy" content="(.*?)"/.exec(renderHtml(CLASS))[1]).toMatch(
    /^default-src 'none'; base-uri 'none'; style-src 'sha256-[^' ]+'; script-src 'sha256-[^' ]+'$/,
  );
});

test('opens with no submissions', async (context) => {
  const { page, errors } = await openHtml(context, renderHtml(resultsOf([])));
  expect(await page.innerText('output')).toBe('0 of 0 submissions');
  expect(errors).toEqual([]);
});

test('keeps one copy of identical sources, and leaves a huge one plain', () => {
  expect(renderHtml(classOf(5)).split('/* two')).toHaveLength(2);
  expect(highlightLines('int a;\n', 'c')).toContain('hljs-');
  expect(highlightLines('int a;\n'.repeat(10_000), 'c')).not.toContain('hljs-');
});

test.for(BUILT_IN_LANGUAGES)('highlights $name', ({ id, selfTest }) => {
  expect(highlightLines(selfTest, id)).toContain('hljs-');
});
