// Every way to get a submission judged. A route resolves to the results by the submissions' names.
import { basename, join } from 'node:path';
import { addUsers, judge, loadProblem, readResults } from 'assize';
import { BUILT_IN_LANGUAGES } from '../../src/languages/table.js';
import { assize } from './cli.js';
import { fileWith, folderWith } from './files.js';
import { startRedis, startWorker } from './redis.js';
import { apiClient, pageClient, startServer } from './served-site.js';

// A worker tests every installed language when it starts, which is slow, so all but C and Python are hidden from it.
const UNUSED_LANGUAGES = BUILT_IN_LANGUAGES.map(({ id }) => id).filter((id) => id !== 'c' && id !== 'python');
const WORKER_CONFIG = `languages:\n${UNUSED_LANGUAGES.map((id) => `  ${id}: { tool: not-installed }\n`).join('')}`;

// Shared, so that the sandbox is built for the first worker only. It is still not the caller's cache.
const WORKER_CACHE = folderWith();

const flagsOf = ({ scoring }) => (scoring === undefined ? [] : ['--scoring', scoring]);

/** Judges the submissions one after another. `judgeOne` gets the files of each. */
const judgeEach = async (submissions, judgeOne) => {
  const results = {};
  for (const [name, files] of Object.entries(submissions)) {
    results[name] = await judgeOne(files);
  }
  return results;
};

/** Writes a submission, and returns the path of its one file, or of the folder of several. */
const pathOf = (files) => {
  const names = Object.keys(files);
  return names.length === 1 ? join(folderWith(files), names[0]) : folderWith(files);
};

const throughLibrary = async (_context, problem, submissions) => {
  const loaded = await loadProblem(problem.path, { scoring: problem.scoring });
  return judgeEach(submissions, (files) => judge(loaded, pathOf(files)));
};

const throughJudge = (_context, problem, submissions, cwd?) =>
  judgeEach(submissions, async (files) => {
    const { stdout } = await assize(['judge', problem.path, pathOf(files), ...flagsOf(problem), '--json'], { cwd });
    return JSON.parse(stdout);
  });

const gradeClass = async (problem, submissions, flags, cwd) => {
  const paths = Object.entries(submissions).flatMap(([name, files]) =>
    Object.entries(files).map(([file, text]) => [`${name}/${file}`, text]),
  );
  const out = folderWith();
  const command = ['grade', folderWith(Object.fromEntries(paths)), '--problem', problem.path, '--out', out];
  const { exitCode, stderr } = await assize(
    [...command, '--pattern', '{contestant}/**', ...flagsOf(problem), ...flags],
    { cwd },
  );
  if (exitCode !== 0) {
    throw new Error(`grade exited with ${exitCode}: ${stderr}`);
  }
  return Object.fromEntries(readResults(out).submissions.map((result) => [result.contestant, result]));
};

const throughGrade = (_context, problem, submissions, cwd?) => gradeClass(problem, submissions, [], cwd);

const throughWorker = async (context, problem, submissions, cwd?) => {
  const { url } = await startRedis(context);
  await startWorker(
    context,
    url,
    ['--trust-modules', '--config', fileWith('config.yaml', WORKER_CONFIG)],
    WORKER_CACHE,
  );
  return gradeClass(problem, submissions, ['--redis', url], cwd);
};

/** Results are read as an organiser, since a contestant does not see the names of secret tests. */
const startSite = async (context, problem, cwd) => {
  const data = folderWith();
  const [contestant, organiser] = await addUsers(data, [{ name: 'team' }, { name: 'jury', role: 'organiser' }]);
  const { url, stop } = await startServer(['--problem', problem.path, '--data', data, ...flagsOf(problem)], { cwd });
  context.onTestFinished(stop);
  return { url, contestant, api: apiClient(url, organiser.token) };
};

const throughApi = async (context, problem, submissions, cwd?) => {
  const { api } = await startSite(context, problem, cwd);
  return judgeEach(submissions, async (files) => {
    const [[filename, source]] = Object.entries(files);
    const { id } = await api.json('/submissions', { problem: basename(problem.path), filename, source });
    return api.resultOf(id);
  });
};

const throughForm = async (context, problem, submissions, cwd?) => {
  const { url, contestant, api } = await startSite(context, problem, cwd);
  const pages = pageClient(url);
  await pages.signIn(contestant);
  return judgeEach(submissions, async (files) => {
    const [[filename, source]] = Object.entries(files);
    return api.resultOf(await pages.upload(basename(problem.path), filename, source));
  });
};

export const LIBRARY = { title: 'the library', judgeAll: throughLibrary, takesFolders: true };

export const JUDGE = { title: 'judge', judgeAll: throughJudge, takesFolders: true };

export const WORKER = { title: 'a worker', judgeAll: throughWorker, takesFolders: true };

export const FORM = { title: "the site's form", judgeAll: throughForm, takesFolders: false };

/** These start the built command, and so can be given a folder to run in. */
export const COMMAND_ROUTES = [
  JUDGE,
  { title: 'grade', judgeAll: throughGrade, takesFolders: true },
  WORKER,
  { title: "the site's API", judgeAll: throughApi, takesFolders: false },
  FORM,
];
