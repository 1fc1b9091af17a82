import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stress } from '../../src/index.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { generated } from '../helpers/problems.js';

/** A C program that runs `body` on each query, with its `op` and the index `at` of its key among the `size` present. */
const program = (body) => `#include <stdio.h>
int keys[200], size, removed;
int main() {
  int q, x;
  char op;
  for (scanf("%d", &q); q-- && scanf(" %c %d", &op, &x) == 2;) {
    int at = 0;
    while (at < size && keys[at] != x) at++;
    ${body}
    if (op == '+') keys[size++] = x;
    else keys[at] = keys[--size], removed++;
  }
}`;

const setProblem = () =>
  folderWith({
    'problem.yaml': `format: 1
input: 'q:1..100; q times: "+" x:1..1e9 | "-" x:1..1e9'
reference: reference.ts
validator: validator.c`,
    'reference.ts': 'export default ({ kind }) => kind.join("\\n");',
    'validator.c': program("if ((op == '+') != (at == size)) return 1;"),
  });

test('under a validator program that keeps a set, tests have their full size and both kinds', async (context) => {
  needs(context, 'gcc');
  const { tests } = await generated(setProblem());
  const lines = readFileSync(tests.findLast(({ name }) => name.endsWith('-random')).input, 'utf8').split('\n');
  expect(lines[0]).toBe('100');
  expect(lines.filter((line) => line.startsWith('-')).length).toBeGreaterThan(30);
});

test('a search under that validator finds a bug that needs ten removals', async (context) => {
  needs(context, 'gcc');
  const wrong = fileWith('wrong.c', program(`printf("%c\\n", removed == 10 ? '?' : op);`));
  const { counterexample } = await stress(setProblem(), wrong, { trials: 300, shrinkMs: 1 });
  expect(counterexample.input.match(/^- /gm).length).toBeGreaterThanOrEqual(10);
});
