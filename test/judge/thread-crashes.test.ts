// An uncaught error in a thread leaves the exit code at 0 in these languages.
import { judge, loadProblem } from 'assize';
import { describe, expect, test } from 'vitest';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { doubling, generated } from '../helpers/problems.js';

// Each test's input says what the program's thread does. The answer is always "done".
const VERDICTS = {
  crash: 'RTE',
  'crash-after-much-logging': 'RTE',
  'crash-of-a-helper': 'AC',
  exhaust: 'MLE',
  'log-a-caught-error': 'WA',
  recurse: 'RTE',
};

const PYTHON = `import sys, threading, traceback
mode = input()
def down(): down()
def solve():
    if mode == 'exhaust': [0] * 10**15
    if mode == 'log-a-caught-error':
        try: 1 // 0
        except Exception: return traceback.print_exc()
    if 'logging' in mode: print('log' * 9000, end='', file=sys.stderr)
    if mode == 'recurse': down()
    [][1]
threading.stack_size(1 << 26)
thread = threading.Thread(target=solve)
thread.start()
thread.join()
if 'helper' in mode: print('done')
`;

const JAVA = `public class Main {
  static int down() { return down() + 1; }
  static void solve(String mode) {
    if (mode.equals("exhaust")) System.out.println(new long[1 << 30].length);
    if (mode.equals("log-a-caught-error")) { new Exception().printStackTrace(); return; }
    if (mode.contains("logging")) System.err.print("log".repeat(9000));
    if (mode.contains("logging") || mode.equals("recurse")) down();
    throw new IllegalStateException();
  }
  public static void main(String[] args) throws Exception {
    String mode = new java.util.Scanner(System.in).next();
    Thread thread = new Thread(null, () -> solve(mode), "", 1 << 20);
    thread.start();
    thread.join();
    if (mode.contains("helper")) System.out.println("done");
  }
}`;

test.for([
  ['python3', 'main.py', PYTHON],
  ['pypy3', 'main.pypy', PYTHON],
  ['javac', 'Main.java', JAVA],
])("a thread's crash is blamed for a wrong output, and only for that: %s", async ([tool, name, text], context) => {
  needs(context, tool);
  const files = Object.keys(VERDICTS).flatMap((mode) => [
    [`${mode}.in`, `${mode}\n`],
    [`${mode}.ans`, 'done\n'],
  ]);
  const problem = await loadProblem(folderWith(Object.fromEntries(files)), { timeLimitMs: 10_000 });
  const { tests } = await judge(problem, fileWith(name, text), { all: true });
  expect(Object.fromEntries(tests.map(({ name, verdict }) => [name, verdict]))).toEqual(VERDICTS);
});

const onThread = (body) => `import threading\ndef solve(): ${body}\nthreading.Thread(target=solve).start()\n`;

describe('in an interaction', () => {
  const REJECTS_ANY_REPLY = '#include <stdio.h>\nint main(void) { getchar(); return 43; }\n';

  test.for([
    ['before the interactor rejects', '[][1]', 'RTE'],
    ['after it', 'print(0, flush=True); input()', 'WA'],
  ])('a crash %s', async ([, body, verdict], context) => {
    needs(context, 'python3');
    const interactor = { kind: 'program', protocol: 'kattis', path: fileWith('main.c', REJECTS_ANY_REPLY) };
    const problem = { ...(await loadProblem(folderWith({ '1.in': '\n', '1.ans': '' }))), interactor };
    expect((await judge(problem, fileWith('main.py', onThread(body)))).verdict).toBe(verdict);
  });
});

test('a reference whose thread crashes gives no answer', async (context) => {
  needs(context, 'python3');
  const files = { 'problem.yaml': 'format: 1\ninput: n:1..3\nreference: main.py\n', 'main.py': onThread('[][1]') };
  await expect(generated(doubling('', files))).rejects.toThrow(/uncaught error in a thread[\s\S]*IndexError/);
});
