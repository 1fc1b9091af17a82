import type { Generator } from 'assize';
import type { Input } from './input.js';

// A family gives one test for each size. Take all randomness from `random`, so that a seed always gives the same tests.
export default [
  {
    // The best run is one day, and its total is below zero.
    name: 'only-losses',
    sizes: [5, 100_000],
    build: (random, n) => ({ n, a: random.ints(n, -1e9, -1) }),
  },
  {
    // The best run must go on through small losses.
    name: 'shallow-dips',
    sizes: [10, 100_000],
    build: (random, n) => ({
      n,
      a: Array.from({ length: n }, () => (random.chance(0.3) ? random.int(-100, -1) : random.int(1, 1e9))),
    }),
  },
] satisfies Generator<Input>;
