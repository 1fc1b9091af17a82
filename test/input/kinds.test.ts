import { expect, test } from 'vitest';
import { derivedFamilies } from '../../src/input/derive.js';
import { parseNotation } from '../../src/input/parse.js';
import { Random } from '../../src/input/random.js';
import { readInput } from '../../src/input/read.js';
import { writeInput } from '../../src/input/write.js';
import { NOTATIONS } from './notations.js';

test.each(NOTATIONS)('every family of %s gives valid input, tiny at tiny sizes', (text) => {
  const notation = parseNotation(text);
  const families = derivedFamilies(notation);
  expect(families.flatMap(({ sizes }) => sizes).length).toBeLessThanOrEqual(52);
  for (const { name, sizes, build } of families) {
    for (const size of [1, 2, 3, 5, ...sizes]) {
      const values = build(new Random(`${name}/${size}`), size);
      expect(values, `${name} at ${size}`).toBeDefined();
      const bytes = writeInput(notation, values);
      expect(readInput(notation, bytes)).toEqual(values);
      expect(size > 2 || name === 'many-cases' || bytes.length < 200, `${name}: ${bytes}`).toBe(true);
    }
  }
});
