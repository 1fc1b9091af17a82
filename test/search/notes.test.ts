import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stress } from '../../src/index.js';
import { folderWith } from '../helpers/files.js';
import { file, NOTATION } from './programs.js';

const run = (options) => stress(undefined, file('right.c'), { reference: file('sum.ts'), input: NOTATION, ...options });
const refusing = (condition) => {
  const source = `#include <stdio.h>
int main(void) { int n; if (scanf("%d", &n) == 1 && ${condition}) { puts("n is wrong"); return 1; } }`;
  return join(folderWith({ 'validator.c': source }), 'validator.c');
};

test('says when a search never left the smallest inputs', async () => {
  expect((await run({ trials: 5 })).notes).toEqual([expect.stringContaining('ended among the smallest inputs')]);
});

test('quotes a validator that refuses most inputs, or all of them', async () => {
  const { notes } = await run({ validator: refusing('n != 5'), trials: 2 });
  expect(notes[0]).toMatch(/refused most inputs.*n is wrong/);
  await expect(run({ validator: refusing('n > 0') })).rejects.toThrow('The validator said: n is wrong.');
});
