import { describe, expect, test } from 'vitest';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { builtInLanguage, judgePath, judgeText, outcomeOf } from './judging.js';

const C = builtInLanguage('c').selfTest;
const MAIN = 'public static void main(String[] args) { System.out.println(5); }';

describe('Java', () => {
  test.for([
    [
      'a package and any names',
      `package a.b;\n// public class No\n@SuppressWarnings({"x"}) public final class Zed { ${MAIN} }`,
    ],
    ['main outside the public class', `public class Pair {}\nclass Задача { ${MAIN} }`],
  ])('%s', async ([, text], context) => {
    needs(context, 'javac');
    expect(outcomeOf(await judgeText('my answer-1.java', text))).toBe('AC');
  });

  test('no main is a CE that says so', async (context) => {
    needs(context, 'javac');
    const result = await judgeText('A.java', `public class A { /* ${MAIN} */ }`);
    expect(outcomeOf(result)).toMatch(/^CE: No class has a main method/);
  });
});

describe.for([
  ['c', `// COMMENT\n#define TWO \\\n 2\n${C}`],
  ['python', '# -*- coding: cp1251 -*-\n# COMMENT\nprint(2 + \\\n 3)\n'],
  ['java', `// COMMENT\npublic class A { ${MAIN} }\n`],
])('a source in %s', ([language, template]) => {
  const text = template.replace('COMMENT', 'для');
  test.for([
    ['a BOM and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['Windows-1251', Buffer.from(template.replace('COMMENT', '\xe4\xeb\xff'), 'latin1')],
  ])('saved with %s', async ([, bytes], context) => {
    needs(context, builtInLanguage(language).tool[0]);
    expect(outcomeOf(await judgeText('sum', bytes, { language }))).toBe('AC');
  });
});

test.for(['my sum (1).cpp', 'задача.cpp', '-o.cpp', '@sum.cc', 'SUM.CPP', 'SUM.C'])('the name %s', async (name) => {
  expect(await judgeText(name, builtInLanguage('cpp').selfTest)).toMatchObject({ verdict: 'AC', language: 'cpp' });
});

test('an unknown extension or language is refused with a cure', async () => {
  await expect(judgeText('sum.txt', C)).rejects.toThrow(/Cannot tell the language of .*sum\.txt.*--language/);
  await expect(judgeText('sum.c', C, { language: 'pyton' })).rejects.toThrow('Did you mean python?');
});

test('ONLINE_JUDGE is defined', async () => {
  const text = C.replace('int a, b;', '\n#ifndef ONLINE_JUDGE\nfreopen("in.txt", "r", stdin);\n#endif\nint a, b;');
  for (const name of ['sum.c', 'sum.cpp']) {
    expect(outcomeOf(await judgeText(name, text))).toBe('AC');
  }
});

test('1 MiB is the most that a file or a folder may hold', async () => {
  const full = C.padEnd(2 ** 20);
  expect(outcomeOf(await judgeText('sum.c', full))).toBe('AC');
  const refusal = { fault: 'usage', message: expect.stringMatching(/too large.*1 MiB/) };
  await expect(judgeText('sum.c', `${full} `)).rejects.toMatchObject(refusal);
  await expect(judgePath(folderWith({ 'main.c': full, 'more.h': ' ' }))).rejects.toMatchObject(refusal);
});

describe('a folder', () => {
  test.for(
    Object.entries({
      c: {
        'my sum.c': '#include <stdio.h>\n#include "lib/five.h"\nint main(void) { printf("%d", five()); }',
        'lib/five.h': 'int five(void);',
        '-five.C': 'int five(void) { return 5; }',
        'notes.txt': 'not a source',
      },
      python: { 'main.py': 'from lib.five import FIVE\nprint(FIVE)', 'lib/five.py': 'FIVE = 5' },
      java: {
        'app/Start.java':
          'package app; public class Start { public static void main(String[] a) { System.out.println(lib.Five.N); } }',
        'five.java': 'package lib; public class Five { public static int N = 5; }',
      },
      javascript: { 'index.js': "console.log(require('./five'));", 'five.js': 'module.exports = 5;' },
      typescript: {
        'main.ts': "import { n } from './five.js';\nconsole.log(n);",
        'five.ts': 'export const n: number = 5;',
      },
      rust: { 'main.rs': 'mod five;\nfn main() { println!("{}", five::N); }', 'five.rs': 'pub const N: u8 = 5;' },
      go: {
        'sum.go': 'package main\nimport "fmt"\nfunc main() { fmt.Println(n) }',
        'five.go': 'package main\nconst n = 5',
      },
      pascal: {
        'sum.pas': 'uses five;\nbegin writeln(n) end.',
        'five.pas': 'unit five;\ninterface const n = 5; implementation end.',
      },
    }),
  )('of %s files is one program', async ([language, files], context) => {
    needs(context, builtInLanguage(language).tool[0]);
    const result = await judgePath(folderWith(files));
    expect([result.language, outcomeOf(result)]).toEqual([language, 'AC']);
  });

  test('that is not one program is refused', async () => {
    await expect(judgePath(folderWith({ 'a.c': C, 'b.py': '' }))).rejects.toThrow('mixes C and Python 3');
    await expect(judgePath(folderWith({ 'a.c': C, 'b.c': C }))).rejects.toThrow('in a.c or b.c. Name that file main.');
  });
});
