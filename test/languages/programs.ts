// Programs as contestants write them. Each reads "2 3" and prints 5.
// Per language: `usual` and `garbage` run under 64 MB, `deep` and `array` under 256 MB.

const c = (body, top = '') =>
  `#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n${top}\nint main(void) { int a, b; if (scanf("%d %d", &a, &b) != 2) return 1; ${body} }\n`;
const cpp = (body, top = '') =>
  `#include <iostream>\n#include <vector>\nusing namespace std;\n${top}\nint main() { int a, b; cin >> a >> b; ${body} }\n`;
const java = (body, members = '') =>
  `import java.io.*; import java.util.*; import java.nio.file.*;\npublic class Main { ${members}\npublic static void main(String[] args) throws Exception { ${body} } }\n`;
const go = (body, top = '') =>
  `package main\nimport ("bufio"; "fmt"; "os")\n${top}\nfunc main() { var a, b int; fmt.Fscan(bufio.NewReader(os.Stdin), &a, &b); ${body} }\n`;
const rust = (body, top = '') =>
  `use std::io::*;\n${top}\nfn main() { let v: Vec<usize> = read_to_string(stdin()).unwrap().split_whitespace().map(|w| w.parse().unwrap()).collect(); let (a, b) = (v[0], v[1]); ${body} }\n`;

const SCAN = 'Scanner in = new Scanner(System.in); int a = in.nextInt(), b = in.nextInt();';
const READ_PY = 'a, b = map(int, input().split())\n';
const READ_JS = "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);\n";
const DEEP_C = 'int down(int n) { volatile int here = n; return n ? (down(n - 1) + here) % 7 : 0; }';
const DEEP_PY = 'def down(n):\n    return down(n - 1) + 1 if n else 0\n';

const python = {
  'usual: input()': `${READ_PY}print(a + b)\nexit()`,
  'usual: descriptors':
    'import io, os\nline = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline()\nos.write(1, b"%d" % sum(map(int, line.split())))',
  'usual: modules': `import array, bisect, collections, copy, dataclasses, datetime, decimal, fractions, functools, hashlib, heapq, itertools, json, math, operator, queue, random, re, statistics, string, time, typing\nprint(sum(map(int, open('/dev/stdin').read().split())), file=open('/dev/stdout', 'w'), flush=True)`,
  garbage: `${READ_PY}keep = [None] * 200\nfor i in range(30000):\n    keep[i % 200] = [i] * 2000\nprint(a + b)`,
  deep: `import sys\nsys.setrecursionlimit(10**7)\n${DEEP_PY}${READ_PY}print(down(10**6) - 10**6 + a + b)`,
  'deep: on a thread': `import sys, threading\nsys.setrecursionlimit(1 << 30)\nthreading.stack_size(1 << 27)\n${DEEP_PY}${READ_PY}threading.Thread(target=lambda: print(down(10**5) - 10**5 + a + b)).start()`,
  array: `${READ_PY}cells = [a] * (25 << 20)\nprint(cells[-1] + b)`,
};

