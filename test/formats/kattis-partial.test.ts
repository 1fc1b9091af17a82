import { loadProblem, verify } from 'assize';
import { expect, test } from 'vitest';
import { folderWith } from '../helpers/files.js';

const MODERN = 'problem_format_version: 2025-09\n';
const pairs = (...names) =>
  Object.fromEntries(names.flatMap((name) => ['in', 'ans'].map((ending) => [`data/${name}.${ending}`, '1\n'])));
const load = (yaml, files) => loadProblem(folderWith({ 'problem.yaml': yaml, ...files }));

const GENERATORS = `
data:
  sample:
    data:
      - '': {in: 1}
      - shown: {in.statement: 1, in.download: 1}
  secret:
    data:
      - small:
          data:
            - ~: gen.py {seed}
            - random: {generate: 'gen.py {count}', count: 2}
      - large:
          include: [small]
          data:
            007: {copy: manual/007}
            edge: {generate: 'gen.py {count}', count: -1..=0}
  invalid_input:
    data: {empty: {in: ''}}
`;
const SMALL = ['3', '4-random-1', '5-random-2'];
const GENERATED = [
  'sample/1',
  ...SMALL.map((name) => `secret/1-small/${name}`),
  ...[...SMALL, '007', 'edge--1', 'edge-00'].map((name) => `secret/2-large/${name}`),
];
const loadGenerated = (names, generators = GENERATORS) =>
  load(MODERN, {
    'generators/generators.yaml': generators,
    'data/sample/2-shown.in.statement': '',
    ...pairs(...names),
  });

test('a BAPCtools problem whose tests are all generated is judged', async () => {
  const { testPlan, warnings } = await loadGenerated(GENERATED);
  expect([testPlan.tests.length, warnings]).toEqual([GENERATED.length, []]);
});

const LINKS = SMALL.map((name) => `secret/2-large/${name}`);

test.each(GENERATED.filter((name) => !LINKS.includes(name)))(
  'a BAPCtools problem that lacks %s is refused',
  async (lost) => {
    await expect(loadGenerated(GENERATED.filter((name) => name !== lost))).rejects.toThrow(
      /generators\.yaml lists 1 test that data\/ lacks.*BAPCtools.*bt generate/,
    );
  },
);

test.each(LINKS)('a BAPCtools problem that lacks the link %s is warned of', async (lost) => {
  const { seriousWarnings } = await loadGenerated(GENERATED.filter((name) => name !== lost));
  expect(seriousWarnings).toEqual([expect.stringMatching(/2-large lacks settings or included tests/)]);
});

test('a test added by hand does not hide those that are not generated', async () => {
  await expect(loadGenerated(['sample/1', 'secret/mine'])).rejects.toThrow(/lists 6 tests .* secret\/small/);
});

test.each([
  ['data: [', /may not all be in data/],
  ['data: &a {secret: {data: *a}}', /refers to itself/],
  ['test_group.yaml: {output_validator_args: [case_sensitive]}', /data lacks settings/],
])('the generators.yaml %j puts the verdicts in doubt', async (generators, message) => {
  expect((await loadGenerated(['secret/1'], generators)).seriousWarnings).toEqual([expect.stringMatching(message)]);
});

test('a package with only samples is warned of, and is not sound', async () => {
  const problem = await load('limits: {time_limit: 1}', pairs('sample/1'));
  expect(problem.warnings).toEqual([expect.stringMatching(/data\/secret has no tests, so a program that only prints/)]);
  expect((await verify(problem)).sound).toBe(false);
});

