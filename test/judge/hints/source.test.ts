// Causes that the source or the compiler shows.
import { beforeAll } from 'vitest';
import { C_SUM, C_WRONG, c, cpp, file, hinted, js, openSession, py, unhinted } from './cases.js';

beforeAll(openSession);

hinted('void-main', [
  ['C', file('a.c', `#include <stdio.h>\nvoid main() { ${C_SUM} }`)],
  ['C++', file('a.cpp', 'void main() {}')],
]);

hinted('missing-return', [
  ['C++', cpp('show(5);', 'int show(int x) {\n  printf("%d", x);\n}'), { says: 'ends on line 5' }],
  ['C', c('int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b));', 'int add(int a, int b) { int sum = a + b; }')],
]);

hinted('no-value', [
  ['Python prints None', py('def add(a, b):\n    a + b\nprint(add(2, 3))'), { says: '`return`' }],
  ['Python adds to None', py('def f(n):\n    if n: return f(n - 1) + 1\nprint(f(5))')],
  ['JavaScript', js('function add(a, b) { a + b; }\nconsole.log(add(2, 3));')],
]);

hinted('windows-format', [
  ['%I64d', c('long long a = -1, b = -1; scanf("%I64d %I64d", &a, &b); printf("%lld", a + b);'), { says: '%lld' }],
]);

hinted('wrong-format', [
  ['no &', c('int a = 0; scanf("%d", a); printf("%d", a);'), { says: 'Put &' }],
  ['%f for a double', cpp('double a = 0, b = 0; scanf("%f %f", &a, &b); printf("%.0f", a + b);'), { says: 'line 5' }],
]);

hinted('huge-array', [
  [
    'too large to link',
    c(`${C_SUM} x[a][b] = y[a][b]; y[b][a] = 1;`, '#define N 100005\nint x[N][N], y[N][N];'),
    { says: 'GB' },
  ],
  [
    'filled',
    cpp('memset(dp, -1, sizeof dp);', '#include <string.h>\nconst int N = 1e4 + 5;\nlong long dp[N][N];'),
    { says: 'about 763.7 MB' },
  ],
  ['on the stack', c('volatile int a[10000][10000]; a[0][0] = 5; printf("%d", a[0][0]);')],
  ['Python', py('N = 10 ** 5\ndp = [[0] * N for _ in range(N)]')],
]);

hinted('denied-process', [
  ['fork', c(`if (fork() == 0) { ${C_SUM} }`, '#include <unistd.h>')],
  ['system("pause")', c(`${C_SUM} if (system("pause") != 0) return 1;`), { says: 'pause' }],
  ['subprocess', py('import subprocess\nsubprocess.run(["expr", "2", "+", "3"])')],
  ['multiprocessing', py('from multiprocessing import Pool\nprint(sum(Pool(2).map(abs, [2, 3])))')],
  ['JavaScript', js("console.log(String(require('child_process').execSync('echo 5')))")],
]);

hinted('missing-module', [
  ['conio.h', c('', '#include <conio.h>'), { says: '"conio.h" is not installed on the judge. It is only on Windows' }],
  ['stdafx.h', cpp('', '#include "stdafx.h"'), { says: 'Visual Studio' }],
  ['C++ in a .c file', c('', '#include <iostream>'), { says: 'as C++' }],
  ['Python', py('import sys, math\nimport not_numpy as np\nfrom os.path import join'), { says: 'judge: "not_numpy".' }],
  [
    'JavaScript',
    js("const fs = require('fs');\nconst prompt = require('prompt-sync')();"),
    { says: 'judge: "prompt-sync".' },
  ],
  ['TypeScript', file('a.ts', "import ask from 'readline-sync';\nask();"), { says: '"readline-sync"' }],
  [
    'Java',
    file('Main.java', 'import org.apache.commons.Lang;\npublic class Main {}'),
    { says: '"org.apache.commons"' },
  ],
  ['Go', file('a.go', 'package main\nimport "github.com/a/b"\nfunc main() { b.C() }'), { says: '"github.com/a/b"' }],
  ['Rust', file('a.rs', 'use proconio::input;\nfn main() {}'), { says: '"proconio"' }],
  ['Ruby', file('a.rb', "require 'set'\nrequire 'numo/narray'"), { says: 'judge: "numo/narray".' }],
  ['Haskell', file('a.hs', 'import Data.Absent\nmain = print 5'), { says: '"Data.Absent"' }],
  ['C#', file('a.cs', 'using Newtonsoft.Json;\nclass P { static void Main() {} }'), { says: '"Newtonsoft"' }],
  ['Pascal', file('a.pas', 'uses Windows;\nbegin end.'), { says: 'only on Windows' }],
]);

hinted('windows-only', [['scanf_s', cpp('int a; scanf_s("%d", &a);'), { says: 'Use `scanf`' }]]);
hinted('browser-only', [['prompt()', js('alert(prompt());')]]);
hinted('no-base-case', [
  ['C', c('printf("%d", f(getchar()));', 'unsigned f(unsigned n) { return n * f(n - 1); }'), { timeMs: 100 }],
]);

hinted('python-2', [
  ['print', py('print 5')],
  ['raw_input', py('print(raw_input())')],
]);

unhinted([
  ['a syntax error', c('int a')],
  ['%I64d only for Windows', c(C_WRONG, '#if defined(_WIN32)\n#define LL "%I64d"\n#else\n#define LL "%lld"\n#endif')],
  ['formats that do no harm', c('long long a; char s[9]; scanf("%ld %s", &a, &s); printf("%d", sizeof a);')],
  ['a missing return that C allows', c('show(6);', 'int show(int x) { printf("%d", x); }')],
  ['a pause that changes nothing', c(`${C_WRONG} system("pause");`)],
  ['a function called system', c(`${C_WRONG} solve_system(1);`, 'void solve_system(int n) {}')],
  ['a huge array that is hardly used', c(`${C_WRONG} big[a] = b;`, 'int big[100000000];')],
  ['a module that is done without', py('try:\n    import not_numpy\nexcept ImportError:\n    pass\nprint(6)')],
]);
