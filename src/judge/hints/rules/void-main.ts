import type { HintRule } from '../rule.js';

const VOID_MAIN = /\bvoid\s+main\s*\(/;

export const voidMain: HintRule = {
  id: 'void-main',
  verdicts: ['CE', 'RTE'],
  inProgram: ({ compileOutput }, verdict) =>
    verdict === 'CE' && /main\W{1,8} must return \W{1,8}int/.test(compileOutput),
  // C compiles it, and the exit code is then whatever was left in a register.
  inRun: ({ ending }, { syntax, code }) => syntax === 'c' && ending?.signal === undefined && VOID_MAIN.test(code),
  message: () =>
    'The judge needs `main` to return 0, and `void main` returns nothing. Write `int main()`, and end it with `return 0;`.',
};
