// A prepared problem as plain data that needs none of the caller's files.

import { readTestFile } from '../../formats/stored-tests.js';
import type { TestCase } from '../../model/test-plan.js';
import type { EvaluatorCode } from '../../programs/evaluator-code.js';
import { hashOf } from '../../support/hash.js';
import type { PreparedProblem } from '../../testset/prepare.js';

/** The fields of a problem that a worker needs. */
const SENT_FIELDS = [
  'id',
  'hash',
  'task',
  'maxPasses',
  'limits',
  'io',
  'groups',
  'scoreType',
  'submissionRules',
  'includedFiles',
  'defaultCheckerSettings',
  'warnings',
] as const;

type SentFields = Pick<PreparedProblem, (typeof SENT_FIELDS)[number]>;

export interface JobPayload extends SentFields {
  evaluator: EvaluatorCode;
  /** With a content hash in place of each path. */
  tests: TestCase[];
}

/** All that a worker fetches for one problem. */
export interface Blobs {
  payloadHash: string;
  /** By content hash: the path of a test's file, or the payload's own bytes. */
  contents: Map<string, string | Buffer>;
}

export const sentFieldsOf = (problem: SentFields): SentFields =>
  Object.fromEntries(SENT_FIELDS.map((key) => [key, problem[key]])) as SentFields;

export const mapPaths = (test: TestCase, change: (path: string) => string): TestCase => ({
  ...test,
  guard: undefined,
  inputPath: change(test.inputPath),
  answerPath: change(test.answerPath),
  files: Object.fromEntries(Object.entries(test.files ?? {}).map(([name, path]) => [name, change(path)])),
});

export const blobsOf = (problem: PreparedProblem): Blobs => {
  const contents: Blobs['contents'] = new Map();
  const addFile = (path: string): string => {
    const hash = hashOf(readTestFile(path));
    contents.set(hash, path);
    return hash;
  };
  const payload: JobPayload = {
    ...sentFieldsOf(problem),
    evaluator: problem.evaluator.code,
    tests: problem.tests.map((test) => mapPaths(test, addFile)),
  };
  const bytes = Buffer.from(JSON.stringify(payload));
  const payloadHash = hashOf(bytes);
  contents.set(payloadHash, bytes);
  return { payloadHash, contents };
};
