import { stress } from 'assize';
import { expect, test } from 'vitest';
import { needs } from '../helpers/needs.js';

// In each of these, every input with a smaller N gets the right answer.
test.for([
  ['willows', 'no-sort.cpp', 3],
  ['potions', 'first-run-per-sum.cpp', 3],
  ['olympiad', 'better-of-two-pairings.cpp', 3],
])('%s: %s fails with N = %i and one-digit values', async ([problem, file, n], context) => {
  needs(context, 'g++');
  const source = `problems/${problem}/solutions/wrong-answer/${file}`;
  const { counterexample } = await stress(problem, source, { trials: 500, shrinkMs: 100_000 });
  expect(counterexample).toMatchObject({ verdict: 'WA', minimal: true });
  expect(counterexample.input).toMatch(new RegExp(`^${n}(\\s-?\\d)+\\n$`));
});
