import type { Checker } from 'assize';

const checker: Checker<{ n: number; x: number; a: number[] }> = ({ input: { n, x, a }, output, answer }) => {
  const i = output.integer('a position or -1');
  if (i === -1) {
    if (answer.integer('a position or -1') !== -1) {
      output.reject('There is such a pair.');
    }
    return;
  }
  const j = output.integer('a second position');
  if (i === j || Math.min(i, j) < 1 || Math.max(i, j) > n) {
    output.reject(`${i} and ${j} are not two different positions.`);
  }
  if (a[i - 1]! + a[j - 1]! !== x) {
    output.reject(`The values at ${i} and ${j} do not add up to ${x}.`);
  }
};

export default checker;
