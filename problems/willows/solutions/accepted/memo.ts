// Recurses over the willows in order of growth, remembering the most that each number of cuts can remove.
import { readFileSync } from 'node:fs';

const numbers: number[] = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const [n, t] = numbers;
const willows = Array.from({ length: n }, (_, i) => ({ height: numbers[2 * i + 2], growth: numbers[2 * i + 3] }));
willows.sort((left, right) => left.growth - right.growth);

const known: number[][] = Array.from({ length: n + 1 }, () => []);
const removed = (count: number, cuts: number): number => {
  if (cuts === 0 || count === 0) {
    return 0;
  }
  const { height, growth } = willows[count - 1];
  known[count][cuts] ??= Math.max(removed(count - 1, cuts), removed(count - 1, cuts - 1) + height + cuts * growth);
  return known[count][cuts];
};

let day = 1;
while (willows.reduce((total, { height, growth }) => total + height + day * growth, 0) - removed(n, day) >= t) {
  day++;
}
console.log(String(day));
