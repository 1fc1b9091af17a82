import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { renderReport } from '../../src/report/formats.js';
import { resultsOfNames, savedResults } from '../helpers/saved-results.js';

const render = async (results, format, contestant = undefined) =>
  (await renderReport(results, format, contestant))[0].content;

const fileNames = async (names) => (await renderReport(resultsOfNames(names), 'gradescope')).map(({ name }) => name);

test('CSV has a BOM, CRLF and a row for everyone', async () => {
  expect((await render(savedResults(), 'csv')).split('\r\n')).toEqual([
    '\ufeffcontestant,sum,total,sum verdict,ignored files',
    'ana,100,100,AC,0',
    'bo,0,0,CE,0',
    'cy,unknown,unknown,JE,0',
    'di,,0,,1',
    'Иван Петров,30,30,WA,0',
    '',
  ]);
});

test('CSV holds no live formula', async () => {
  const csv = await render(resultsOfNames(['=1+1', '+1', '-1', '@A1', '\t=2', ' =3', 'a\n=4', 'a",=5', 'a;=6']), 'csv');
  const names = parse(csv, { bom: true, from: 2 }).map(([name]) => name);
  expect(names).toEqual(["'=1+1", "'+1", "'-1", "'@A1", "'=2", "'=3", 'a =4', 'a",=5', 'a;=6']);
  expect(csv).toContain('\r\n"a;=6",');
});

const parseXml = (xml) => {
  expect(XMLValidator.validate(xml)).toBe(true);
  const options = { ignoreAttributes: false, attributeNamePrefix: '', htmlEntities: true };
  return new XMLParser({ ...options, isArray: (name) => name === 'testsuite' }).parse(xml).testsuites;
};

test('JUnit has the attempts that count, and neither CE nor JE passes', async () => {
  const { testsuite: suites, ...totals } = parseXml(await render(savedResults(), 'junit'));
  expect(totals).toMatchObject({ tests: '15', failures: '2', errors: '1', skipped: '6' });
  expect(suites.map(({ name, failures, errors }) => `${name} ${failures} ${errors}`)).toEqual([
    'ana/sum 0 0',
    'bo/sum 1 0',
    'cy/sum 0 1',
    'Иван Петров/sum 1 0',
    'ignored files 0 0',
  ]);
  expect(suites[2].properties.property).toContainEqual({ name: 'score', value: 'unknown' });
  expect(suites[3].testcase[2].failure['#text']).toContain('Expected:\n4000000000\n\nOutput:\n1852516352');
});

test('JUnit keeps markup and control characters as text', async () => {
  const text = '"><a>&amp;]]>\0\x1b\uffff\ud800';
  const shown = '"><a>&amp;]]>\\x00\\x1b\\uffff\\ud800';
  const [suite] = parseXml(
    await render(resultsOfNames([text], { verdict: 'CE', tests: [], compileOutput: text }), 'junit'),
  ).testsuite;
  expect(suite.name).toBe(`${shown}/sum`);
  expect(suite.testcase.failure['#text']).toBe(shown);
});

test('Markdown has scores, failures and ignored files', async () => {
  const lines = (await render(savedResults(), 'markdown')).split('\n');
  expect(lines).toContain('| cy | unknown JE | **unknown** |');
  expect(lines).toContain(
    '| Иван Петров | `Иван Петров/sum.py` | WA | `full/overflow` | Expected 4000000000, got 1852516352. |',
  );
  expect(lines).toContain('| `di/sum.docx` | It is not source code. |');
});

test.each([
  ['a|b', '`a\\|b`'],
  ['a\\|<b>', '`a\\x5c\\|<b>`'],
  ['[a](b) ![c](d)', '`[a](b) ![c](d)`'],
  ['www.example.com', '`www.example.com`'],
  ['@ana', '`@ana`'],
  ['`<b>``', '``` `<b>`` ```'],
  ['a\n# b', '`a # b`'],
  ["O'Neil, A.", "O'Neil, A."],
])('Markdown shows the name %j as text', async (name, cell) => {
  expect(await render(resultsOfNames([name]), 'markdown')).toContain(`\n| ${cell} | 0 WA | **0** |\n`);
});

test('Gradescope gets a score and a plain-text test for each problem', async () => {
  const document = JSON.parse(await render(savedResults(), 'gradescope', 'Иван Петров'));
  expect(document).toMatchObject({
    score: 30,
    output_format: 'text',
    tests: [{ name: 'Sum', name_format: 'text', score: 30, max_score: 100, status: 'failed', output_format: 'text' }],
  });
  expect(document.tests[0].output).toContain('Wrong answer on test 3, which is secret.');
  expect(JSON.parse(await render(savedResults(), 'gradescope', 'ana')).tests[0].status).toBe('passed');
});

test('Gradescope gets nothing to add up when the total is unknown', async () => {
  expect(JSON.parse(await render(savedResults(), 'gradescope', 'cy'))).toEqual({
    output: expect.stringContaining('Sum: unknown'),
    output_format: 'text',
  });
});

test('file names stay readable', async () => {
  const names = [
    'Иван Петров',
    'Ana',
    'ana',
    'ana (2)',
    '../../x',
    '..',
    'CON',
    'a\\b:c',
    'й',
    'и\u0306',
    '$&',
    'я'.repeat(300),
  ];
  const bases = [
    'Иван Петров',
    'Ana',
    'ana (3)',
    'ana (2)',
    '_.._x',
    'contestant',
    'CON_',
    'a_b_c',
    'й',
    'й (2)',
    '_',
    'я'.repeat(100),
  ];
  expect(await fileNames(names)).toEqual(bases.map((base) => `gradescope/${base}.json`));
});

test('file names never leave the folder or collide', async () => {
  const name = fc.string({
    unit: fc.constantFrom('a', 'A', '/', '\\', '.', ' ', ' (2)', '\0', 'ß', 'ẞ', 'SS'),
    maxLength: 3,
  });
  const property = fc.asyncProperty(fc.uniqueArray(name, { minLength: 20, maxLength: 40 }), async (names) => {
    const files = await fileNames(names);
    expect(files.filter((file) => !/^gradescope\/[^./\\\0][^/\\\0]*$/.test(file))).toEqual([]);
    expect(new Set(files.map((file) => file.toLowerCase().toUpperCase())).size).toBe(names.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("one contestant's file has the name that it has among everyone's", async () => {
  const files = await renderReport(resultsOfNames(['Ana', 'ana']), 'feedback', 'ana');
  expect(files.map(({ name }) => name)).toEqual(['feedback/ana (2).html']);
});
