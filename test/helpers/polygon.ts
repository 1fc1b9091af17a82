import { join } from 'node:path';
import { loadProblem } from '../../src/formats/load.js';
import { fileWith, folderWith } from './files.js';

export const c = (body) =>
  `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint main(int argc, char **argv) { int n = 0, m = 0; ${body}; }\n`;

export const printing = (expression) => c(`scanf("%d", &n); printf("%d\\n", ${expression})`);
export const submission = (expression) => fileWith('a.c', printing(expression));

/** Says a number, wants an even one back, and writes that for the checker. */
export const INTERACTOR = c(`fscanf(fopen(argv[1], "r"), "%d", &n); printf("%d\\n", n); fflush(stdout);
  if (scanf("%d", &m) != 1 || m % 2) { fputs("wrong answer odd", stderr); return 1; }
  fprintf(fopen(argv[2], "w"), "got %d\\n", m)`);

export const source = (path, type = 'c.gcc') => `<source path="${path}" type="${type}"/>`;
export const MAIN = `<solutions><solution tag="main">${source('main.c')}</solution></solutions>`;

export const xmlOf = ({ judging = '', tests = '<test method="manual"/>', groups = '', files = '', assets = '' } = {}) =>
  `<?xml version="1.0" encoding="utf-8"?>
<problem short-name="double">
  <names><name language="russian" value="Вдвое"/><name language="english" value="1 &amp; &#x32;"/></names>
  <statements><statement language="english" path="statements/.pdf/problem.pdf" type="application/pdf"/></statements>
  <judging ${judging}><testset name="tests">
    <time-limit>1500</time-limit><memory-limit>67108864</memory-limit>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests>${tests}</tests><groups>${groups}</groups>
  </testset></judging>
  <files>${files}</files><assets>${assets}</assets>
</problem>`;

/** The stored tests 1 to `count` of the problem of doubling a number. */
export const stored = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => index + 1).flatMap((n) => [
      [`tests/0${n}`, `${n}\r\n`],
      [`tests/0${n}.a`, `${2 * n}\r\n`],
    ]),
  );

export const polygon = (parts = {}, files = stored(1)) =>
  loadProblem(join(folderWith({ 'problem.xml': xmlOf(parts), ...files }), 'problem.xml'));
