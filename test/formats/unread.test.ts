import { join } from 'node:path';
import { judge, loadProblem, stress, verify } from 'assize';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../helpers/files.js';
import { printing } from '../helpers/problems.js';
import { zipOf, zipWith } from '../helpers/zip.js';

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [join(folder, path), text]));
const TESTS = { '1.in': '1\n', '1.out': '2\n' };

const HYDRO = 'type: default\ntime: 3s\nmemory: 32m\nchecker_type: testlib\nchecker: chk.cc\n';
const HYDRO_EXPORT = { 'problem.yaml': 'pid: P1\nowner: 2\ntitle: Double\ntag: []\n' };
const TPS = { 'problem.json': '{\n\t"code": "double",\n\t"time_limit": 1.0\n}', 'checker/checker.cpp': '' };

/** Each has the format's name, its marks, a folder for its tests, and a part that is ignored. */
const PACKAGES = [
  ['CMS Italian', { 'task.yaml': 'name: double\ntime_limit: 1', 'sol/grader.cpp': '' }, 'input', 'grader'],
  ['CMS Italian', { 'gen/GEN': '#ST: 100\n1', 'check/checker.cpp': '' }, 'input', 'checker'],
  ['TPS', TPS, 'tests', 'checker'],
  ['DMOJ', { 'init.yml': 'archive: a.zip\nchecker: floats\ntest_cases: [{in: 1.in}]' }, 'cases', 'archive'],
  ['Hydro', { 'config.yml': HYDRO }, '.', 'checker'],
  ['Hydro', { 'testdata/config.yaml': 'subtasks: [{score: 100, cases: []}]' }, 'testdata', 'subtasks'],
  ['Hydro', { ...HYDRO_EXPORT, 'testdata/config.yaml': 'filename: a\ntime: 1s' }, 'testdata', 'output files'],
  ['Hydro', { ...HYDRO_EXPORT, 'testdata/notes': '' }, 'testdata', 'limits'],
  ['Sinol', { 'config.yml': 'title: Double\ntime_limit: 1000', 'prog/douchk.cpp': '' }, 'in', 'checker'],
  ['Sinol', { 'prog/douchk.cpp': '', 'in/notes': '' }, 'in', 'checker'],
  ['Hydro', { 'config.yaml': 'filename: double' }, '.', 'output files'],
  ['Library Checker', { 'info.toml': "title = 'Double'\ntimelimit = 2.0" }, 'in', 'checker'],
  ['DOMjudge', { 'domjudge-problem.ini': 'timelimit=3', 'data/notes': '' }, 'data/secret', 'limits'],
];

describe.each(PACKAGES)('a %s package (%#)', (name, marks, tests, part) => {
  const files = { ...marks, ...under(tests, TESTS) };

  test('is named, with what is ignored, however it is given', async () => {
    const folder = folderWith(files);
    const inZips = [await zipWith(files), await zipWith(under('double', files))];
    for (const path of [folder, join(folder, tests), folderWith(under('a/b', files)), ...inZips]) {
      const { warnings, testPlan } = await loadProblem(path);
      expect(testPlan.tests).toHaveLength(1);
      expect(warnings[0]).toMatch(RegExp(`marks a ${name} .*${part}.*--checker`));
      expect(warnings[0].startsWith(path === join(folder, tests) ? folder : path)).toBe(true);
    }
  });

  test('is refused by name without its tests', async () => {
    await expect(loadProblem(folderWith(marks))).rejects.toThrow(RegExp(`marks a ${name} .*${part}`));
  });
});

test('the warning reaches the results, and verify fails on it', async () => {
  const folder = folderWith({ ...TESTS, 'config.yaml': HYDRO });
  expect(await judge(join(folder, 'config.yaml'), printing('2 * n'))).toMatchObject({
    verdict: 'AC',
    warnings: [expect.stringContaining('config.yaml marks a Hydro package')],
  });
  const stressed = await stress(folder, printing('0'), { input: 'n:1..3', reference: printing('2 * n') });
  expect(stressed.warnings).toEqual([expect.stringContaining('Hydro')]);
  const { sound, checks } = await verify(folder);
  expect([sound, checks[0].findings]).toEqual([false, [{ level: 'failed', message: expect.stringMatching(/Hydro/) }]]);
});

test.each([
  [{ ...TPS, ...under('public/examples', TESTS) }, /TPS.*tps gen.*Only its examples/s],
  [{ ...TESTS, 'config.yaml': 'type: interactive\ninteractor: i.cc' }, /Hydro.*cannot be used alone/],
  [{ ...TESTS, 'init.yml': 'test_cases: []\ninteractive: {files: i.cpp}' }, /DMOJ.*cannot be used alone/],
  [
    Object.assign({}, ...['a', 'b'].map((name) => under(name, { ...TESTS, 'config.yaml': HYDRO }))),
    /holds some.*Hydro/,
  ],
])('tests that cannot stand for their package are refused (%#)', async (files, message) => {
  await expect(loadProblem(folderWith(files))).rejects.toThrow(message);
});

test("a zip of tests in a DMOJ problem's folder is warned of", async () => {
  const zip = await zipOf(TESTS);
  const folder = folderWith({ 'init.yml': 'archive: a.zip', 'a.zip': zip });
  expect((await loadProblem(join(folder, 'a.zip'))).warnings).toEqual([expect.stringContaining('DMOJ')]);
});

test.each([
  ['config.yaml', 'image: debian\nmemory: 512m\ncpus: 2'],
  ['config.yaml', 'type: homework\ntime: Friday'],
  ['config.yaml', 'languages: {cpp: {timeFactor: 2}}'],
  ['config.yml', 'title: Notes\ntheme: plain'],
  ['config.yaml', '&a [*a, {'],
  ['config.yaml', ''],
  ['task.yaml', 'name: build\ntimeout: 5'],
  ['init.yml', '- hosts: all'],
  ['info.toml', 'author = "A"'],
  ['problem.json', '{"name": "Double"}'],
])('an unrelated %s marks no format (%#)', async (name, text) => {
  const { warnings } = await loadProblem(folderWith({ ...TESTS, [name]: text }));
  expect(warnings.filter((warning) => warning.includes('package'))).toEqual([]);
});

test('the tests of a Kattis package, reached as a plain folder, are warned of', async () => {
  const folder = folderWith({
    'problem.yaml': 'name: Double',
    ...under('data/secret', TESTS),
    ...under('mine', TESTS),
  });
  for (const inner of ['data', 'data/secret']) {
    expect((await loadProblem(join(folder, inner))).warnings).toEqual([
      expect.stringContaining(`has tests of the package ${folder},`),
    ]);
  }
  const archive = folderWith(under('2014/problems/double', { 'problem.yaml': '', ...under('data/secret', TESTS) }));
  expect((await loadProblem(archive)).warnings).toEqual([expect.stringContaining(`package ${archive}/2014`)]);
  expect((await loadProblem(join(folder, 'mine'))).warnings).toEqual([]);
});
