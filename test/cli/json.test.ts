import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonLines } from '../../src/cli/json.js';

test('JSON that is printed in parts is the same as JSON.stringify gives', () => {
  const value = fc.oneof(fc.jsonValue({ stringUnit: 'grapheme-ascii' }), fc.constantFrom(undefined, [undefined]));
  fc.assert(
    fc.property(fc.dictionary(fc.string(), value), (fields) => {
      const result = { ...fields, schema: 1 };
      expect([...jsonLines(result)].join('\n')).toBe(JSON.stringify(result, undefined, 2));
    }),
    { seed: 1 },
  );
});
