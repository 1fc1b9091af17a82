import { Chalk } from 'chalk';
import { expect, test } from 'vitest';
import { renderDryRun, renderGradeSummary } from '../../src/report/terminal/grade.js';
import { resultsOfNames, savedResults } from '../helpers/saved-results.js';

const style = { paint: new Chalk({ level: 0 }), width: 80 };

test('the summary ranks contestants, states the rule and says why files were ignored', () => {
  const text = renderGradeSummary(savedResults(), style).join('\n');
  expect(text).toMatch(
    /cy +unknown JE +unknown\n +ana +100 AC +100\n +Иван Петров +30 WA +30\n +bo +0 CE +0\n +di +- +0\n/,
  );
  expect(text).toContain('the best one counts.\nThat leaves out 1 submission.');
  expect(text).toContain('di/sum.docx\n    It is not source code.');
});

test('the summary of 2,000 contestants is bounded and cannot drive the terminal', () => {
  const names = Array.from({ length: 2000 }, (_, index) => `\x1b[2J${index}${'x'.repeat(200)}`);
  const ignored = names.map((name) => ({ file: name.slice(0, 9), reason: 'It is \x1b[2J empty.' }));
  const lines = renderGradeSummary({ ...resultsOfNames(names), ignored }, style);
  expect(lines.length).toBeLessThan(90);
  expect(lines.filter((line) => line.length > 80 || line.includes('\x1b'))).toEqual([]);
  expect(lines).toEqual(expect.arrayContaining(['  … and 1,960 more contestants', '  … and 1,985 more files']));
});

test('a dry run lists every file', () => {
  const ignored = Array.from({ length: 50 }, (_, index) => ({ file: `${index}.txt`, reason: 'It is empty.' }));
  const lines = renderDryRun([{ contestant: 'ana', problem: 'sum', language: 'cpp', file: 'a\n.cpp' }], ignored, style);
  expect(lines[1]).toMatch(/^ {2}ana +sum +cpp +a \.cpp$/);
  expect(lines).toContain('  49.txt');
  expect(lines.at(-1)).toBe('Would judge 1 submission from 1 contestant');
});
