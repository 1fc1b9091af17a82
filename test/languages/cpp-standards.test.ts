import { chmodSync } from 'node:fs';
import { grade, judge } from 'assize';
import { expect, test } from 'vitest';
import { fileWith, folderWith } from '../helpers/files.js';
import { judgeText, outcomeOf, sumProblem } from './judging.js';

/** Prints 5 only under a standard whose `__cplusplus` is in the range. */
const needing = (low, high = low) =>
  `#include <cstdio>\nint main() { std::printf("%d", __cplusplus >= ${low} && __cplusplus <= ${high} ? 5 : 0); }`;

test.for([
  [undefined, 'cpp', needing(202002)],
  ['cpp11', 'cpp11', needing(201103)],
  ['CPP14', 'cpp14', needing(201402)],
  ['c++17', 'cpp17', needing(201703)],
  ['cpp20', 'cpp20', needing(202002)],
  ['gnu++23', 'cpp23', needing(202003, 202302)],
])('--language %s is %s', async ([language, id, text]) => {
  const result = await judgeText('sum.cpp', text, { language });
  expect([result.language, outcomeOf(result)]).toEqual([id, 'AC']);
});

test('a chosen standard does not fall back to an older one', async () => {
  const text = `void old() throw(int) {}\n${needing(0, 300000)}`;
  expect((await judgeText('sum.cpp', text, { language: 'cpp20' })).verdict).toBe('CE');
});

test('a standard follows the changes to cpp, and then its own', async () => {
  const config =
    'languages:\n  cpp20: { timeFactor: 3 }\n  cpp: { timeFactor: 2, compile: "{tool} -DLOW=201703 -o main {sources}" }';
  const results = [
    await judgeText('sum.cpp', needing('LOW'), { config, language: 'cpp17' }),
    await judgeText('sum.cpp', needing('LOW + 1', 202002), { config, language: 'cpp20' }),
  ];
  expect(results.map(({ verdict, limits }) => [verdict, limits.timeMs])).toEqual([
    ['AC', 20_000],
    ['AC', 30_000],
  ]);
});

test('a compiler that is too old is JE, and names the version to install', async () => {
  const tool = fileWith('g++', '#!/bin/sh\ncase "$*" in *++2b*) exit 1 ;; esac\necho "g++ 9.4.0"\n');
  chmodSync(tool, 0o755);
  const config = `languages: { cpp: { tool: [${tool}] } }`;
  expect(outcomeOf(await judgeText('sum.cpp', needing(0), { config, language: 'cpp23' }))).toMatch(
    /^JE: .*too old for C\+\+23: it is g\+\+ 9\.4\.0\. Install g\+\+ 11 or later/,
  );
});

test("grade gives the standard to a class's C++ files only", async () => {
  const submissions = folderWith({ 'ana/sum.cc': needing(201703), 'bo/sum.js': 'console.log(5)' });
  const results = await grade(submissions, { problems: [sumProblem()], out: folderWith(), language: 'cpp17' });
  expect(results.submissions.map(({ language, verdict }) => `${language} ${verdict}`)).toEqual([
    'cpp17 AC',
    'javascript AC',
  ]);
});

test('a package that takes cpp takes any standard, and adds its files to it', async () => {
  const problem = folderWith({
    'problem.yaml': 'problem_format_version: 2025-09\nname: Sum\nlanguages: [cpp]\nlimits: { time_limit: 5 }\n',
    'data/secret/1.in': '2 3\n',
    'data/secret/1.ans': '5\n',
    'include/cpp/year.h': '#define YEAR 201703\n',
  });
  const source = fileWith('sum.cpp', `#include "year.h"\n${needing('YEAR')}`);
  expect(outcomeOf(await judge(problem, source, { language: 'cpp17' }))).toBe('AC');
});
