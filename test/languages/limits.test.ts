import { judge, loadProblem } from 'assize';
import { describe, expect, test } from 'vitest';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { BEHAVIOURS } from './behaviours.js';
import { outcomeOf } from './judging.js';

describe.for([
  ['kotlin', 'kotlinc', 'sum.kt'],
  ['csharp', 'dotnet', 'sum.cs'],
  ['csharp', 'mcs', 'sum.cs'],
  ['ruby', 'ruby', 'sum.rb'],
  ['haskell', 'ghc', 'sum.hs'],
])('%s with %s', ([language, tool, name]) => {
  test.for([
    ['usual', 64, /^AC/],
    ['garbage', 64, /^AC/],
    ['deep', 256, /^AC/],
    ['array', 256, /^AC/],
    ['loop', 256, /^TLE/],
    ['grow', 64, /^MLE/],
    ['huge', 64, /^MLE/],
    ['throw', 64, /^RTE.*thrown/s],
    ['throw on a thread', 256, /^RTE.*thrown/s],
  ])('%s under %i MB gives %s', async ([behaviour, memoryMB, expected], context) => {
    needs(context, tool);
    const problem = await loadProblem(folderWith({ '1.in': `${behaviour}\n`, '1.ans': '5\n' }), {
      timeLimitMs: behaviour === 'loop' ? 500 : 10_000,
      memoryLimitBytes: memoryMB * 2 ** 20,
    });
    const config = fileWith('config.yaml', `languages: { ${language}: { tool: ${tool} } }`);
    const result = await judge(problem, fileWith(name, BEHAVIOURS[language]), { jobs: 1, config });
    expect([result.language, outcomeOf(result)]).toEqual([language, expect.stringMatching(expected)]);
  });
});

test("Mono's garbage does not pile up while its collector runs", async (context) => {
  needs(context, 'mcs');
  const problem = await loadProblem(folderWith({ '1.in': 'garbage\n', '1.ans': '5\n' }), {
    timeLimitMs: 10_000,
    memoryLimitBytes: 64 * 2 ** 20,
  });
  const config = fileWith('config.yaml', 'languages: { csharp: { tool: mcs } }');
  const { verdict, tests } = await judge(problem, fileWith('sum.cs', BEHAVIOURS.csharp), { config });
  expect(verdict).toBe('AC');
  expect(tests[0].memoryKiB).toBeLessThan(40 * 1024);
});
