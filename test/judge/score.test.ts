import { expect, test } from 'vitest';
import { scoreOf } from '../../src/judge/score.js';

const group = (name, more = {}) => ({ name, points: 10, needs: [], scoring: 'all', ...more });
const score = (groups, rows) => scoreOf({ groups }, rows, rows).groups.map((one) => `${one.verdict} ${one.score}`);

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
