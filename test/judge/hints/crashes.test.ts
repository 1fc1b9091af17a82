import { beforeAll } from 'vitest';
import { c, file, hinted, java, js, openSession, py, unhinted } from './cases.js';

beforeAll(openSession);

const SMALL = { memoryMB: 64 };

hinted('stack-overflow', [
  [
    'C',
    c('printf("%d", down(5));', 'int down(int n) { volatile int kept = n; return down(n + 1) % 7 + kept; }'),
    SMALL,
  ],
  ['Python', py('def f(n):\n    return f(n - 1) + 1\nf(5)'), { says: 'setrecursionlimit' }],
  [
    'C#',
    file('a.cs', 'class P { static int F(int n) { return F(n + 1) + 1; } static int Main() { return F(1); } }'),
    SMALL,
  ],
  ['JavaScript', js('const f = (n) => f(n - 1) + 1;\nf(5);')],
]);

hinted('deep-recursion', [
  ['Ruby', file('a.rb', 'def f(n)\n  f(n + 1) + 1\nend\nf(1)'), SMALL],
  ['Java', java('f(5);', 'static int f(int n) { return f(n - 1) + 1; }')],
  [
    'Python with no limit',
    py('import sys\nsys.setrecursionlimit(10**9)\ndef f(n):\n    return f(n - 1) + 1\nf(5)'),
    SMALL,
  ],
  [
    'Go',
    file('a.go', 'package main\n\nfunc f(n int) int {\n\treturn f(n-1) + 1\n}\n\nfunc main() { println(f(5)) }'),
    { ...SMALL, says: '`f` calls itself' },
  ],
]);

hinted('invalid-memory-access', [['a null pointer', c('volatile int *volatile p = NULL; *p = 1;')]]);
hinted('aborted', [['an assertion', c('assert(getchar() == 0);', '#include <assert.h>')]]);
hinted('illegal-instruction', [['a trap', c('raise(SIGILL);', '#include <signal.h>')]]);
hinted('signal', [['its own SIGTERM', c('raise(SIGTERM);', '#include <signal.h>')]]);
hinted('sleeping', [['C', c('sleep(60);', '#include <unistd.h>'), { timeMs: 50 }]]);
hinted('exit-code', [['return 1', c('puts("5"); return 1;')]]);
hinted('endless-output', [['a loop', py('while True: print("again" * 10000)')]]);

hinted('division-by-zero', [
  ['C', c('raise(SIGFPE);', '#include <signal.h>')],
  ['Python', py('print(5 % 0)')],
]);

hinted('index-out-of-range', [['Python', py('print(input().split()[2])')]]);

hinted('command-line-arguments', [['Python', py('import sys\nprint(int(sys.argv[1]) + int(sys.argv[2]))')]]);

hinted('end-of-input', [
  ['Python', py('a = input()\nb = input()')],
  [
    'Java with two Scanners',
    java('new Scanner(System.in).nextInt(); new Scanner(System.in).nextInt();'),
    { says: 'one Scanner' },
  ],
]);

hinted('several-numbers-on-line', [['int(input())', py('a = int(input())\nb = int(input())'), { says: 'split()' }]]);
hinted('values-on-line', [['one value on each line', py('a, b = map(int, input().split())'), { input: '2\n3' }]]);
hinted('text-as-number', [
  ['range of a string', py('a, b = input().split()\nrange(a)')],
  ['joined digits', py('a, b = input().split()\nprint(a + b)')],
]);

const INTERACTIVE = { interactive: true };

hinted('unflushed-reply', [
  [
    'C',
    c('int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); scanf("%d", &a);'),
    { ...INTERACTIVE, says: 'fflush' },
  ],
  ['Python', py('import sys\nread = sys.stdin.readline\nprint(sum(map(int, read().split())))\nread()'), INTERACTIVE],
]);
hinted('reads-all-input', [['Python', py('import sys\nprint(sys.stdin.read(), flush=True)'), INTERACTIVE]]);
hinted('stalled-interaction', [['a read too many', py('input()\ninput()\nprint(5, flush=True)'), INTERACTIVE]]);

unhinted([
  [
    'a full heap beside a shallow recursion',
    c(
      'for (;;) *(volatile char *)malloc(gcd(1000, getchar() + 1001)) = 1;',
      'int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }',
    ),
    SMALL,
  ],
  [
    'a full heap in Python',
    py('def grow(items):\n    items += [0] * 10000\nitems = []\nwhile True:\n    grow(items)'),
    SMALL,
  ],
  ['an exception of its own', py('raise ValueError("no")')],
  ['an endless loop in an interaction', c('printf("5"); for (;;);'), INTERACTIVE],
  ['a wrong reply in an interaction', c('puts("6");'), INTERACTIVE],
]);
