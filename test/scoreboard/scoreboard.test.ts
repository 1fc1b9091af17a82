import { expect, test } from 'vitest';
import { ATTEMPT_SELECTORS } from '../../src/scoreboard/attempt.js';
import { buildScoreboard } from '../../src/scoreboard/scoreboard.js';

const rowsOf = (ranking, attempts) =>
  buildScoreboard(
    ranking,
    ['ana', 'bob', 'cy'],
    ['a', 'b'],
    attempts.map(([contestant, problem, minute, verdict, score]) => ({ contestant, problem, minute, verdict, score })),
  ).rows;

test('of equal ICPC penalties, the earlier last solve ranks higher', () => {
  const rows = rowsOf('icpc', [
    ['ana', 'a', 10, 'AC', 100],
    ['bob', 'a', 20, 'AC', 100],
    ['cy', 'b', 20, 'AC', 100],
    ['bob', 'b', 30, 'AC', 100],
    ['cy', 'a', 30, 'AC', 100],
    ['ana', 'b', 40, 'AC', 100],
  ]);
  expect(rows.map(({ rank, name, penalty }) => [rank, name, penalty])).toEqual([
    [1, 'bob', 50],
    [1, 'cy', 50],
    [3, 'ana', 50],
  ]);
});

test('only a rejected attempt before the first accepted one costs a penalty', () => {
  const verdicts = ['CE', 'JE', null, 'WA', 'AC', 'WA', null];
  const [row] = rowsOf(
    'icpc',
    verdicts.map((verdict, minute) => ['ana', 'a', minute, verdict, verdict === 'AC' ? 100 : 0]),
  );
  expect(row).toMatchObject({ solved: 1, penalty: 24 });
  expect(row.cells[0]).toEqual({ tries: 2, pending: 2, score: 100, solvedAt: 4 });
});

test('under IOI an accepted attempt can be improved on', () => {
  const [row] = rowsOf('ioi', [
    ['cy', 'a', 1, 'AC', 40],
    ['cy', 'a', 2, 'AC', 70],
    ['cy', 'a', 3, 'WA', 50],
  ]);
  expect(row).toMatchObject({ name: 'cy', score: 70, penalty: 0 });
});

test.for([
  ['best', 'WA 30, WA 60, WA 60, CE 0', 2],
  ['best', 'AC 60, WA 60', 0],
  ['best', 'JE, WA 99', 0],
  ['best', 'AC 100, JE', 0],
  ['last', 'AC 100, CE 0', 1],
])('the %s of %s is at index %i', ([rule, text, index]) => {
  const attempts = text.split(', ').map((outcome) => {
    const [verdict, score] = outcome.split(' ');
    return { verdict, score: score === undefined ? null : Number(score), maxScore: 100 };
  });
  expect(ATTEMPT_SELECTORS[rule](attempts)).toBe(attempts[index]);
});
