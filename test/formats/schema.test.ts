import { execa } from 'execa';
import { expect, test } from 'vitest';
import { config, locales, toJSONSchema } from 'zod/mini';
import { problemSchema } from '../../src/formats/assize/schema.js';
import { loadProblem } from '../../src/formats/load.js';
import { folderWith } from '../helpers/files.js';

const schema = { title: 'An Assize problem', ...toJSONSchema(problemSchema, { io: 'input', target: 'draft-7' }) };

const keysOf = (node) =>
  Object.entries(node.properties ?? node.items?.properties ?? {}).flatMap((entry) => [entry, ...keysOf(entry[1])]);

test('problem.schema.json is up to date (run this file with -u to rewrite it)', async () => {
  const { stdout } = await execa('biome', ['format', '--stdin-file-path=problem.schema.json'], {
    input: JSON.stringify(schema, null, 2),
    preferLocal: true,
    stripFinalNewline: false,
  });
  await expect(stdout).toMatchFileSnapshot('../../problem.schema.json');
});

test('every key has a description', () => {
  const keys = keysOf(schema);
  expect(keys.map(([name]) => name)).toEqual(expect.arrayContaining(['format', 'memory', 'scoring']));
  expect(keys.filter(([, node]) => !node.description)).toEqual([]);
});

test.each([
  ['titel: A', /:4: titel is not a known key\. Did you mean title\?/],
  ['limits:\n  memroy: 64MB', /:5: limits\.memroy is not a known key\. Did you mean memory\?/],
  ['limits:\n  time: 2', /:5: limits\.time must be a time with a unit, like 1\.5s/],
  ['groups:\n  - name: a\n    points: 1\n    scoring: eahc', /:7: groups\.0\.scoring .* Did you mean each\?/],
  ['groups:\n  - { name: a, points: 1, need: [] }', /:5: groups\.0\.need .* Did you mean needs\?/],
  ['checker: tokns', /:4: checker .*Did you mean tokens\?/],
  ['brute: referense.py', /:4: brute .* Did you mean reference\.py\?/],
  ['derivedTests: no', /:4: derivedTests must be true or false/],
])('%j gets its line and a suggestion', async (line, message) => {
  const folder = folderWith({
    'problem.yaml': `format: 1\ninput: n:1..9\nreference: reference.py\n${line}\n`,
    'reference.py': 'print(1)\n',
  });
  // The module host's schemas and the site's set this for the whole process.
  config(locales.en());
  await expect(loadProblem(folder)).rejects.toThrow(message);
});
