import { expect, test } from 'vitest';
import { renderReport } from '../../src/report/formats.js';
import { publicView } from '../../src/report/public.js';
import { resultsOfNames, savedResults } from '../helpers/saved-results.js';

const [sampleFails, , uncompiled, unjudged, secretFails] = savedResults().submissions;

test('a secret test keeps only its number, verdict, time and memory', () => {
  const { tests, message } = publicView(secretFails);
  expect(tests[2]).toEqual({ number: 3, verdict: 'WA', cpuMs: 1.2, wallMs: 1.6, memoryKiB: 1300 });
  expect(message).toBe('Wrong answer on test 3, which is secret.');
});

test("a sample is shown whole, without its files' paths", () => {
  const { inputPath, answerPath, ...failure } = sampleFails.tests[0].failure;
  const view = publicView(sampleFails);
  expect(view.tests[0]).toEqual({ ...sampleFails.tests[0], number: 1, failure });
  expect(view.message).toBe('Expected 5, got 6.');
});

test('compiler messages stay, and the reason for a judge error goes', () => {
  expect(publicView(uncompiled)).toMatchObject({
    message: uncompiled.message,
    compileOutput: uncompiled.compileOutput,
  });
  expect(publicView(unjudged).score).toBeNull();
  expect(JSON.stringify(publicView(unjudged))).not.toContain('zeros');
});

test("warnings, the problem's hash and unknown fields give nothing away", () => {
  const tests = [sampleFails.tests[0], { ...unjudged.tests[1], exitCode: 'zeros' }];
  const view = publicView({
    ...sampleFails,
    tests,
    warnings: ['The judge failed on small/zeros'],
    later: 'zeros',
    problemHash: 'zeros',
  });
  expect(JSON.stringify(view)).not.toContain('zeros');
  expect(view.warnings).toEqual(['The judge failed on test 2, so the score may be too low.']);
});

test.each(['feedback', 'gradescope'] as const)('%s shows nothing secret and nobody else', async (format) => {
  const files = await renderReport(savedResults(), format);
  const owners = (text) => files.flatMap(({ content }, index) => (content.includes(text) ? [index] : []));
  const secrets = [
    'full/overflow',
    'zeros',
    '2000000000',
    '4000000000',
    '1852516352',
    'debug line',
    '/tests/',
    'notes.txt',
  ];
  expect(secrets.flatMap(owners)).toEqual([]);
  const own = ['ana/sum2.py', 'was not declared', 'no fault of this program', 'It is not source code.', 'Иван'];
  expect(own.map(owners)).toEqual([[0], [1], [2], [3], [4]]);
});

test.each(['feedback', 'gradescope'] as const)('%s shows a failed sample', async (format) => {
  const [{ content }] = await renderReport(resultsOfNames(['ana']), format);
  expect(content).toContain('Expected 5, got 6.');
  expect(content).toContain('checking 2 and 3');
});

test('a feedback page keeps markup as text, and an unknown score unknown', async () => {
  const text = '</title><img src=x>';
  const changes = { file: text, compileOutput: text, sources: [{ path: text, text }] };
  const [page] = await renderReport(resultsOfNames([text], changes), 'feedback');
  expect(page.content).toContain('&lt;img');
  expect(page.content).not.toContain('<img');
  const [{ content }] = await renderReport(savedResults(), 'feedback', 'cy');
  expect(content.match(/<strong>.*?<\/strong>/g)).toEqual(Array(3).fill('<strong>unknown</strong>'));
});
