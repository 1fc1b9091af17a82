import { readFileSync } from 'node:fs';
import { generate, judge } from 'assize';
import { describe, expect, test } from 'vitest';
import { examplesOf, PROBLEMS } from '../helpers/examples.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';

describe.each(PROBLEMS)('%s', (problem) => {
  test('has at most 150 tests, all different', async () => {
    const { tests } = await generate(problem, folderWith());
    expect(tests.length).toBeGreaterThan(100);
    expect(tests.length).toBeLessThanOrEqual(150);
    expect(new Set(tests.map(({ input }) => readFileSync(input, 'latin1'))).size).toBe(tests.length);
  });

  test('has at least 12 wrong solutions', () => {
    expect(examplesOf(problem).filter(({ verdict }) => verdict !== 'AC').length).toBeGreaterThanOrEqual(12);
  });

  test.for(examplesOf(problem))(
    '$name passes the samples and gets $verdict',
    async ({ path, verdict, tool }, context) => {
      needs(context, tool);
      const result = await judge(problem, path);
      expect(result).toMatchObject({ verdict, isolation: 'full' });
      expect(new Set(result.tests.filter(({ sample }) => sample).map((sample) => sample.verdict))).toEqual(
        new Set(['AC']),
      );
    },
  );
});