test.each([
  [MODERN, pairs('Secret/2'), /outside data\/sample and data\/secret .* data\/Secret\//],
  [MODERN, pairs('2'), /outside .* data\/2\.in/],
  [MODERN, { 'data/secret/2.ans': '' }, /2\.ans belongs to no test/],
  [MODERN, { 'data/secret/input3.txt': '' }, /input3\.txt belongs to no test/],
  [MODERN, { 'data/secret/2.IN': '' }, /2\.IN belongs to no test/],
  [MODERN, { 'data/secret/large.zip': '' }, /large\.zip belongs to no test/],
  [MODERN, { 'data/secret/test_group.yml': 'args: [1]' }, /test_group\.yml is not read/],
  ['', { 'data/testdata.yaml': '', 'data/test_group.yaml': '' }, /test_group\.yaml is not read/],
  [MODERN, { 'data/secret/a/test_group.yaml': '' }, /data\/secret\/a has no tests/],
  [MODERN, { 'output_validator/check.exe': '' }, /holds no source/],
  ['', { 'domjudge-problem.ini': "special_compare='float'" }, /special_compare/],
])('a part that is left out is a serious warning (%#)', async (yaml, files, message) => {
  const { warnings, seriousWarnings } = await load(yaml, { ...pairs('secret/1'), ...files });
  expect(warnings).toEqual([expect.stringMatching(message)]);
  expect(seriousWarnings).toEqual(warnings);
});

test.each([
  ['validaton: custom', {}, /"validaton" .* Did you mean validation\?/],
  [`${MODERN}limits: {time_multiplier: 9}`, {}, /"time_multiplier"/],
  [`${MODERN}limits: {time_multipliers: {ac: 9}}`, {}, /"ac"/],
  ['limits: {validation_memory: 4096}', {}, /validation_memory is ignored/],
  [MODERN, { 'data/secret/1.yaml': 'max_score: 5' }, /1\.yaml: the key "max_score"/],
  ['', { 'data/secret/1.yaml': 'args: [1]' }, /1\.yaml is ignored/],
  [MODERN, { 'data/secret/test_group.yaml': 'max_score: 5' }, /"max_score" is ignored.*type: scoring/],
  ['type: scoring', { 'data/secret/testdata.yaml': 'max_score: 5' }, /"max_score" is ignored.*2025-09/],
  [`${MODERN}type: scoring`, { 'data/secret/testdata.yaml': 'grader_flags: min' }, /"grader_flags" is ignored/],
  [MODERN, { 'output_validatr/check.py': '' }, /Did you mean output_validator\//],
  [MODERN, { 'checker.cpp': '' }, /checker\.cpp is not run/],
  [MODERN, { 'output_validator/a.py': '', 'output_validators/b.py': '' }, /output_validators\/ is not run/],
  [MODERN, pairs('secret/1 copy'), /1 copy\.in is ignored/],
  ['', pairs('secret/-old'), /-old\.in is ignored/],
])('a key or a file with no effect is a warning (%#)', async (yaml, files, message) => {
  const { warnings, testPlan } = await load(yaml, { ...pairs('secret/1'), ...files });
  expect([testPlan.tests.length, warnings]).toEqual([1, [expect.stringMatching(message)]]);
});

test("a test's annotations are no cause for a warning", async () => {
  const endings = ['yaml', 'png', 'desc', 'hint', 'out', 'in.statement', 'ans.download', 'files/a.zip'];
  const annotations = Object.fromEntries(endings.map((ending) => [`data/secret/1.${ending}`, '']));
  const { warnings } = await load(MODERN, { ...pairs('secret/1', 'secret/задача', 'fuzz/1'), ...annotations });
  expect(warnings).toEqual([]);
});

test.each([
  [MODERN, `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 12345\n`, /git lfs pull/],
  [`${MODERN}type: [pass-fail, scoring]`, '', /either pass-fail or scoring/],
])('refuses %j with the input %j', async (yaml, input, message) => {
  await expect(load(yaml, { ...pairs('secret/1'), 'data/secret/1.in': input })).rejects.toThrow(message);
});

test('a test that is ignored for its name puts the verdicts in doubt, unless a - turns it off', async () => {
  const { warnings, seriousWarnings } = await load(MODERN, pairs('secret/1', 'secret/big one', 'secret/-old'));
  expect([warnings.length, seriousWarnings]).toEqual([2, [expect.stringContaining('big one.in is ignored')]]);
});
