import { join } from 'node:path';
import { folderWith } from '../helpers/files.js';

export const NOTATION = 'n:1..2000; a[n]:0..2';

/** Sums the numbers, after `before` has had its way with `n` and `sum`. */
const summing = (before = '') => `#include <stdio.h>
#include <stdlib.h>
int main(void) {
  int n; long long sum = 0, x;
  if (scanf("%d", &n) != 1) return 9;
  for (int i = 0; i < n && scanf("%lld", &x) == 1; i++) sum += x;
  ${before}
  printf("%lld\\n", sum);
}`;

const generating = (count) => `#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  srand(atoi(argv[1]));
  int n = ${count};
  printf("%d\\n", n);
  for (int i = 0; i < n; i++) printf("%d ", rand() % 3);
  puts("");
}`;

const folder = folderWith({
  'right.c': summing(),
  "it's wrong.c": summing('if (n >= 3) sum++;'),
  'overflows.c': summing('sum %= 3000;'),
  'hangs.c': summing('for (volatile int i = 0; n > 1500; i = 0);'),
  'crashes.c': summing('if (n > 1500) abort();'),
  'exits.c': summing('if (n == 2) return 4;'),
  'deep.c': summing('if (n > 500) { fputs("RecursionError", stderr); return 1; }'),
  'broken.c': 'int main( {',
  'generator.c': generating('1 + rand() % 30'),
  'long-generator.c': generating('3000'),
  'sum.ts': 'export default ({ a }) => a.reduce((sum, x) => sum + x, 0);',
  'slow.ts': 'export default ({ n, a }) => { while (n > 20); return a.reduce((sum, x) => sum + x, 0); };',
  'checker.ts': "export default () => { throw new Error('oops'); };",
});

export const file = (name) => join(folder, name);
