// Sorts by growth, then finds the most that each number of days can remove with one knapsack.
const [n, t, ...rest] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const willows = Array.from({ length: n }, (_, index) => rest.slice(2 * index, 2 * index + 2));
willows.sort((left, right) => left[1] - right[1]);

let removed = [0];
for (const [height, growth] of willows) {
  removed = [0, ...removed.map((before, day) => Math.max(removed[day + 1] ?? 0, before + height + (day + 1) * growth))];
}
const uncut = (day) => willows.reduce((total, [height, growth]) => total + height + day * growth, 0);
console.log(String(removed.findIndex((cut, day) => day > 0 && uncut(day) - cut < t)));
