import { expect, test } from 'vitest';
import { readResults } from '../../src/grade/read-results.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { RESULTS_V1, savedResults } from '../helpers/saved-results.js';

const text = JSON.stringify(savedResults());

const withScoreboard = (ranking, names, cells) => {
  const rows = names.map((name) => ({ rank: 1, name, solved: 0, penalty: 0, score: 0, cells }));
  return JSON.stringify({ ...savedResults(), scoreboard: { ranking, rows } });
};
const NAMES = savedResults().contestants.map(({ name }) => name);
const CELLS = [{ tries: 0, pending: 0, score: 0, solvedAt: null }];

test('a file of version 1 opens', () => {
  const results = readResults(RESULTS_V1);
  expect(results.contestants.map(({ total }) => total)).toEqual([100, 0, null, 0, 30]);
  expect(results).toEqual(savedResults());
});

test.each([
  ['a BOM', Buffer.from(`\ufeff${text}\r\n`)],
  ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
])('a folder whose results.json has %s opens', (_, bytes) => {
  expect(readResults(folderWith({ 'results.json': bytes }))).toEqual(savedResults());
});

test('unknown fields are kept', () => {
  const later = { ...savedResults(), course: 'Algorithms' };
  later.submissions[0].tests[0].retries = 2;
  expect(readResults(fileWith('r.json', JSON.stringify(later)))).toEqual(later);
});

test.each([
  [text.slice(0, 500), 'is cut short'],
  ['', 'is cut short'],
  ['contestant,total\n', 'is not JSON'],
  ['null', 'does not hold grading results'],
  [JSON.stringify(savedResults().submissions[0]), 'does not hold grading results'],
  ['{"schema":2}', 'has schema 2, and this Assize reads schema 1'],
  [
    text.replace('"cpuMs":1.2', '"cpuMs":"1.2"'),
    'is damaged: submissions[0].tests[0].cpuMs is missing or has a wrong value',
  ],
  [text.replace('"name":"bo"', '"name":"ana"'), 'is damaged: two contestants have the same name'],
  [text.replace('"name":"bo"', '"name":"bob"'), 'is damaged: submissions[2] names a contestant'],
  [withScoreboard('icpc', NAMES.slice(1), CELLS), 'is damaged: the scoreboard does not have one row'],
  [withScoreboard('icpc', NAMES, []), 'is damaged: the scoreboard does not have one row'],
  [withScoreboard('elo', NAMES, CELLS), 'is ranked by "elo", which this Assize does not know'],
])('bad file %# is refused by name', (content, reason) => {
  const file = fileWith('r.json', content);
  expect(() => readResults(file)).toThrow(`${file} ${reason}`);
});
