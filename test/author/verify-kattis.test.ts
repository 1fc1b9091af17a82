import { judge, loadProblem, verify } from 'assize';
import { beforeEach, expect, test } from 'vitest';
import { isTimedOn } from '../../src/model/solution.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { c, printing, submission } from '../helpers/polygon.js';

beforeEach((context) => needs(context, 'gcc'));

const MODERN = 'problem_format_version: 2025-09\n';
const ECHO = printing('n');
const files = (stem, contents) =>
  Object.fromEntries(Object.entries(contents).map(([ending, text]) => [`data/${stem}.${ending}`, text]));
const packageWith = (more, yaml = `${MODERN}limits: {time_limit: 2}`) =>
  folderWith({
    'problem.yaml': yaml,
    ...files('secret/a/1', { in: '1\n', ans: '1\n' }),
    ...files('secret/b/2', { in: '2\n', ans: '2\n' }),
    ...more,
  });
const findingsOf = ({ checks }, name) =>
  checks.find((check) => check.name === name).findings.map(({ level, message }) => `${level}: ${message}`);

/** Takes a number up to its argument, 9 by default, on a line that ends. */
const VALIDATOR = { 'input_validators/most/run': 'read n && [ "$n" -le "$(echo $1 9 | cut -d" " -f1)" ] && exit 42' };

test('invalid_input, invalid_output, valid_output and the samples test the validators', async () => {
  const result = await verify(
    packageWith({
      ...VALIDATOR,
      ...files('invalid_input/large', { in: '10\n' }),
      ...files('invalid_input/no-line-end', { in: '1' }),
      ...files('invalid_input/strict/own-bound', { in: '5\n', yaml: 'input_validator_args: [4]' }),
      ...files('invalid_input/missed', { in: '5\n' }),
      ...files('invalid_output/case', { in: '1\n', ans: 'a\n', out: 'A\n' }),
      'data/invalid_output/test_group.yaml': 'output_validator_args: [case_sensitive]',
      ...files('invalid_output/same', { in: '1\n', ans: '1\n', out: '1\n' }),
      ...files('valid_output/bad-input', { in: '11\n', ans: 'a\n', out: 'A\n' }),
      ...files('valid_output/differs', { in: '1\n', ans: '1\n', out: '2\n' }),
      ...files('valid_output/lost', { in: '1\n', ans: '1\n' }),
      ...files('sample/1', { in: '1\n', ans: '1\n', out: '3\n' }),
    }),
  );
  expect(findingsOf(result, 'tests')).toEqual([
    expect.stringMatching(/^failed.*missed\.in should be invalid, but no validator rejects it/),
    expect.stringMatching(/^failed.*bad-input\.in is not valid input/),
  ]);
  expect(findingsOf(result, 'checker')).toEqual([
    expect.stringMatching(/^failed.*same\.out should be rejected/),
    expect.stringMatching(/^failed.*differs\.out should be accepted/),
    expect.stringMatching(/^failed.*lost\.out could not be checked/),
    expect.stringMatching(/^failed.*sample\/1\.out should be accepted/),
  ]);
});

test('an invalid input is only a warning where a validator is not run', async () => {
  const result = await verify(packageWith({ 'input_validators/a.viva': '', 'data/invalid_input/1.in': 'x' }));
  expect([result.sound, findingsOf(result, 'tests')[0]]).toEqual([true, expect.stringMatching(/^warning.*1\.in/)]);
});

test("a fault among the validators' cases fails verify, and stops no submission", async () => {
  const folder = packageWith(files('invalid_input/1', { in: '', yaml: 'a: [' }));
  expect(findingsOf(await verify(folder), 'tests')).toEqual([expect.stringMatching(/^failed.*1\.yaml:1/)]);
  expect((await judge(folder, submission('n'))).verdict).toBe('AC');
});

test('a test is validated as a submission gets it', async () => {
  const result = await verify(packageWith({ ...VALIDATOR, 'data/secret/a/1.in': '1' }));
  expect(findingsOf(result, 'tests')).toEqual([expect.stringMatching(/^failed.*a\/1\.in is not valid/)]);
});

