import type { Checker } from 'assize';
import type { Olympiad } from '../problems/olympiad/input.js';

const check: Checker<Olympiad> = ({ output, answer }) => {
  // The whole answer is read first, so that a broken one is never blamed on the contestant.
  const places = ['the best place', 'the worst place'].map((name) => ({ name, expected: answer.integer(name) }));
  for (const { name, expected } of places) {
    const actual = output.integer(name);
    if (actual !== expected) {
      output.reject(`Expected ${expected} as ${name}, got ${actual}.`);
    }
  }
};

export default check;
