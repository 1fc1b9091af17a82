import { expect, test } from 'vitest';
import { stress } from '../../src/index.js';
import { fileWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { doubling } from '../helpers/problems.js';

const inC = (body) => `#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) { long n; ${body}; }`;

/** Wrong on one number in a million, which only the generator makes often. */
const WRONG = inC('scanf("%ld", &n); printf("%ld\\n", 2 * n + (n % 1000003 == 777777))');

const search = (generator, yaml = '') => {
  const problem = doubling('', {
    'problem.yaml': `format: 1\ninput: n:1..1e12\nreference: reference.ts\ngenerator: gen.c\n${yaml}`,
    'gen.c': inC(generator),
  });
  return stress(problem, fileWith('wrong.c', WRONG), { trials: 400, shrinkMs: 0 });
};

test.for([
  ['on a new seed', 'n = atol(argv[1]); printf("%ld\\n", n <= 5 ? n : n % 1000 * 1000003 + 777777)', ''],
  ['on its own arguments', 'if (argc != 2) return 1; puts(argv[1])', 'generatorArgs: [1777780]'],
  [
    'on its own arguments and a seed',
    'printf("%ld\\n", argc == 3 ? atol(argv[2]) % 1000 * 1000003 + atol(argv[1]) : 1)',
    'generatorArgs: [777777]',
  ],
])("stress takes inputs from the problem's generator program %s", async ([, generator, yaml], context) => {
  needs(context, 'gcc');
  const { counterexample, families } = await search(generator, yaml);
  expect(Number(counterexample.input) % 1000003).toBe(777777);
  expect(families.map(({ name }) => name)).toContain('generator');
});

test("a generator that fails on the problem's own arguments is an error", async (context) => {
  needs(context, 'gcc');
  await expect(search('return 3')).rejects.toThrow(/gen\.c, given "1", exited with code 3/);
});
