import { addUsers, grade, judge, loadProblem, renderReport } from 'assize';
import { beforeEach, expect, test } from 'vitest';
import { publicView } from '../../src/report/public.js';
import { folderWith } from '../helpers/files.js';
import { needs } from '../helpers/needs.js';
import { printing } from '../helpers/problems.js';
import { apiClient, pageClient, startServer } from '../helpers/served-site.js';

beforeEach((context) => needs(context, 'gcc'));

/** A package with one test, whose input is 1, and whose validator is a script that runs in its feedback folder. */
const packageWith = (type, script, group = 'secret') =>
  loadProblem(
    folderWith({
      'problem.yaml': `problem_format_version: 2025-09\ntype: [${type}]\nlimits: {time_limit: 2, validation_passes: 3}`,
      [`data/${group}/1.in`]: '1\n',
      [`data/${group}/1.ans`]: '',
      'output_validator/run': `read pass < "$1"\ncd "$3"\n${script}`,
    }),
  );

/** Asks for three passes, and notes each for the jury and for the team. */
const passes = (first, last) => `echo "jury $pass" >> judgemessage.txt; echo "team $pass" >> teammessage.txt
[ $pass = 1 ] && { ${first}; }
[ $pass = 3 ] && { ${last}; }
echo $((pass + 1)) > nextpass.in; exit 42`;

test.each([
  ['', ''],
  ['interactive, ', 'echo $pass; read reply\n'],
])('a score and messages last through the passes of a %smulti-pass problem', async (type, talk) => {
  const problem = await packageWith(`${type}multi-pass, scoring`, talk + passes('echo 40 > score.txt', 'exit 42'));
  expect(await judge(problem, printing('n'))).toMatchObject({
    verdict: 'AC',
    score: 40,
    tests: [{ message: 'jury 1 jury 2 jury 3', teamMessage: 'team 1 team 2 team 3' }],
  });
});

test('the messages of earlier passes are kept when a later one fails', async () => {
  const long = 'printf "%0900d\\n" 0 >> judgemessage.txt; echo 40 > score.txt';
  const problem = await packageWith('multi-pass, scoring', passes(long, 'exit 43'));
  expect(await judge(problem, printing('n'))).toMatchObject({
    verdict: 'WA',
    score: 0,
    message: expect.stringMatching(/^jury 1 0+…0+ jury 2 jury 3$/),
  });
  const [crashed] = (await judge(problem, printing('n == 2 ? __builtin_abort(), 0 : n'))).tests;
  expect(crashed).toMatchObject({
    verdict: 'RTE',
    message: expect.stringContaining('Earlier passes: jury 1'),
    teamMessage: expect.stringMatching(/Earlier passes: team 1$/),
  });
});

test.each([
  ['multi-pass', 'echo 2 > nextpass.in; exit 43', /rejected the output, but wrote nextpass\.in/],
  ['pass-fail', 'echo 2 > nextpass.in; exit 42', /does not say "type: multi-pass"/],
  ['scoring', 'echo 1 | tee score.txt > score_multiplier.txt; exit 42', /wrote both/],
])('a %s validator that runs %j is a judge error', async (type, script, message) => {
  const result = await judge(await packageWith(type, script), printing('n'));
  expect([result.verdict, result.message]).toEqual(['JE', expect.stringMatching(message)]);
});

test.each([
  ['echo SECRET > judgemessage.txt; echo Nearly > teammessage.txt; exit 43', 'Nearly'],
  ['echo SECRET > judgemessage.txt; exit 43', 'The output validator rejected the output.'],
  ['echo SECRET > judgeerror.txt; exit 43', 'The output validator rejected the output.'],
  ['echo SECRET >&2; exit 43', 'The output validator rejected the output.'],
  ['echo SECRET > judgemessage.txt; exit 42', ''],
])('of %j, the jury sees the secret, and contestants see %j', async (script, shown) => {
  const result = await judge(await packageWith('pass-fail', script, 'sample'), printing('n'));
  expect(result.tests[0].message).toBe('SECRET');
  expect(publicView(result)).toMatchObject({ message: shown, tests: [{ message: shown }] });
  expect(JSON.stringify(publicView(result))).not.toContain('SECRET');
});

test('the site and the feedback pages give contestants only the team message', async (context) => {
  const script = 'echo SECRET > judgemessage.txt; echo Nearly > teammessage.txt; exit 43';
  const problem = await packageWith('pass-fail', script, 'sample');
  const source = 'int main() {}';
  const data = folderWith();
  const [team, jury] = await addUsers(data, [{ name: 'team' }, { name: 'jury', role: 'organiser' }]);
  const { url, stop } = await startServer(['--problem', problem.directory, '--data', data]);
  context.onTestFinished(stop);
  const { id } = await apiClient(url, team.token).json('/submissions', {
    problem: problem.id,
    filename: 'a.c',
    source,
  });
  const seenBy = async (user) => {
    const result = JSON.stringify(await apiClient(url, user.token).resultOf(id));
    const pages = pageClient(url);
    await pages.signIn(user);
    return [result, await pages.html(`/submissions/${id}`)];
  };
  const results = await grade(folderWith({ 'ana.c': source }), { problems: [problem], out: folderWith() });
  const report = async (format, contestant?) => (await renderReport(results, format, contestant))[0].content;

  for (const text of [...(await seenBy(team)), await report('feedback', 'ana'), await report('gradescope', 'ana')]) {
    expect(text).toContain('Nearly');
    expect(text).not.toContain('SECRET');
  }
  for (const text of [...(await seenBy(jury)), JSON.stringify(results)]) {
    expect(text).toContain('SECRET');
  }
});
