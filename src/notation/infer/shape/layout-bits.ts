// What the rest of an input costs to describe with no shape. The search takes it as the distance to the end.
import type { Lines } from '../lines.js';
import { bitsOfLength } from './costs.js';

const signatureOf = (lines: Lines, line: number): number =>
  2 * lines.width(line) + Number(lines.isNumeric(lines.firstToken(line)));

/** For each line, the bits that give the widths of the lines from there on, as runs of lines that are alike. */
const measure = (lines: Lines): Float32Array => {
  const bits = new Float32Array(lines.count + 1);
  let runEnd = lines.count;
  let afterRun = 0;
  let total = 0;
  for (let line = lines.count - 1; line >= 0; line--) {
    if (signatureOf(lines, line) !== signatureOf(lines, line + 1)) {
      runEnd = line + 1;
      afterRun = total;
    }
    total = afterRun + bitsOfLength(lines.width(line)) + Math.log2(runEnd - line);
    bits[line] = total;
  }
  return bits;
};

const measured = new WeakMap<Lines, Float32Array>();

export const bitsFrom = (lines: Lines, line: number): number => {
  const bits = measured.get(lines) ?? measure(lines);
  measured.set(lines, bits);
  return bits[line] ?? 0;
};
