import { judge, verify } from 'assize';
import { beforeEach, expect, test } from 'vitest';
import { needs } from '../helpers/needs.js';
import { c, polygon, source, stored, submission } from '../helpers/polygon.js';

beforeEach((context) => needs(context, 'gcc'));

const TESTS = '<test group="small"/><test/>';
const PRINT_ARGUMENTS = 'for (n = 4; n < argc; n++) fprintf(stderr, "%s ", argv[n])';

/** A header in the shape of testlib.h, whose validators always know `--group`. */
const testlibWith = (registration) =>
  `const char *validatorFlag = "--group";\nvoid registerTestlibCmd(int argc, char *argv[]) {\n  ${registration};\n}\n`;

test.each([
  ['a new testlib', testlibWith('(void)"--group"'), true],
  ['a checker that reads them itself', 'const char *flag = "--testset";', true],
  ['an old testlib, which would fail on them', testlibWith(''), false],
  ['a checker that knows nothing of them', '', false],
])('--testset and --group, with %s', async (_, header, areGiven) => {
  const problem = await polygon(
    { tests: TESTS, assets: `<checker>${source('check.c')}</checker>` },
    {
      ...stored(2),
      'files/testlib.h': header,
      'check.c': `#include "testlib.h"\n${c(`fputs("got ", stderr); ${PRINT_ARGUMENTS}; fscanf(fopen(argv[2], "r"), "%d", &m); return m == 0`)}`,
    },
  );
  const { tests } = await judge(problem, submission('0'), { all: true });
  expect(tests.map(({ message }) => message)).toEqual(
    areGiven ? ['got --testset tests --group small', 'got --testset tests'] : ['got', 'got'],
  );
});

test("verify gives a validator each test's group, and runs the validator's and the checker's own tests", async () => {
  const cases = (folder, tests) =>
    `<testset><input-path-pattern>${folder}/%d</input-path-pattern><output-path-pattern>${folder}/%d.o</output-path-pattern>
    <answer-path-pattern>${folder}/%d.a</answer-path-pattern><tests>${tests}</tests></testset>`;
  const validatorCases = cases('v', '<test verdict="invalid" group="small"/><test verdict="invalid"/>');
  const checkerCases = cases('c', '<test verdict="wrong-answer"/><test verdict="ok"/><test verdict="crashed"/>');
  const problem = await polygon(
    {
      tests: '<test/><test group="small"/>',
      assets: `<validators><validator>${source('val.c')}${validatorCases}</validator></validators>
        <checker>${source('check.c')}${checkerCases}</checker>`,
    },
    {
      ...stored(2),
      ...{
        'v/1': '5\r\n',
        'v/2': '5\r\n',
        'c/1': '',
        'c/1.o': '1',
        'c/1.a': '2',
        'c/2': '',
        'c/2.o': '1',
        'c/2.a': '2',
      },
      'val.c': c(
        'scanf("%d", &n); return strcmp(argv[2], "tests") || (argc == 5 && !strcmp(argv[4], "small") && n > 1)',
      ),
      'check.c': c(`FILE *out = fopen(argv[2], "r"); fscanf(fopen(argv[3], "r"), "%d", &m);
        return fscanf(out, "%d", &n) != 1 || n != m || fscanf(out, "%d", &n) == 1`),
    },
  );
  const { checks } = await verify(problem);
  expect(checks.flatMap(({ findings }) => findings.map(({ message }) => message))).toEqual([
    expect.stringMatching(/is not valid input/),
    expect.stringMatching(/v\/2 should be invalid/),
    expect.stringMatching(/c\/2\.o should be accepted/),
  ]);
});

test('an unknown setting of the judging is warned of', async () => {
  const { warnings } = await polygon({ judging: 'cpu-speed="1" stack-limit="8"', tests: '<test time-limit="9"/>' });
  expect(warnings.slice(0, 2)).toEqual([
    expect.stringContaining('"stack-limit" in <judging>'),
    expect.stringContaining('"time-limit" in <judging/testset/tests/test>'),
  ]);
});
