import { beforeAll, expect, test } from 'vitest';
import { needs } from '../../helpers/needs.js';
import { C_SUM, C_WRONG, c, cpp, file, hinted, java, js, judgeCase, openSession, py, unhinted } from './cases.js';

beforeAll(openSession);

const REDIRECT = 'freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);';
const FILES = { io: { inputFile: 'sum.in', outputFile: 'sum.out' } };
const PY_WRONG = 'print(int(input().split()[0]))';

hinted('unexpected-file', [
  ['freopen', c(REDIRECT + C_SUM), { says: '"input.txt" and "output.txt"' }],
  ['freopen of the input alone', c(`freopen("in.txt", "r", stdin); ${C_SUM}`), { says: 'Remove the freopen' }],
  ['freopen under a LOCAL that is defined', c(`#ifdef LOCAL\n${REDIRECT}\n#endif\n${C_SUM}`, '#define LOCAL')],
  [
    'freopen in a helper',
    c(`open_files(); ${C_SUM}`, `#define NAME "sum"\nvoid open_files(void) { freopen(NAME ".in", "r", stdin); }`),
  ],
  ['fopen', c('int a, b; FILE *in = fopen("in.txt", "r"); fscanf(in, "%d %d", &a, &b); printf("%d", a + b);')],
  ['ifstream', cpp('std::ifstream in("a.in"); int a = 0; in >> a; printf("%d", a);', '#include <fstream>')],
  ['fopen, checked', c('FILE *in; if ((in = fopen("in.txt", "r")) == NULL) { puts("Error"); return 1; }')],
  ['Python, reading', py('with open("input.txt") as f:\n    print(sum(map(int, f.read().split())))')],
  ['Python, writing', py('a, b = map(int, input().split())\nopen("output.txt", "w").write(str(a + b))')],
  ['Java', java('Scanner in = new Scanner(new File("input.txt")); System.out.println(in.nextInt() + in.nextInt());')],
  ['JavaScript', js("console.log(require('fs').readFileSync('input.txt', 'utf8'))")],
  [
    'Pascal',
    file(
      'a.pas',
      "var a, b: longint;\nbegin\n  assign(input, 'input.txt'); reset(input);\n  read(a, b); writeln(a + b)\nend.",
    ),
  ],
]);

hinted('wrong-file-name', [
  ['another name', c(REDIRECT + C_SUM), { ...FILES, says: 'reads from "sum.in" and writes to "sum.out"' }],
  ['a name in a macro', c(`freopen(TASK ".in", "r", stdin); ${C_SUM}`, '#define TASK "add"'), FILES],
  ['another letter case', py('print(open("SUM.IN").read())'), FILES],
  [
    'only the output',
    py('a, b = map(int, open("sum.in").read().split())\nprint(a + b, file=open("sum.txt", "w"))'),
    { ...FILES, says: '"sum.txt"' },
  ],
]);

hinted('no-output', [['with a log file', py('open("debug.log", "w").write(input())')]]);

hinted('empty-output-file', [['the answer goes to standard output', c(`fopen("sum.out", "w"); ${C_SUM}`), FILES]]);

unhinted([
  [
    'freopen in comments and in a string',
    c(`// ${REDIRECT}\n/* ${REDIRECT} */ char *s = "freopen(x, y, stdin)"; ${C_WRONG}`),
  ],
  ['freopen under #ifndef ONLINE_JUDGE', c(`#ifndef ONLINE_JUDGE\n${REDIRECT}\n#endif\n${C_WRONG}`)],
  ['freopen under #ifdef LOCAL', cpp(`#ifdef LOCAL\n${REDIRECT}\n#endif\n${C_WRONG}`)],
  ['freopen if the file is there', c(`if (fopen("input.txt", "r")) {\n${REDIRECT}\n}\n${C_WRONG}`)],
  [
    'freopen in an unused helper and macro',
    c(C_WRONG, `void open_files(void) { ${REDIRECT} }\n#define FILES ${REDIRECT}`),
  ],
  ['freopen on the line of its test', c(`if (fopen("a.in", "r")) freopen("a.in", "r", stdin); ${C_WRONG}`)],
  ['the right files', c(`freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout); ${C_WRONG}`), FILES],
  ['standard streams, which a problem with files takes too', py(PY_WRONG), FILES],
  ['standard input as a file', py('print(len(open(0).read() + open("/dev/stdin").read()) * 9)')],
  [
    'a file if it exists',
    py(`import os, sys\nif os.path.exists("in.txt"):\n    sys.stdin = open("in.txt")\n${PY_WRONG}`),
  ],
  ['a log file', py(`open("log.txt", "w").write("start")\n${PY_WRONG}`)],
  [
    'Pascal under {$ifndef}',
    file(
      'a.pas',
      "begin\n{$IFNDEF ONLINE_JUDGE}\nassign(input, 'input.txt'); reset(input);\n{$ENDIF}\nwriteln(7)\nend.",
    ),
  ],
]);

test('standard streams are accepted where the problem has files, so they need no hint', async (context) => {
  needs(context, 'gcc');
  expect(await judgeCase(c(C_SUM), FILES)).toMatchObject({ verdict: 'AC', hints: [] });
});
