import { describe, expect, test } from 'vitest';
import { limitFor } from '../../src/executor/time-limit.js';
import { scoringOf } from '../../src/formats/kattis/scoring.js';
import { ScoreTracker } from '../../src/judge/scorer.js';
import { maxScoreOf, testsUnder } from '../../src/model/groups.js';

const folder = (name, settings, ...children) => ({
  name,
  settings,
  settingsPath: `data/${name}/settings.yaml`,
  children,
});
const data = (root, secret, ...groups) =>
  folder('', root, folder('sample', {}, 's'), folder('secret', secret, ...groups));
const two = (a, b = a) => [folder('secret/a', a, 'a1', 'a2'), folder('secret/b', b, 'b1', 'b2')];

/** Like "WA 50/100 -a2": the verdict, the score, and the tests that were not needed. Tests pass unless `given` says. */
const outcome = (version, root, given = {}, metadata = { type: 'scoring' }) => {
  const { parts, groupsOf } = scoringOf(root, { version, metadata, directory: 'p' });
  const tests = testsUnder(root).map((name) => ({ name, groups: groupsOf(name) }));
  const lazy = new ScoreTracker(parts, tests);
  const eager = new ScoreTracker(parts, tests);
  const skipped = [];
  for (const one of tests) {
    const stated = typeof given[one.name] === 'string' ? { verdict: given[one.name] } : given[one.name];
    const result = eager.applyCheckerScore(one, { verdict: 'AC', message: '', ...stated });
    if (!lazy.affectsScore(one)) {
      skipped.push(` -${one.name}`);
    }
    lazy.record(one, lazy.affectsScore(one) ? result : { verdict: 'SKIPPED' });
    eager.record(one, result);
  }
  const { score, failure } = lazy.score();
  // Running every test changes nothing.
  expect(eager.score()).toMatchObject({ score, failure });
  return `${failure?.verdict ?? 'AC'} ${score}/${maxScoreOf(parts)}${skipped.join('')}`;
};

const GO_ON = { on_reject: 'continue' };
const ROOT = { ...GO_ON, grader_flags: 'ignore_sample' };
const SUBTASK = { on_reject: 'break', grader_flags: 'min', accept_score: 50 };
const SUBTASKS = data(ROOT, { grader_flags: 'accept_if_any_accepted' }, ...two(SUBTASK));
const flat = (settings) => data(ROOT, settings, 'x', 'y');

test('a pass-fail package stops at its first failure, and passes over scores', () => {
  expect(outcome('legacy', data(GO_ON, {}, ...two({})), { a2: 'TLE' }, {})).toBe('TLE 0/100 -b1 -b2');
  expect(outcome('2025-09', flat({}), { x: { points: 3 } }, {})).toBe('AC 100/100');
});

// biome-ignore format: one case to a line
describe.each([
  ['legacy', [
    ['defaults', data({}, {}, 'x', 'y'), {}, 'AC 3/3'],
    ['a rejected root', data({}, {}, 'x', 'y'), { x: 'WA' }, 'WA 0/3 -y'],
    ['subtasks', SUBTASKS, { a1: 'RTE', b2: 'AC' }, 'RTE 50/100 -a2'],
    ['an ignored sample', SUBTASKS, { s: 'WA' }, 'AC 100/100'],
    ['a sample that stops the root', data({ grader_flags: 'ignore_sample' }, {}, 'x'), { s: 'WA' }, 'WA 0/1 -x'],
    ['an average', flat({ grader_flags: 'min avg always_accept', accept_score: 10, reject_score: 2 }), { x: 'WA' }, 'WA 6/10'],
    ['a forgiven failure', flat({ grader_flags: 'max accept_if_any_accepted' }), { x: 'WA' }, 'AC 1/1'],
    ['inheritance', data(ROOT, { accept_score: 7, grader_flags: '' }, ...two({}, { accept_score: 1 })), {}, 'AC 16/16'],
    ['a score out of range', flat({ range: '0 5' }), { x: { points: 9 } }, 'JE 10/2'],
  ]],
  ['2025-09', [
    ['defaults', flat({}), { s: 'WA', y: 'TLE' }, 'TLE 50/100'],
    ['shares and points', flat({}), { x: { share: 0.5 }, y: { points: 10 } }, 'AC 35/100'],
    ['too many points', flat({}), { y: { points: 51 } }, 'JE 50/100'],
    ['pass-fail groups', data({}, {}, ...two({ max_score: 30 }, { max_score: 70 })), { a1: 'WA' }, 'WA 70/100 -a2'],
    ['a score in a pass-fail group', data({}, {}, ...two({ max_score: 50 })), { b2: { share: 1 } }, 'JE 50/100'],
    ['min and sum', data({}, {}, ...two({ max_score: 40, score_aggregation: 'min' }, { max_score: 60, score_aggregation: 'sum' })), { a1: { share: 0.25 }, b1: 'WA' }, 'WA 40/100'],
    ['a needed group', data({}, {}, ...two({ max_score: 50 }, { max_score: 50, require_pass: 'secret/a' })), { a2: 'WA' }, 'WA 0/100 -b1 -b2'],
    ['a needed sample', flat({ require_pass: ['sample'] }), { s: 'RTE' }, 'RTE 0/100 -x -y'],
    ['no bound', flat({ max_score: 'unbounded' }), { x: { points: 700 }, y: { points: 0.5 } }, 'AC 700.5/0'],
    ['no bound and no score', flat({ max_score: 'unbounded' }), { x: { points: 1 } }, 'JE 1/0'],
  ]],
  ['2023-07-draft', [
    ['legacy keys', SUBTASKS, { b1: 'WA' }, 'WA 50/100 -b2'],
    ['a scoring key', data({}, {}, ...two({ scoring: { score: 30, aggregation: 'min' } }, {})), { a1: 'WA' }, 'WA 70/100 -a2'],
  ]],
])('%s', (version, cases) => {
  test.each(cases)('scores %s', (_, root, given, expected) => expect(outcome(version, root, given)).toBe(expected));
});

test.each([
  ['legacy', flat({ grading: 'custom' }), {}, /secret\/settings\.yaml asks for a custom grader/],
  ['legacy', flat({}), { grading: { objective: 'min' } }, /problem\.yaml .*objective: min/],
  ['legacy', flat({ range: '5' }), {}, /`range` must be/],
  ['2025-09', data({}, {}, ...two({})), {}, /secret\/a\/settings\.yaml: the group needs a `max_score`/],
  ['2025-09', flat({ require_pass: 'secret/z' }), {}, /`require_pass` must be sample or an earlier group/],
])('refuses what it cannot score (%#)', (version, root, metadata, message) => {
  expect(() => outcome(version, root, {}, { type: 'scoring', ...metadata })).toThrow(message);
});

test('a derived limit is the least multiple of the resolution that keeps the margin', () => {
  const limits = [0, 200, 201].map((ms) => limitFor(ms, { multiplier: 5, resolutionMs: 1000 }));
  expect([...limits, limitFor(130, { multiplier: 2, resolutionMs: 100 })]).toEqual([1000, 1000, 2000, 300]);
});
