// A problem that is ready to judge, as plain data that needs none of the caller's files.

import { builtInProblems } from '../../formats/built-in.js';
import { loadProblem } from '../../formats/load.js';
import { readTestFile } from '../../formats/stored-tests.js';
import type { Docket } from '../../judge/judge-source.js';
import type { Runtime } from '../../languages/runtime.js';
import type { CheckerChoice, Problem, ProgramCode, TestCase } from '../../model/problem.js';
import { readTool } from '../../programs/tool.js';
import { hashOf } from '../../support/hash.js';

const CARRIED = ['id', 'limits', 'io', 'groups', 'scoringRules', 'answersAreHints', 'maxPasses', 'warnings'] as const;

export interface Parcel extends Pick<Problem, (typeof CARRIED)[number] | 'interactor'> {
  notation: string | undefined;
  /** A built-in problem's checker is named, and the worker uses its own copy. */
  checker: CheckerChoice | { kind: 'built-in'; problem: string };
  /** With a content hash in place of each path. */
  tests: TestCase[];
}

export interface Packed {
  hash: string;
  /** By content hash: a test's path, or the parcel's own bytes. */
  contents: Map<string, string | Buffer>;
}

export const mapPaths = (test: TestCase, change: (path: string) => string): TestCase => ({
  ...test,
  inputPath: change(test.inputPath),
  answerPath: change(test.answerPath),
  files: Object.fromEntries(Object.entries(test.files ?? {}).map(([name, path]) => [name, change(path)])),
});

const packProgram = (runtime: Runtime, code: ProgramCode): ProgramCode => {
  const { kind, path, protocol, args } = code;
  return { kind, path, protocol, args, source: readTool(runtime, code) };
};

const packChecker = async (runtime: Runtime, { checker }: Problem): Promise<Parcel['checker']> => {
  if (checker.kind !== 'module') {
    return checker.kind === 'program' ? packProgram(runtime, checker) : checker;
  }
  const builtIn = await Promise.all(builtInProblems().map((id) => loadProblem(id)));
  const twin = builtIn.find((other) => other.checker.kind === 'module' && other.checker.script === checker.script);
  return twin === undefined ? checker : { kind: 'built-in', problem: twin.id };
};

export const pack = async (runtime: Runtime, { problem, tests }: Docket): Promise<Packed> => {
  const contents: Packed['contents'] = new Map();
  const addFile = (path: string): string => {
    const hash = hashOf(readTestFile(path));
    contents.set(hash, path);
    return hash;
  };
  const parcel: Parcel = {
    ...(Object.fromEntries(CARRIED.map((key) => [key, problem[key]])) as Pick<Problem, (typeof CARRIED)[number]>),
    notation: problem.notation?.text,
    checker: await packChecker(runtime, problem),
    interactor: problem.interactor && packProgram(runtime, problem.interactor),
    tests: tests.map((test) => mapPaths(test, addFile)),
  };
  const bytes = Buffer.from(JSON.stringify(parcel));
  return { hash: hashOf(bytes), contents: contents.set(hashOf(bytes), bytes) };
};
