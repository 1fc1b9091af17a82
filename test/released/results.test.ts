import { readResults, renderReport } from 'assize';
import { expect, test } from 'vitest';
import { assize } from '../helpers/cli.js';
import { fixture, jsonFixture } from './fixture.js';

const RESULTS = fixture('results.json');
const CONTESTANTS = ['team-a', 'team-b', 'team-c', 'команда-d'];

const rendered = async (format) => {
  const files = await renderReport(readResults(RESULTS), format);
  return Object.fromEntries(files.map(({ name, content }) => [name, content]));
};

const missingFrom = (text, parts) => parts.filter((part) => !text.includes(part));

test('every field is read as it was written', () => {
  expect(readResults(RESULTS)).toMatchObject(jsonFixture('results.json'));
});

test('the command prints the CSV that the release printed', async () => {
  const { stdout } = await assize(['report', RESULTS, '--format', 'csv'], { encoding: 'buffer' });
  expect(Buffer.from(stdout).toString().split('\r\n')).toEqual([
    '\ufeffcontestant,double,guess,total,double verdict,guess verdict,ignored files',
    'team-a,100,100,200,AC,AC,0',
    'team-b,40,0,40,WA,CE,1',
    'team-c,40,,40,RTE,,0',
    'команда-d,unknown,,unknown,JE,,0',
  ]);
});

test('the HTML report has the contestants, sources, failures, hacks and ignored files', async () => {
  const { 'report.html': html } = await rendered('html');
  const parts = ['Guess the number', 'twice.py', 'AssertionError', 'undeclared', 'hack-1', 'team-b/notes.txt'];
  expect(missingFrom(html, [...CONTESTANTS, ...parts])).toEqual([]);
});

test('the Markdown report has the scores, hacks, failures and ignored files', async () => {
  const { 'report.md': markdown } = await rendered('markdown');
  expect(
    missingFrom(markdown, [
      '| team-a | 100 AC | 100 AC | **200** |',
      '| team-b | 40 WA | 0 CE | **40** |',
      '| team-c | 40 RTE | – | **40** |',
      '| команда-d | unknown JE | – | **unknown** |',
      '| team-b | `team-b/double.c` | 100 AC | 40 WA | hack-1 |',
      '| team-b | `team-b/double.c` | WA | hack-1 | Line 1: expected "182", got "0". |',
      'ask for the absent compiler',
      'team-b/notes.txt',
    ]),
  ).toEqual([]);
});

test('the JUnit report has every test and every failure', async () => {
  const { 'junit.xml': xml } = await rendered('junit');
  expect(xml).toContain('<testsuites name="Assize" tests="25" failures="3" errors="1" skipped="9"');
  expect(xml.match(/(?<= type=")\w+/g)).toEqual(['WA', 'CE', 'RTE', 'JE']);
  expect(missingFrom(xml, ['Input:\n91\n\nExpected:\n182', 'AssertionError: too large', 'undeclared'])).toEqual([]);
});

test('Gradescope gets each known score', async () => {
  const scores = Object.entries(await rendered('gradescope')).map(([name, content]) => {
    const { score, tests } = JSON.parse(content);
    return [name, score, tests?.map((problem) => problem.score)];
  });
  expect(scores).toEqual([
    ['gradescope/team-a.json', 200, [100, 100]],
    ['gradescope/team-b.json', 40, [40, 0]],
    ['gradescope/team-c.json', 40, [40, 0]],
    ['gradescope/команда-d.json', undefined, undefined],
  ]);
});

test('each contestant gets feedback, with no secret test in it', async () => {
  const pages = await rendered('feedback');
  expect(Object.keys(pages)).toEqual(CONTESTANTS.map((name) => `feedback/${name}.html`));
  expect(missingFrom(pages['feedback/team-a.html'], ['double.c', 'double_v2.c', 'guess.c'])).toEqual([]);
  expect(missingFrom(pages['feedback/team-b.html'], ['Wrong answer', 'undeclared', 'notes.txt'])).toEqual([]);
  expect(pages['feedback/team-c.html']).toContain('twice.py');
  expect(Object.values(pages).join()).not.toMatch(/hack-1|01-twenty|AssertionError/);
});
