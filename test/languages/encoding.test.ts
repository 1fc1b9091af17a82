import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { judge } from 'assize';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { fillConstantsInBytes } from '../../src/languages/constants.js';
import { decodeFile } from '../../src/languages/source-file.js';
import { COMMAND_ROUTES } from '../helpers/agreement-routes.js';
import { assize } from '../helpers/cli.js';
import { fileWith, folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { builtInLanguage, judgeText, outcomeOf, sumProblem } from './judging.js';

/** Prints 5 only if its string still holds `code` as one byte. */
const cWith = (character, code) =>
  `#include <stdio.h>\r\nint main(void) { unsigned char s[] = "${character}"; printf("%d", sizeof s == 2 && *s == ${code} ? 5 : 0); }\r\n`;
const pythonWith = (head, character) => `${head}\nprint(ord('${character}') - ${character.codePointAt(0)} + 5)\n`;
const javascriptWith = (character) => `console.log('${character}'.codePointAt(0) - ${character.codePointAt(0)} + 5);\n`;

test.for([
  ['c', 'latin1', cWith('é', 0xe9)],
  ['cpp', 'windows-1251', cWith('я', 0xff)],
  ['c', 'windows-1251', '#include <stdio.h>\nint main(void) { int ответ = 5; printf("%d", ответ); }'],
  ['python', 'latin1', pythonWith('# coding: latin-1', 'é')],
  ['python', 'gbk', pythonWith('#!/usr/bin/env python3\r\n# -*- coding: gbk -*-', '汉')],
  ['python', 'cp866', pythonWith('# vim: set fileencoding=cp866 :', 'ю')],
  ['python', 'windows-1251', pythonWith('# без строки', 'ю')],
  ['python', 'windows-1251', pythonWith('# coding: utf-8 # неправда', 'ю')],
  ['python', 'utf-8', `\ufeff${pythonWith('# coding: cp1251', 'ю')}`],
  ['python', 'utf-16', pythonWith('# coding: cp1251', 'ю')],
  ['python', 'utf-8', "# coding: latin-1\nprint(len('éé') + 1)\n"],
  ['javascript', 'windows-1251', `// проверка\n${javascriptWith('ю')}`],
  ['go', 'windows-1252', 'package main\nimport "fmt"\nfunc main() { fmt.Println(len("José")) }\n'],
])('%s in %s keeps its meaning (%#)', async ([language, encoding, text], context) => {
  needs(context, builtInLanguage(language).tool[0]);
  expect(outcomeOf(await judgeText('sum', iconv.encode(text, encoding), { language }))).toBe('AC');
});

test('sources that differ only in their encoding do not share a compiled program', async () => {
  const text = `// привет\n${cWith('я', 0xff)}`;
  expect((await judgeText('sum.c', iconv.encode(text, 'windows-1251'))).verdict).toBe('AC');
  expect((await judgeText('sum.c', text)).verdict).toBe('WA');
});

test('a source is shown in the encoding that its coding line names', () => {
  const content = iconv.encode('# coding: shift_jis\n# 答え\n', 'shift_jis');
  expect(decodeFile({ name: 'a.py', content }).text).toContain('答え');
});

test("a package's constants leave the other bytes as they are", () => {
  const filled = fillConstantsInBytes(Buffer.from('\xe9 {{a}}', 'latin1'), { a: 'é' });
  expect(filled.toString('latin1')).toBe('\xe9 \xc3\xa9');
});

for (const route of COMMAND_ROUTES) {
  test(`a source keeps its meaning through ${route.title}`, async (context) => {
    needs(context, 'python3');
    const python = pythonWith('# coding: iso-8859-2', 'ł');
    const submissions = route.title.includes('API')
      ? { typed: { 'sum.py': python } }
      : {
          literal: { 'sum.c': iconv.encode(cWith('é', 0xe9), 'latin1') },
          declared: { 'sum.py': iconv.encode(python, 'iso-8859-2') },
        };
    const results = await route.judgeAll(context, { path: sumProblem() }, submissions);
    expect(Object.values(results).map(({ verdict }) => verdict)).toEqual(Object.keys(submissions).map(() => 'AC'));
  });
}

describe('--encoding', () => {
  const greek = iconv.encode(javascriptWith('λ'), 'windows-1253');

  test('converts the sources of a class, and leaves those in UTF-8 alone', async () => {
    const submissions = folderWith({ 'ana/sum.js': greek, 'bo/sum.js': javascriptWith('ж') });
    const out = folderWith();
    await assize(['grade', submissions, '--problem', sumProblem(), '--out', out, '--encoding', 'windows-1253']);
    const results = JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'));
    expect(results.submissions.map(({ verdict, sources }) => [verdict, sources])).toEqual(
      ['λ', 'ж'].map((character) => ['AC', [{ path: 'main.js', text: javascriptWith(character) }]]),
    );
  });

  test('converts a source that would have kept its bytes', async () => {
    const source = fileWith('a.c', iconv.encode('#include <stdio.h>\nint main(void) { puts("ДА"); }', 'cp866'));
    const problem = folderWith({ '1.in': '\n', '1.ans': 'ДА\n' });
    expect((await assize(['judge', problem, source, '--encoding', 'CP866'])).exitCode).toBe(0);
  });

  test('must be known', async () => {
    await expect(judge(sumProblem(), fileWith('a.js', greek), { encoding: 'greek-ish' })).rejects.toThrow(
      'Unknown encoding "greek-ish"',
    );
  });
});
