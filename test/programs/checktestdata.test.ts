import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProblem, verify } from '../../src/index.js';
import { InputError } from '../../src/notation/errors.js';
import { openChecktestdata } from '../../src/programs/checktestdata/validator.js';
import { fileWith, folderWith } from '../helpers/files.js';

const open = (script, timeoutMs = 20_000) => {
  const validate = openChecktestdata({ path: fileWith('a.ctd', script) }, timeoutMs);
  return (input) => validate(Buffer.from(input));
};

test.for([
  [
    'INT(-5, 10^20) NEWLINE',
    ['0\n', '-5\n', `${10n ** 20n}\n`],
    ['-0\n', '01\n', '+1\n', '1', '1\n\n', `${10n ** 20n + 1n}\n`],
  ],
  ['INT(-2^2, 2+3*4-7/2%2) # -4 to 13', ['-4', '13'], ['-5', '14']],
  ['INT(0,3,n) SPACE REP(n, SPACE) INT(n,9) END', ['0 ', '2 2 9'], ['2 2', '2 1 9', '2 2 9 ']],
  ['REPI(i, 3, SPACE) INT(i,i) END ASSERT(i == 3)', ['0 1 2'], ['1 2 3']],
  ['WHILEI(i, !ISEOF, SPACE) INT(0,9) END ASSERT(i < 3)', ['', '1 2'], ['1 2 3', '1 ']],
  [
    'IF(MATCH("ab")) REGEX("[a-z]+", s) ASSERT(STRLEN(s) == 2 && s < "b") ELSE STRING("\\101\\"") END',
    ['ax', 'A"'],
    ['a', 'bx', ''],
  ],
  [
    'FLOAT(0, 0.3, x) ASSERT(x * 3 != 0.3)',
    ['0', '0.30', '3e-1'],
    ['0.1', '0.30000000000000000001', '.2', '00.2', '0.'],
  ],
  ['FLOATP(-1, 1e3, 1, 2, x, FIXED)', ['1.5', '-0.25'], ['1', '0.125', '1.5e1']],
  ['FLOATP(0, 1e3, 1, 2, x, SCIENTIFIC)', ['1.5e1'], ['1.5', '15.0e0', '1.5e01']],
  ['FLOATP(0, 1e3, 0, 2)', ['1', '1.0e1'], ['1e1']],
  ['FLOAT(1/2., 1.e1)', ['0.5', '1e1', '1e-0'], ['0.4', '1e00', '1e01']],
  ['REPI(i,2) INT(0,9,x[i]) SPACE INT(0,9,y[i]) NEWLINE END ASSERT(UNIQUE(x,y))', ['1 2\n1 3\n'], ['1 2\n1 2\n']],
  [
    'SET(a[0,1] = 1, a[1,0] = 2) ASSERT(INARRAY(1,a)) SET(a[0,1] = 3) INT(0,9,x) ASSERT(INARRAY(x,a))',
    ['2', '3'],
    ['1'],
  ],
  ['SET(a[0] = 1) UNSET(a, b) INT(0,9,x) IF(x > 0) ASSERT(a[0] == 1) END', ['0'], ['1']],
  ['INT(0,9,x) ASSERT(x == 0 || 6/x == 2 && (x+1) > 0)', ['0', '3'], ['2']],
  ['INT(0,9,x) ASSERT(x == 1 || x == 2 && x == 2) ASSERT(!x == 2 && x == 1)', ['2'], ['1']],
  ['REGEX("a|ab") SPACE REGEX("[][:digit:]]{2}\\.")', ['ab ]1.', 'a 12.'], ['ab ]1x', 'ab a1.']],
  ['REGEX("a.*")', ['a', 'ab\nc\r\n'], ['b']],
  [String.raw`REGEX("[./\\]+") NEWLINE REGEX("[^\n]*\\[")`, ['./\\\nab['], ['.]\n[', '.\na\n[']],
])('%s', ([script, valid, invalid]) => {
  const validate = open(script);
  for (const input of valid) {
    expect(() => validate(input), input).not.toThrow();
  }
  for (const input of invalid) {
    expect(() => validate(input), input).toThrow(InputError);
  }
});

test('a rejection names the lines of the input and of the script', () => {
  expect(() => open('INT(1,9) NEWLINE\n\nINT(1,9)')('1\n10')).toThrow('line 2: an integer is out of range (a.ctd:3)');
});

test.for([
  ['WHILE(0 == 0) END', 'takes too long', 50],
  ['REGEX("(1*)*b")', 'takes too long', 50],
  ['INT(0, 9^(9^9))', 'makes a number of over'],
  ['REGEX("(")', 'a pattern that Assize cannot read'],
])('a script that cannot be run is at fault, and not the input: %s', ([script, cause, timeoutMs]) => {
  expect(() => open(script, timeoutMs)('1'.repeat(60))).toThrow(
    expect.objectContaining({ fault: 'problem', message: expect.stringContaining(cause) }),
  );
});

test('a package runs its scripts, and names one that is malformed', async () => {
  const folder = folderWith({
    'a/problem.yaml': 'limits: { time_limit: 1 }\n',
    'a/data/secret/1.in': '10\n',
    'a/data/secret/1.ans': '10\n',
    'a/input_validators/digit.ctd': 'INT(0, 9) NEWLINE\r\n',
    'a/input_validators/open.ctd': 'REP(2)\nSPACE',
  });
  const problem = await loadProblem(join(folder, 'a'));
  expect(problem.warnings).toContainEqual(expect.stringMatching(/open\.ctd is not run: .*:2: expected END/));
  expect(JSON.stringify(await verify(problem))).toContain('an integer is out of range (digit.ctd:1)');
});
