import { type Debugging, errorThenTrace, replaceFlags } from '../debug/debugging.js';
import { type Language, words } from '../language.js';

const debugging: Debugging = {
  checks: 'range and overflow checks',
  builds: [({ compile }) => ({ compile: replaceFlags(compile, /^-O\d$/, words('-O- -gl -Cr -Co -Sa')) })],
  // With the unit SysUtils, errors are exceptions.
  readError: errorThenTrace(
    /(Runtime error \d+) at /,
    /^An unhandled exception occurred at .+\n(.+)/m,
    /^Assertion failed.*/m,
  ),
  frame: /, +line (?<line>\d+) of (?<file>.+)$/,
  causes: {
    'value-out-of-range': /error 201|ERangeError/,
    'integer-overflow': /error 215|EIntOverflow/,
    'division-by-zero': /error 20[08]|EDivByZero|EZeroDivide/,
    'stack-overflow': /error 202|EStackOverflow/,
    'invalid-address': /error 216|EAccessViolation/,
    'bad-number': /error 106|EConvertError/,
    'failed-assertion': /Assertion/,
  },
};

export const pascal: Language = {
  id: 'pascal',
  name: 'Pascal',
  extensions: ['.pas', '.pp', '.dpr'],
  tool: ['fpc'],
  install: 'apt install fp-compiler',
  version: ['-iV'],
  compile: words('{tool} -O2 -XS -Sgic -l- -v0e -dONLINE_JUDGE -omain {source}'),
  run: ['{dir}/main'],
  readable: ['/etc/fpc*'],
  timeFactor: 1,
  outOfMemory: ['Runtime error 203', 'EOutOfMemory'],
  debugging,
  selfTest: 'var a, b: longint;\nbegin read(a, b); writeln(a + b) end.\n',
};
