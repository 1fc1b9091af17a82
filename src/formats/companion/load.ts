// A problem that `assize listen` took from a problem's page: a companion.yaml, samples/ and perhaps tests/.
// The rest of the folder is the contestant's own, so no other file in it is taken for a test.

import { basename, dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { WHOLE_GROUP } from '../../model/groups.js';
import { BLANK_PROBLEM, type ProblemSpec } from '../../model/problem.js';
import { parseNotation } from '../../notation/parse.js';
import { requireSatisfiable } from '../../notation/satisfiable.js';
import { AssizeError } from '../../support/errors.js';
import { readYaml, type YamlFile } from '../../support/yaml-file.js';
import { atKey } from '../assize/at-key.js';
import { findAnsweredTests, readIo, readLimits } from '../assize/load.js';
import { problemSchema } from '../assize/schema.js';
import { checkerNamed } from '../code.js';
import type { Format } from '../format.js';
import { findPlainStatement } from '../statement-files.js';

export const COMPANION_FILE = 'companion.yaml';
export const SAMPLES_FOLDER = 'samples';
export const TESTS_FOLDER = 'tests';

const { format, title, limits, files, checker } = problemSchema.shape;

const companionSchema = z.strictObject({
  format,
  title,
  contest: z.optional(z.string()),
  url: z.optional(z.string()),
  /** The contestant adds this from the statement, for stress tests. */
  input: z.optional(z.string()),
  limits,
  files,
  checker,
  interactive: z.optional(z.boolean()),
});

export type CompanionFile = z.infer<typeof companionSchema>;

export const readCompanionFile = (path: string): YamlFile<CompanionFile> => readYaml(path, companionSchema, 'problem');

const interactiveWarning = (id: string): string =>
  `${id} is interactive, and its page gives no interactor. The samples are given as plain input, so a correct program that asks other questions will fail them.`;

const loadCompanion = (path: string): ProblemSpec => {
  const directory = dirname(path);
  const id = basename(directory);
  const file = readCompanionFile(path);
  const { data } = file;
  const { input: notation } = data;
  if (notation !== undefined) {
    atKey(file, ['input'], () => requireSatisfiable(parseNotation(notation)));
  }
  const samples = findAnsweredTests(directory, SAMPLES_FOLDER, 'sample');
  const added = findAnsweredTests(directory, TESTS_FOLDER, TESTS_FOLDER);
  const tests = [...samples.tests, ...added.tests].map((test) => ({
    name: test.name,
    sample: samples.tests.includes(test),
    input: test.inputPath,
    answerPath: test.answerPath,
    groups: [WHOLE_GROUP.name],
  }));
  if (tests.length === 0) {
    throw new AssizeError(
      'problem',
      `${directory} has no tests. Add ${SAMPLES_FOLDER}/1.in and ${SAMPLES_FOLDER}/1.ans.`,
    );
  }
  const seriousWarnings = data.interactive ? [interactiveWarning(id)] : [];
  return {
    ...BLANK_PROBLEM,
    id,
    title: data.title ?? id,
    directory,
    statement: findPlainStatement(directory),
    samples: samples.tests,
    warnings: [...seriousWarnings, ...samples.warnings, ...added.warnings],
    seriousWarnings,
    notation,
    limits: readLimits(data.limits ?? {}),
    io: readIo(data.files),
    checker: atKey(file, ['checker'], () => checkerNamed(data.checker ?? 'tokens', directory)),
    testPlan: { tests, order: 'as-listed', lineEnds: 'unix' },
    testsFolder: join(directory, TESTS_FOLDER),
  };
};

export const companion: Format = {
  fileNames: [COMPANION_FILE],
  matches: (path) => basename(path).toLowerCase() === COMPANION_FILE,
  isPackage: false,
  load: loadCompanion,
};
