// Code that was written for another compiler or for a browser.
import type { HintRule } from '../rule.js';

const WINDOWS_NAMES: Readonly<Record<string, string>> = {
  getch: 'Remove it.',
  _getch: 'Remove it.',
  clrscr: 'Remove it.',
  Sleep: 'Remove it.',
  scanf_s: 'Use `scanf`.',
  printf_s: 'Use `printf`.',
  gets_s: 'Use `fgets`.',
  strcpy_s: 'Use `strcpy`.',
  itoa: 'Use `sprintf`.',
  strrev: 'Reverse the string in a loop.',
  strlwr: 'Use `tolower` in a loop.',
  strupr: 'Use `toupper` in a loop.',
  __int64: 'Use `long long`.',
};

const UNKNOWN_NAME =
  /(?:undefined reference to|undeclared (?:identifier|function)|error: implicit declaration of function|unknown type name) \W{1,4}(\w{1,20})|error: \W{1,4}(\w{1,20})\W{1,4} (?:was not declared|does not name a type)/g;

const windowsName = (compileOutput: string): string | undefined =>
  [...compileOutput.matchAll(UNKNOWN_NAME)]
    .map(([, name, otherName]) => name ?? otherName ?? '')
    .find((name) => Object.hasOwn(WINDOWS_NAMES, name));

export const windowsOnly: HintRule = {
  id: 'windows-only',
  verdicts: ['CE'],
  inProgram: ({ compileOutput }) => windowsName(compileOutput) !== undefined,
  message: ({ compileOutput }) => {
    const name = windowsName(compileOutput) ?? '';
    return `\`${name}\` is only in compilers for Windows, and the judge runs on Linux. ${WINDOWS_NAMES[name]}`;
  },
};

export const browserOnly: HintRule = {
  id: 'browser-only',
  verdicts: ['RTE'],
  inRun: ({ stderr }) =>
    /^ReferenceError: (?:prompt|alert|document|window|readline|print) is not defined/m.test(stderr),
  message: () =>
    "The judge runs JavaScript in Node, which has no `prompt`, `alert`, `readline()` or `print`. Read the input with `require('fs').readFileSync(0, 'utf8')`, and print with `console.log`.",
};
