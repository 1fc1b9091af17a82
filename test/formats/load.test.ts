import { expect, test } from 'vitest';
import { judge, loadProblem } from '../../src/index.js';
import { folderWith } from '../helpers/files.js';
import { doubling, printing, YAML } from '../helpers/problems.js';

test.for([
  ['limts: {}', /problem.yaml:4: limts is not a known key. Did you mean limits\?/],
  ['limits: { time: 2 }', /:4: limits.time must be a time with a unit/],
  ['limits: { memory: 1KB }', /memory limit .* must be from 1 MB/],
  ['brute: referense.ts', /:4: brute .* Did you mean reference.ts\?/],
  ['checker: flaots', /:4: checker .* Did you mean floats\?/],
  ['groups: [{ name: a, points: 1, needs: [b] }]', /"b", which is not an earlier group/],
  ['groups: [{ name: a, points: 1 }, { name: a, points: 1 }]', /that name is taken/],
  ['groups: [{ name: a, points: 1, where: m < 2 }]', /:4: groups.0.where is wrong/],
  ['title:', /:4: title has no value/],
  ['limits:\n\u00a0\u00a0time:\u00a02', /:5: limits.time must be a time/],
  ['title: &a [*a]', /the alias \*a refers to itself/],
  ['title: a: b', /:4: this is not valid YAML/],
])('explains %s', async ([yaml, message]) => {
  await expect(loadProblem(doubling(yaml))).rejects.toThrow(message);
});

test.for(['utf8', 'utf16le'])('reads problem.yaml in %s with a BOM and CRLF', async (encoding) => {
  const text = `\ufeff${YAML}title: Ивы\n`.replaceAll('\n', '\r\n');
  expect(await loadProblem(doubling('', { 'problem.yaml': Buffer.from(text, encoding) }))).toMatchObject({
    title: 'Ивы',
  });
});

test('judges a plain folder, samples first and then in natural order', async () => {
  const folder = folderWith({
    '10.in': '10\n',
    '10.a': '20',
    '2.IN': '\ufeff2\r\n',
    '2.OUT': '4\r\n',
    'тест 1.in': '1',
    'тест 1.ans': '2',
    'sample1.in': '3\n',
    'sample1.ans': '6\n',
    'sampled.in': '4\n',
    'sampled.ans': '8\n',
  });
  const { verdict, tests } = await judge(folder, printing('2 * n'));
  expect(verdict).toBe('AC');
  expect(tests.map(({ name }) => name)).toEqual(['sample1', '2', '10', 'sampled', 'тест 1']);
  expect(tests.filter(({ sample }) => sample)).toHaveLength(1);
});

test.for([
  [['notes.txt'], /no problem.yaml and no .in files/],
  [['1.in'], /1.in has no answer/],
  [['1.in', '1.ans', '2.ans'], /2.ans has no input/],
  [['a.in', 'A.in', 'A.ans'], /a.in has no answer/],
  [['1.in', '1.IN', '1.ans'], /both the test "1"/],
])('refuses a folder of %j', async ([names, message]) => {
  await expect(loadProblem(folderWith(Object.fromEntries(names.map((name) => [name, '1\n']))))).rejects.toThrow(
    message,
  );
});
