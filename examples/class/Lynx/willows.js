// Sorts with the default comparison, which orders the numbers as text.
const [n, t, ...rest] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const willows = Array.from({ length: n }, (_, index) => [rest[2 * index + 1], rest[2 * index]]);
willows.sort();

let removed = [0];
for (const [growth, height] of willows) {
  removed = [0, ...removed.map((before, day) => Math.max(removed[day + 1] ?? 0, before + height + (day + 1) * growth))];
}
const uncut = (day) => willows.reduce((total, [growth, height]) => total + height + day * growth, 0);
console.log(String(removed.findIndex((cut, day) => day > 0 && uncut(day) - cut < t)));
