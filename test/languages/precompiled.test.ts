import { judge } from 'assize';
import { expect, test } from 'vitest';
import { precompiledHeader } from '../../src/languages/precompiled.js';
import { BUILT_IN_LANGUAGES } from '../../src/languages/table.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';

const ALL = '#include <bits/stdc++.h>\n';
const { compile } = BUILT_IN_LANGUAGES.find(({ id }) => id === 'cpp');

test.for([
  [ALL, true],
  [`// Mine\n/* all\n * of it */\n  # include <bits/stdc++.h> // yes\n`, true],
  [`#define _GLIBCXX_DEBUG\n${ALL}`, false],
  [`#pragma GCC optimize("O3")\n${ALL}`, false],
  [`// continued \\\n${ALL}`, false],
  [`/* a */ int x; /* b */\n${ALL}`, false],
  ['#include <vector>\n', false],
])('the header is precompiled only where it comes first: %j', async ([text, isUsed]) => {
  expect(
    (await precompiledHeader([{ path: 'main.cpp', text }], compile, 'no compiler', async () => undefined)) !==
      undefined,
  ).toBe(isUsed);
});

test('with the precompiled header, programs compile and fail as without it', async (context) => {
  needs(context, 'g++');
  const problem = folderWith({ '1.in': '\n', '1.ans': '3\n' });
  const verdictOf = async (text) => (await judge(problem, fileWith('a.cpp', text))).verdict;
  expect(
    await verdictOf(`${ALL}${ALL}#define int long long\nsigned main() { std::cout << std::max<int>(3, 2); }`),
  ).toBe('AC');
  expect(await verdictOf(`${ALL}int main() { cout << 3; }`)).toBe('CE');
});

test('C++ that a newer standard broke is compiled by an older one', async (context) => {
  needs(context, 'g++');
  const source =
    '#include <cstddef>\n#include <cstdio>\nusing namespace std;\nchar byte[9];\nint main() { puts(gets(byte)); }';
  expect((await judge(folderWith({ '1.in': '3\n', '1.ans': '3\n' }), fileWith('a.cpp', source))).verdict).toBe('AC');
});