test('an expected message must be in the whole judge message of some test', async () => {
  const result = await verify(
    packageWith({
      'output_validator/run': `read n; read answer < "$2"
        printf "%0500d\\ngot $n\\nfor $answer\\n%0500d" 0 0 > "$3judgemessage.txt"; echo team > "$3teammessage.txt"
        [ "$n" = "$answer" ] && exit 42; exit 43`,
      'submissions/accepted/echo.c': ECHO,
      'submissions/wrong_answer/late.c': printing('0'),
      'submissions/wrong_answer/other.c': printing('0'),
      'submissions/submissions.yaml': [
        'accepted: {message: got 2}',
        'wrong_answer/late.c: {message: "got 0\\nfor 2"}',
        'wrong_answer/other.c: {message: team, secret/a: {message: for 2}}',
      ].join('\n'),
    }),
    { quick: true },
  );
  expect(findingsOf(result, 'solutions')).toEqual([
    expect.stringMatching(/^failed.*other\.c gets the judge message "team" on no test, but/),
    expect.stringMatching(/^failed.*other\.c gets the judge message "for 2" on no test in secret\/a/),
  ]);
});

const solutionIn = async (folder, rules, yaml = MODERN) =>
  (await loadProblem(packageWith({ [`submissions/${folder}/x.c`]: '', 'submissions/submissions.yaml': rules }, yaml)))
    .solutions[0];

test.each([
  ['accepted', '', 'ab'],
  ['wrong_answer', '', 'ab'],
  ['run_time_error', '', 'ab'],
  ['rejected', '', ''],
  ['brute_force', '', ''],
  ['time_limit_exceeded', '', ''],
  ['time_limit_exceeded', '"*/x.c": {secret/a: {permitted: [AC]}}', 'a'],
  ['time_limit_exceeded', '"*/x.c": {secret/a: {permitted: [AC], use_for_time_limit: false}}', ''],
  ['rejected', 'rejected: {secret/b: {use_for_time_limit: lower}}', 'b'],
  ['wrong_answer', 'wrong_answer: {permitted: [AC, WA, TLE]}', ''],
  ['wrong_answer', 'wrong_answer/*: {permitted: [AC, WA, TLE]}', 'ab'],
  ['wrong_answer', 'wrong_answer/x.c: {use_for_time_limit: false}', ''],
  ['accepted', 'accepted: {use_for_time_limit: false}\naccepted/x.c: {use_for_time_limit: lower}', 'ab'],
])('a solution in %s with the rules %j bounds the time limit on the groups %j', async (folder, rules, groups) => {
  const solution = await solutionIn(folder, rules);
  expect(['a', 'b'].filter((group) => isTimedOn(solution, `secret/${group}/1`)).join('')).toBe(groups);
});

test('in a legacy package, only accepted solutions bound the time limit', async () => {
  expect(isTimedOn(await solutionIn('wrong_answer', '', ''), 'secret/a/1')).toBe(false);
  expect(isTimedOn(await solutionIn('accepted', '', ''), 'secret/a/1')).toBe(true);
});

test('a wrong solution that must not time out raises a derived limit, even on a test after its failure', async () => {
  const slow = `#include <time.h>\n${c('scanf("%d", &n); while (n == 2 && clock() < CLOCKS_PER_SEC / 5) {} puts("0")')}`;
  const yaml = `${MODERN}limits: {time_resolution: 0.001, time_multipliers: {ac_to_time_limit: 100}}`;
  const wrong = { 'submissions/wrong_answer/slow.c': slow };
  const { limits } = await judge(packageWith({ ...wrong, 'submissions/accepted/a.c': ECHO }, yaml), submission('n'));
  expect(limits.timeMs).toBeGreaterThanOrEqual(18_000);
  const withoutAccepted = packageWith({ ...wrong, 'submissions/accepted/a.zig': '?' }, yaml);
  expect((await judge(withoutAccepted, submission('n'))).warnings).toEqual([
    expect.stringContaining('no accepted solution could be timed'),
  ]);
});

test('unknown keys of submissions.yaml are warned of', async () => {
  const rules = 'accepted: {permited: [AC], authors: {name: A}, "secret/{a, b}": {mesage: x}}';
  expect((await loadProblem(packageWith({ 'submissions/submissions.yaml': rules }))).warnings).toEqual([
    expect.stringContaining('Did you mean permitted?'),
    expect.stringContaining('Did you mean message?'),
  ]);
});
