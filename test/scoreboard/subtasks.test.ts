import { expect, test } from 'vitest';
import { buildScoreboard } from '../../src/scoreboard/scoreboard.js';
import { subtasksOf } from '../../src/scoreboard/subtasks.js';

/** From "40/100: a 40/40, b 0/60", which is the result's score and then each group's. */
const attemptOf = (text) => {
  const fraction = (part) => {
    const [score, maxScore] = part.split('/');
    return { score: score === 'JE' ? null : Number(score), maxScore: Number(maxScore) };
  };
  const [whole, parts] = text.split(': ');
  const groups = parts.split(', ').map((part) => ({ name: part.split(' ')[0], ...fraction(part.split(' ')[1]) }));
  const { score, maxScore } = fraction(whole);
  const subtasks = subtasksOf({ maxScore, groups });
  return { contestant: 'ana', problem: 'a', minute: 0, verdict: score === null ? 'JE' : 'WA', score, subtasks };
};

const boardOf = (ranking, bestSubtask, texts) =>
  buildScoreboard(ranking, ['ana'], ['a'], texts.map(attemptOf), bestSubtask);

const ONLY_A = '30/100: a 30/30, b 0/70';
const ONLY_B = '70/100: a 0/30, b 70/70';

test.for([
  ['subtasks add up across attempts', [ONLY_A, ONLY_B], 100],
  ['so do partial scores', ['45/100: a 10/30, b 35/70', '40/100: a 20/30, b 20/70'], 55],
  ['thirds add up', ['0.3333/1: a 0.3333/0.3333, b 0/0.6667', '0.6667/1: a 0/0.3333, b 0.6667/0.6667'], 1],
  ['the order of groups does not matter', [ONLY_A, '70/100: b 70/70, a 0/30'], 100],
  ['a judge error gives nothing', [ONLY_A, 'JE/100: a 0/30, b 70/70'], 30],
  ['worths differ between versions', [ONLY_B, '70/100: a 70/70, b 0/30'], 70],
  ['names differ between versions', [ONLY_B, '30/100: c 30/30, d 0/70'], 70],
  ['the better version counts', [ONLY_A, ONLY_B, '80/100: a 80/80, b 0/20'], 100],
  ['the score is the best group', ['30/70: a 30/30, b 0/70', '70/70: a 0/30, b 70/70'], 70],
  ['the score is the mean', ['50/100: a 100/100, b 0/100', '50/100: a 0/100, b 100/100'], 50],
  ['one group holds the others', ['30/100: all 30/100, a 30/30, b 0/70', '70/100: all 70/100, a 0/30, b 70/70'], 70],
  ['an attempt is rejected as a whole', ['0/100: a 0/30, b 70/70', ONLY_A], 30],
  ['points have no bound', ['5/0: a 5/0, b 0/0', '7/0: a 0/0, b 7/0'], 7],
])('by best subtask: %s', ([, attempts, score]) => {
  expect(boardOf('ioi', true, attempts)).toMatchObject({ bestSubtask: true, rows: [{ score }] });
});

test.for([
  ['ioi', false],
  ['icpc', true],
])('%s with bestSubtask %s takes the best attempt', ([ranking, bestSubtask]) => {
  const board = boardOf(ranking, bestSubtask, [ONLY_A, ONLY_B]);
  expect(board).not.toHaveProperty('bestSubtask');
  expect(board.rows[0].score).toBe(70);
});
