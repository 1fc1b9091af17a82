import { describe, expect, test } from 'vitest';
import { BUILT_IN_LANGUAGES } from '../../src/languages/table.js';
import { needs } from '../helpers/needs.js';
import { judgeText, outcomeOf } from './judging.js';
import { PROGRAMS } from './programs.js';

// The languages with no programs here are in limits.test.ts and cpp-standards.test.ts.
describe.for(BUILT_IN_LANGUAGES)('$name', ({ id, tool }) => {
  test.for(Object.keys(PROGRAMS[id] ?? {}))('%s', async (name, context) => {
    needs(context, tool[0]);
    const memoryMB = /^(deep|array)/.test(name) ? 256 : 64;
    expect(outcomeOf(await judgeText('sum', PROGRAMS[id][name], { language: id, memoryMB }))).toBe('AC');
  });

  test('a syntax error is CE, under the name that its author gave the file', async (context) => {
    needs(context, tool[0]);
    const result = await judgeText('mine.txt', id === 'go' ? 'package main\n) (\n' : ') (\n', { language: id });
    expect(result).toMatchObject({ verdict: 'CE', score: 0, compileOutput: expect.stringContaining('mine.txt') });
  });
});
