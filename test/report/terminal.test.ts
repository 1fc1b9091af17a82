import { Chalk } from 'chalk';
import { expect, test } from 'vitest';
import { excerpt, excerptPair } from '../../src/judge/excerpt.js';
import { renderExcerpt, renderStderr } from '../../src/report/terminal/excerpt.js';
import { renderJudgeResult } from '../../src/report/terminal/judge.js';
import { renderMarkdown } from '../../src/report/terminal/markdown.js';
import { plainMaths } from '../../src/report/terminal/tex.js';

const style = { paint: new Chalk({ level: 0 }), width: 60 };

const run = (name, verdict, rest = {}) => ({
  name,
  verdict,
  cpuMs: 2,
  wallMs: 3,
  memoryKiB: 2048,
  message: '',
  ...rest,
});

const render = (fields) =>
  renderJudgeResult(
    {
      problem: 'sum',
      language: 'cpp',
      score: 0,
      maxScore: 100,
      message: '',
      compileOutput: '',
      limits: { timeMs: 1000, memoryKiB: 65_536 },
      groups: [],
      tests: [],
      ...fields,
    },
    style,
  ).join('\n');

test('a failure shows its input and output, marked without colour', () => {
  const failure = {
    input: excerpt(Buffer.from('1 2\n')),
    ...excerptPair(Buffer.from('7 41\n'), Buffer.from('7 3\n'), { verdict: 'WA', message: '' }),
    stderr: 'debug\n',
    inputPath: '/t/2.in',
    answerPath: '/t/2.ans',
  };
  const tests = [run('1', 'AC'), run('2', 'WA', { message: 'Not 3.', failure }), run('3', 'TLE'), run('4', 'SKIPPED')];
  const groups = [
    { name: 'small', verdict: 'AC', score: 30, maxScore: 30 },
    { name: 'full', verdict: 'WA', score: 0, maxScore: 70 },
  ];
  expect(render({ verdict: 'WA', score: 30, tests, groups })).toBe(`✗ 2  WA  2 ms of 1 s, 2 MB of 64 MB
  Not 3.

  Input
  1 │ 1 2
  Expected
  1 │ 7 3
    │   ^
  Output
  1 │ 7 41
    │   ^^
  Standard error
    │ debug

  Full input   /t/2.in
  Full answer  /t/2.ans

✗ 3  TLE

✓ small  30/30
✗ full    0/70  Wrong answer

WA Wrong answer · 30/100 points · sum, cpp
1 test passed, 2 failed, 1 skipped · at most 2 ms of 1 s, 2 MB of 64 MB`);
});

test('a judge error has a reason and no score', () => {
  expect(render({ verdict: 'JE', score: null, message: 'Install g++.' })).toBe(
    'JE Judge error · not scored · sum, cpp\nInstall g++.',
  );
});

test('no field carries a control character to the terminal', () => {
  const text = 'a\x1b[2J\x07\x9b';
  const view = { lines: [text], firstLine: 1, moreLines: 0 };
  const failure = { input: view, expected: view, actual: view, stderr: text, inputPath: text, answerPath: text };
  const failed = run(text, 'RTE', { message: text, failure });
  const groups = [1, 2].map(() => ({ name: text, verdict: 'RTE', score: 0, maxScore: 1 }));
  for (const verdict of ['RTE', 'CE']) {
    const fields = { verdict, problem: text, message: text, compileOutput: text, groups, tests: [failed, failed] };
    expect(render(fields)).not.toMatch(/[^\P{Cc}\n]/u);
  }
});

test.each([10, 25, 45])('carets stay under the mark, %i tokens into a line wider than the screen', (count) => {
  const line = `${'1 '.repeat(count)}X${' 1'.repeat(50)}`;
  const view = excerpt(Buffer.from(line), { start: 2 * count, end: 2 * count + 1 });
  const [shown, carets] = renderExcerpt(view, 'red', style);
  expect(shown.length).toBeLessThanOrEqual(style.width);
  expect(shown[carets.indexOf('^')]).toBe('X');
});

test('carets allow for wide letters', () => {
  expect(renderExcerpt(excerpt(Buffer.from('漢 字'), { start: 4, end: 7 }), 'red', style)[1]).toBe('  │    ^^');
});

test.each([
  ['1 \\le a_i \\leq 2 \\cdot 10^5', '1 ≤ aᵢ ≤ 2 · 10⁵'],
  ['10^{-18}, a_{i+1}, 2^{k - 1}, x_b', '10⁻¹⁸, aᵢ₊₁, 2^(k - 1), x_b'],
  ['\\left\\lfloor\\frac{n+1}{2}\\right\\rfloor', '⌊(n+1)/2⌋'],
  ['100\\,000 \\text{ or } \\{1, \\ldots\\} \\constructor', '100 000 or {1, …} \\constructor'],
])('the maths %s reads as %s', (tex, text) => {
  expect(plainMaths(tex)).toBe(text);
});

test('a statement is wrapped, with formulas and code kept whole', () => {
  const markdown =
    '## Input\nPay $5 or $6 **now** ($1 \\le n$).\n\n- `a_i`\n- b\n\n```\n$x$  y\n```\n\n|a|b|\n|-|-|\n|10|2|';
  expect(renderMarkdown(markdown, { ...style, width: 20 }).join('\n')).toBe(`Input
Pay $5 or $6 now
(1 ≤ n).

• a_i
• b

  $x$  y

  a   b
  10  2`);
});

test('says why a failed sample cost no points', () => {
  const withScore = (score) => render({ verdict: 'WA', score, tests: [run('sample/1', 'WA', { sample: true })] });
  expect(withScore(100)).toContain('Samples earn no points');
  expect(withScore(0)).not.toContain('Samples earn no points');
});

test('a long standard error keeps its start and its end', () => {
  const log = Array.from({ length: 500 }, (_, index) => `${index + 1}\n`).join('');
  const lines = renderStderr(log, style, 1);
  expect(lines).toHaveLength(32);
  expect([lines[1], ...lines.slice(15, 18), lines[31]]).toEqual([
    '  │ 1',
    '  │ 15',
    '  ⋮ more lines',
    '  │ 486',
    '  │ 500',
  ]);
});
