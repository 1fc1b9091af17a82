import { beforeAll } from 'vitest';
import { C_SUM, c, file, hinted, java, js, openSession, py, unhinted } from './cases.js';

beforeAll(openSession);

/** A case whose program prints this output. */
const printing = (output, answer, options = {}) => [
  `${JSON.stringify(output)} for ${JSON.stringify(answer)}`,
  py(`print(${JSON.stringify(output)})`),
  { answer, ...options },
];

/** The same in C, for the hints that depend on the language. */
const printingInC = (output, answer) => [
  `${output} for ${answer}, in C`,
  c('int c; while ((c = getchar()) != EOF) putchar(c * 2 / 2);'),
  { input: output, answer },
];

hinted('prompt', [
  [
    'input()',
    py("a, b = map(int, input('Enter two numbers: ').split())\nprint(a + b)"),
    { says: '"Enter two numbers:"' },
  ],
  ['printf', c(`printf("Введите числа\\n"); ${C_SUM}`), { says: '"Введите числа"' }],
  [
    'a name before a read',
    c('int a, b; printf("a = ");\nscanf("%d %d", &a, &b); printf("%d", a * b);'),
    { says: '"a ="' },
  ],
]);

hinted('extra-text', [
  ['a label', py('a, b = map(int, input().split())\nprint(f"The sum of {a} and {b} is {a + b}.")')],
  printing('Sum=5', '5'),
  printing('2 + 3 = 5', '5'),
]);

unhinted([
  ['a complaint about the input', py('input()\nprint("Input too large")')],
  ['a word that starts like a request', py('input()\nprint("Entered")'), { answer: 'Left' }],
]);

hinted('letter-case', [printing('Yes 3 no', 'YES 3 NO'), printing('да', 'ДА')]);
hinted('spacing', [printing('123', '1 2 3'), printing('1 2', '1\n2', { checker: 'lines' })]);
hinted('printed-list', [printing("['a', 'b']", 'a b'), ['a map', py('print(map(int, input().split()))')]]);
hinted('screen-codes', [printing('\x1b[32m5', '5')]);
hinted('no-output', [['a function that is not called', py('def main():\n    print(5)'), { says: 'is called' }]]);
hinted('unflushed-output', [['Java', java('PrintWriter out = new PrintWriter(System.out); out.println(5);')]]);
hinted('whole-number-as-real', [printing('5.0', '5', { says: '//' })]);
hinted('integer-division', [printingInC('2.00', '2.50')]);

hinted('rounding', [
  printing('0.3333333333333333', '0.33'),
  printing('2.5 3.14', '2.50 3.14159'),
  printing('3.14', '3.15'),
  printing('1.23457e+06', '1234567'),
  printing('0.333', '0.333333333', { checker: 'floats' }),
]);

hinted('integer-overflow', [
  ['a sum', c(C_SUM), { input: '2000000000 2000000000', answer: '4000000000', says: 'long long' }],
  [
    'a product that is halved',
    c('int n; scanf("%d", &n); long long sum = n * (n + 1) / 2; printf("%lld", sum);'),
    { input: '100000', answer: '5000050000' },
  ],
  [
    'a remainder',
    c('int a; scanf("%d", &a); printf("%d", a * a % 1000000007);'),
    { input: '50000', answer: '499999986' },
  ],
  [
    '16 bits in Pascal',
    file('a.pas', 'var a, b: integer;\nbegin read(a); b := a * a; writeln(b) end.'),
    { input: '300', answer: '90000' },
  ],
]);
hinted('long-overflow', [printingInC('-4249290049419214848', '51090942171709440000')]);
hinted('lost-precision', [
  ['JavaScript', js('console.log(2 ** 60 + 1)'), { answer: '1152921504606846977', says: 'BigInt' }],
]);

unhinted([
  printing('6', '5'),
  printing('Yes 3', 'YES 4'),
  printing('NO YES', 'YES'),
  printing('0.1', '0.2'),
  printing('2.5 7', '2.50 8'),
  printing('[1, 2]', '1 3'),
  printing('None', '5'),
  printing('-294967296', '4000000000'),
  printingInC('0', '4000000000'),
  printingInC('4000000001', '4000000000'),
  printingInC('-100000', '100000'),
  [
    'a prompt that the answer has too',
    py('input("Enter two numbers: ")\nprint(6)'),
    { answer: 'Enter the numbers: 5' },
  ],
  ['a prompt on standard error', c('fprintf(stderr, "Enter n: "); puts("6");')],
]);
