import { generate } from '../../src/index.js';
import { fileWith, folderWith } from './files.js';

export const YAML = 'format: 1\ninput: n:1..3\nreference: reference.ts\n';

/** The problem of doubling a number, with more lines of problem.yaml and more files. */
export const doubling = (yaml = '', files = {}) =>
  folderWith({ 'problem.yaml': YAML + yaml, 'reference.ts': 'export default ({ n }) => 2 * n;', ...files });

/** A C program that prints an expression of the number n that it reads. */
export const printing = (expression) =>
  fileWith('a.c', `#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", ${expression}); }`);

export const generated = (problem, options = {}) => generate(problem, folderWith(), options);