export const PROGRAMS = {
  c: {
    usual: c('printf("%.0f\\n", sqrt(a * a) + b);'),
    'usual: wide characters': c(
      'wchar_t letter; setlocale(LC_ALL, "C.UTF-8"); wprintf(L"%d\\n", mbtowc(&letter, "é", 2) + b);',
      '#include <locale.h>\n#include <wchar.h>',
    ),
    deep: c('printf("%d\\n", a + b + (down(1000000) > 7));', DEEP_C),
    array: c('memset(cells, a, sizeof cells); printf("%d\\n", cells[b << 20] + b);', 'char cells[200 << 20];'),
  },
  cpp: {
    usual: cpp('thread([&] { cout << a + b << endl; }).join();', '#include <thread>'),
    'usual: the locale of the environment': cpp('locale::global(locale("")); wcout << a + b;'),
    deep: cpp('cout << a + b + (down(1000000) > 7);', DEEP_C),
    array: cpp('vector<int> cells(50 << 20, a); cout << cells[b << 20] + b;'),
  },
  python,
  // PyPy itself takes 48 MB, and a call takes about 1 KB.
  pypy: {
    usual: python['usual: input()'],
    'deep: on a thread': python['deep: on a thread'],
    garbage: python.garbage,
    array: python.array,
  },
  java: {
    'usual: NIO': java(
      'var bytes = java.nio.ByteBuffer.allocate(99); new FileInputStream(FileDescriptor.in).getChannel().read(bytes); Files.writeString(Path.of("copy"), new String(bytes.array()).trim()); Scanner in = new Scanner(Path.of("copy")); System.out.println(in.nextBigInteger().add(in.nextBigInteger()));',
    ),
    'usual: a thread with a big stack': java(
      `new Thread(null, () -> { ${SCAN} System.out.println(a + b); }, "", 1 << 28).start();`,
    ),
    garbage: java(
      `${SCAN} int[][] keep = new int[2000][]; for (int i = 0; i < 100000; i++) keep[i % 2000] = new int[500]; System.out.println(a + b);`,
    ),
    deep: java(
      `${SCAN} System.out.println(down(1000000) - 1000000 + a + b);`,
      'static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }',
    ),
    array: java(`${SCAN} int[] cells = new int[50 << 20]; Arrays.fill(cells, a); System.out.println(cells[b] + b);`),
  },
  javascript: {
    'usual: /dev/stdin': `${READ_JS.replace('(0,', "('/dev/stdin',")}console.log(a + b);`,
    'usual: readline':
      "require('readline').createInterface({ input: process.stdin }).on('line', (line) => { console.log(eval(line.replace(' ', '+'))); process.exit(); });",
    'usual: a module with await':
      "import { createInterface } from 'node:readline';\nfor await (const line of createInterface({ input: process.stdin })) process.stdout.write(String(eval(line.replace(' ', '+'))));",
    garbage: `${READ_JS}const keep = []; for (let i = 0; i < 5e4; i++) keep[i % 500] = new Array(500).fill(i);\nconsole.log(a + b);`,
    deep: `${READ_JS}const down = (n) => (n ? down(n - 1) + 1 : 0);\nconsole.log(down(1e6) - 1e6 + a + b);`,
    array: `${READ_JS}console.log(new Int32Array(50 << 20).fill(a)[b] + b);`,
  },
  typescript: {
    usual:
      "import * as fs from 'fs';\nenum Side { Left, Right }\nconst v: number[] = fs.readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(v[Side.Left] + v[Side.Right]);",
    'usual: await and require': `${READ_JS}const sum: number = await Promise.resolve(a + b);\nconsole.log(sum);`,
    'usual: require.main': `${READ_JS}if (require.main === module) console.log(a + b);`,
  },
  rust: {
    usual: rust(
      'std::thread::Builder::new().stack_size(1 << 28).spawn(move || println!("{}", std::collections::HashMap::from([(a, b)])[&a] + a)).unwrap().join().unwrap();',
    ),
    deep: rust(
      'println!("{}", down(1000000) - 1000000 + a + b);',
      'fn down(n: usize) -> usize { if n == 0 { 0 } else { std::hint::black_box(down(n - 1)) + 1 } }',
    ),
    array: rust('let cells = std::hint::black_box(vec![a; 25 << 20]); println!("{}", cells[b] + b);'),
  },
  go: {
    usual: go(
      'out := bufio.NewWriter(os.Stdout); defer out.Flush(); sum := make(chan int); go func() { sum <- a + b }(); fmt.Fprintln(out, <-sum)',
    ),
    garbage: go(
      'for i := 0; i < 60000; i++ { keep[i%8000] = make([]int, 500); keep[i%8000][0] = i }; fmt.Println(a + b)',
      'var keep [8000][]int',
    ),
    deep: go(
      'fmt.Println(down(1000000) - 1000000 + a + b)',
      'func down(n int) int { if n == 0 { return 0 }; return down(n-1) + 1 }',
    ),
    array: go('cells := make([]int, 25<<20); for i := range cells { cells[i] = a }; fmt.Println(cells[b] + b)'),
  },
  pascal: {
    usual: 'program sum(input, output);\nuses crt;\nvar a, b: integer;\nbegin readln(a, b); writeln(a + b) end.',
    'usual: objfpc':
      '{$mode objfpc}{$H+}\nuses SysUtils, Math, Classes, StrUtils, fgl;\nvar a, b: integer;\nbegin read(a, b); a += b; writeln(IntToStr(Max(a, b))) end.',
    'usual: delphi':
      '{$mode delphi}{$APPTYPE CONSOLE}\nuses Generics.Collections;\nfunction add(a, b: integer): integer; begin result := a + b end;\nvar a, b: integer;\nbegin read(a, b); writeln(add(a, b)) end.',
    deep: 'function down(n: longint): longint; begin if n = 0 then down := 0 else down := down(n - 1) + 1 end;\nvar a, b: longint;\nbegin read(a, b); writeln(down(1000000) - 1000000 + a + b) end.',
    array:
      'var cells: array[1..200 shl 20] of byte; a, b: longint;\nbegin read(a, b); fillchar(cells, sizeof(cells), a); writeln(cells[b] + b) end.',
  },
};
