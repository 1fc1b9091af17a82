import type { HintRule } from '../rule.js';

export const python2: HintRule = {
  id: 'python-2',
  verdicts: ['CE', 'RTE'],
  inProgram: ({ compileOutput }) => /Missing parentheses in call to '(?:print|exec)'/.test(compileOutput),
  inRun: ({ stderr }) => /^NameError: name '(?:raw_input|xrange|unicode|long)' is not defined/m.test(stderr),
  message: () =>
    'This looks like Python 2, and it was judged as Python 3. Write `print(x)` with brackets, `input()` for `raw_input()`, `range` for `xrange`, and `//` to divide whole numbers.',
};
