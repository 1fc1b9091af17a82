import { join } from 'node:path';
import { judge, loadProblem } from 'assize';
import { beforeEach, describe, expect, test } from 'vitest';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';

beforeEach((context) => needs(context, 'gcc'));

const HEADERS = ['signal.h', 'stdio.h', 'stdlib.h', 'string.h', 'unistd.h']
  .map((name) => `#include <${name}>\n`)
  .join('');
const program = (body) => fileWith('main.c', `${HEADERS}int main(int argc, char **argv) { int n, m; ${body}; }\n`);

/** Says a number and wants its double. */
const doubling = (
  accept,
  reject,
  more = '',
) => `fscanf(fopen(argv[1], "r"), "%d", &n); ${more}; printf("%d\\n", n); fflush(stdout);
  if (scanf("%d", &m) != 1 || m != 2 * n) { fputs("Not the double.", stderr); return ${reject}; }
  puts("ok"); return ${accept}`;

const RIGHT = 'scanf("%d", &n); printf("%d\\n", 2 * n)';

const problemWith = async (changes) => {
  const problem = await loadProblem(folderWith({ '1.in': '21\n', '1.ans': '' }), { timeLimitMs: 300 });
  return { ...problem, ...changes };
};

const interactive = (protocol, body) => problemWith({ interactor: { kind: 'program', protocol, path: program(body) } });

describe.each([
  ['kattis', 42, 43],
  ['testlib', 0, 1],
])('a %s interactor', (protocol, accept, reject) => {
  test.for([
    ['is right, and leaves before the last word', RIGHT, 'AC'],
    ['is rejected, then crashes', 'puts("0"); fflush(stdout); while (getchar() != EOF); abort()', 'WA'],
    ['is rejected, then spins', 'puts("0"); fflush(stdout); for (;;)', 'WA'],
    ['is accepted, then crashes', `${RIGHT}; fflush(stdout); while (getchar() != EOF); abort()`, 'RTE'],
    ['exits at once', 'return 0', 'WA'],
    ['exits at once with code 3', 'return 3', 'RTE'],
    ['writes and never reads', 'for (;;) puts("7")', 'WA'],
    ['never flushes', `${RIGHT}; scanf("%d", &m)`, 'TLE'],
  ])('and a program that %s', async ([, body, verdict]) => {
    const result = await judge(await interactive(protocol, doubling(accept, reject)), program(body), { jobs: 1 });
    expect(result.verdict).toBe(verdict);
  });

  test.for([
    ['return 0', 'WA'],
    ['return 3', 'RTE'],
  ])('that goes on writing to a broken pipe after `%s` gives %s', async ([body, verdict]) => {
    expect((await judge(await interactive(protocol, 'for (;;) puts("hello?")'), program(body))).verdict).toBe(verdict);
  });

  test('that crashes is a JE', async () => {
    expect((await judge(await interactive(protocol, 'abort()'), program(RIGHT))).verdict).toBe('JE');
  });
});

test('what came first decides, every time', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 100 }, (_, index) => [
      [`${index}.in`, '1\n'],
      [`${index}.ans`, ''],
    ]).flat(),
  );
  const interactor = { kind: 'program', protocol: 'kattis', path: program(doubling(42, 43)) };
  const problem = { ...(await loadProblem(folderWith(files))), interactor };
  for (const [body, verdict] of [
    ['puts("0"); fflush(stdout); while (getchar() != EOF); abort()', 'WA'],
    ['abort()', 'RTE'],
  ]) {
    const { tests } = await judge(problem, program(body), { all: true, jobs: 4 });
    expect(new Set(tests.map((one) => one.verdict))).toEqual(new Set([verdict]));
  }
});

test("an interactor may close its output, and its thinking is not the program's wait", async () => {
  const thinks =
    'while (clock() < 1700000); puts("1 2"); fclose(stdout); return scanf("%d", &m) == 1 && m == 3 ? 42 : 43';
  const problem = await interactive('kattis', `long clock(void); ${thinks}`);
  expect((await judge(problem, program('for (m = 0; scanf("%d", &n) == 1; ) m += n; printf("%d", m)'))).verdict).toBe(
    'AC',
  );
});

test('a transcript is kept on request', async () => {
  const problem = await interactive('kattis', doubling(42, 43));
  const { verdict, tests } = await judge(problem, program(`${RIGHT}; fflush(stdout); getchar(); getchar()`), {
    transcript: true,
  });
  expect([verdict, tests[0].transcript]).toEqual(['AC', '< 21\n> 42\n< ok']);
  expect((await judge(problem, program(RIGHT))).tests[0]).not.toHaveProperty('transcript');
});

test("a testlib interactor's file goes to the checker, and the program cannot read the test", async () => {
  const relay = 'scanf("%d", &m); fprintf(fopen(argv[2], "w"), "%d", m)';
  const folder = folderWith({ '1.in': '21\n', '1.ans': '5\n' });
  const problem = { ...(await loadProblem(folder)), interactor: { kind: 'program', path: program(relay) } };
  const peeks = `printf("%d", fopen(${JSON.stringify(join(folder, '1.in'))}, "r") ? 6 : 5)`;
  expect((await judge(problem, program(peeks))).verdict).toBe('AC');
  expect((await judge(problem, program('puts("6")'))).verdict).toBe('WA');
});

describe.each(['checker', 'interactor'])('several passes, with a Kattis %s', (role) => {
  // Each pass must halve the number, until it is odd.
  const halving = `fscanf(fopen(argv[1], "r"), "%d", &n); ${role === 'interactor' ? 'printf("%d\\n", n); fflush(stdout);' : ''}
    if (scanf("%d", &m) != 1 || m != n / 2) return 43;
    char path[999]; if (m % 2 == 0) fprintf(fopen(strcat(strcpy(path, argv[3]), "nextpass.in"), "w"), "%d\\n", m); return 42`;

  test.for([
    ['right in each', 'printf("%d\\n", n / 2)', 3, 'AC'],
    ['right in the first only', 'puts("12")', 3, 'WA'],
    ['keeping a file between them', 'printf("%d\\n", fopen("x", "r") ? 0 : n / 2); fopen("x", "w")', 3, 'AC'],
    ['needing more than the limit', 'printf("%d\\n", n / 2)', 2, 'JE'],
  ])('%s', async ([, body, maxPasses, verdict]) => {
    const problem = await loadProblem(folderWith({ '1.in': '24\n', '1.ans': '' }));
    const changes = {
      [role]: { kind: 'program', protocol: 'kattis', path: program(halving) },
      maxPasses,
      answersAreHints: true,
    };
    expect((await judge({ ...problem, ...changes }, program(`scanf("%d", &n); ${body}`))).verdict).toBe(verdict);
  });
});
