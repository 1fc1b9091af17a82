import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { stress } from '../../src/index.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';

const pathOf = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const guide = readFileSync(pathOf('docs/stress.md'), 'utf8');
// Hooks in site-packages can make each of the many starts of Python ten times as dear.
const bare = 'format: 1\nlanguages: { python: { run: "{tool} -B -S {dir}/{source}" } }\n';
const config = join(folderWith({ 'config.yaml': bare }), 'config.yaml');

// Each pattern gives the least size at which that solution can fail.
test.for([
  ['tree-diameter', /^6\n/],
  ['shortest-path', /^3 3\n/],
  ['longest-border', /^[a-z]{6}\n$/],
  ['most-frequent', /^2\n1\n\d+\n1\n\d+\n$/],
  ['two-sum', /^3 /],
])("the guide's command finds the smallest failure of %s", async ([name, least], context) => {
  needs(context, 'g++', 'python3');
  const command = new RegExp(`stress (${name}/\\S+) -r (\\S+)(?: --checker (\\S+))? -i '(.+)'`);
  const [, ...words] = guide.match(command);
  const [source, reference, checker] = words.slice(0, 3).map((file) => file && pathOf(`examples/stress/${file}`));
  const { counterexample, sizes } = await stress(undefined, source, {
    reference,
    checker,
    config,
    input: words[3],
    trials: 1000,
    shrinkMs: 100_000,
  });
  expect(counterexample).toMatchObject({ verdict: 'WA', input: expect.stringMatching(least), minimal: true });
  // No time went on a large input first.
  expect(sizes.most).toBeLessThan(20);
});
