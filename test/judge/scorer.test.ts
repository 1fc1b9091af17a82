import { expect, test } from 'vitest';
import { ScoreTracker, scoreOf } from '../../src/judge/scorer.js';

const group = (name, more = {}) => ({ name, points: 10, needs: [], scoring: 'all', ...more });
const subtasks = (...groups) => ({ groups, scoreType: 'subtasks' });
const score = (groups, rows) =>
  scoreOf(subtasks(...groups), rows, rows).groups.map((one) => `${one.verdict} ${one.score}`);

test('a failure carries down a chain of needs', () => {
  const groups = [group('a'), group('b', { needs: ['a'] }), group('c', { needs: ['b'] }), group('d')];
  const rows = groups.map(({ name }) => ({ groups: [name], verdict: name === 'a' ? 'TLE' : 'AC' }));
  expect(score(groups, rows)).toEqual(['TLE 0', 'SKIPPED 0', 'SKIPPED 0', 'AC 10']);
});

test('samples earn nothing when each test scores', () => {
  const rows = [{ verdict: 'AC', sample: true }, { verdict: 'AC' }, { verdict: 'WA' }];
  expect(
    score(
      [group('a', { scoring: 'each' })],
      rows.map((row) => ({ ...row, groups: ['a'] })),
    ),
  ).toEqual(['WA 5']);
});

const inA = (...rows) => rows.map((row) => ({ groups: ['a'], message: '', ...row }));

test('partial results are summed, or the least is taken', () => {
  const rows = inA({ verdict: 'WA', share: 0.5 }, { verdict: 'AC' });
  expect(score([group('a', { scoring: 'each' })], rows)).toEqual(['WA 7.5']);
  expect(score([group('a')], rows)).toEqual(['WA 5']);
});

test('a test has its own worth, and is not accepted with less', () => {
  const tests = inA({ points: 2 }, { points: 8 });
  const tracker = new ScoreTracker(subtasks(group('a', { scoring: 'each' })), tests);
  tracker.record(tests[0], tracker.applyCheckerScore(tests[0], { verdict: 'AC', message: '' }));
  tracker.record(tests[1], tracker.applyCheckerScore(tests[1], { verdict: 'AC', message: '', points: 3 }));
  expect(tracker.score()).toMatchObject({
    score: 5,
    failure: { verdict: 'WA', message: 'The checker gave 3 of 8 points.' },
  });
});

test('a group goes on after a partial result, and stops after one that earns nothing', () => {
  const tests = inA({}, {}, {});
  const tracker = new ScoreTracker(subtasks(group('a')), tests);
  tracker.record(tests[0], { verdict: 'WA', share: 0.1 });
  expect(tracker.affectsScore(tests[1])).toBe(true);
  tracker.record(tests[1], { verdict: 'WA' });
  expect(tracker.affectsScore(tests[2])).toBe(false);
});
