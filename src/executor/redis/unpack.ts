import { existsSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { builtInProblems } from '../../formats/built-in.js';
import { loadProblem, withOverrides } from '../../formats/load.js';
import { type Docket, docketOf } from '../../judge/judge-source.js';
import type { Runtime } from '../../languages/runtime.js';
import type { CheckerChoice, Problem } from '../../model/problem.js';
import { parseNotation } from '../../notation/parse.js';
import { cachedFile, cacheRoot } from '../../support/cache.js';
import { hashOf } from '../../support/hash.js';
import { secretKey } from '../../support/secret-key.js';
import { mapPaths, type Parcel } from './parcel.js';
import { Refused, vetParcel } from './vet.js';

/** The caller's tray lacks something, or holds it damaged. */
export class MissingData extends Error {}

export type Fetch = (hash: string) => Promise<Buffer | null>;

const KIND = 'fetched';

/** The path of the data with this hash. It is fetched only if the cache lacks it, and kept only if it has that hash. */
const obtain = async (hash: string, fetch: Fetch): Promise<string> => {
  const key = await secretKey(KIND, hash);
  const path = join(cacheRoot(), KIND, key);
  if (existsSync(path)) {
    if (hashOf(readFileSync(path)) === hash) {
      // Marks it as in use: see pruneCache.
      utimesSync(path, new Date(), new Date());
      return path;
    }
    rmSync(path, { force: true });
  }
  const bytes = await fetch(hash);
  if (bytes === null || hashOf(bytes) !== hash) {
    throw new MissingData();
  }
  return cachedFile(KIND, key, bytes);
};

const checkerOf = async ({ checker }: Parcel): Promise<CheckerChoice> => {
  if (checker.kind !== 'built-in') {
    return checker;
  }
  if (!builtInProblems().includes(checker.problem)) {
    throw new Refused(`This worker has no built-in problem ${checker.problem}.`);
  }
  return (await loadProblem(checker.problem)).checker;
};

export const unpack = async (runtime: Runtime, hash: string, fetch: Fetch, trustModules: boolean): Promise<Docket> => {
  const parcel: Parcel = JSON.parse(readFileSync(await obtain(hash, fetch), 'utf8'));
  vetParcel(parcel, trustModules);
  const paths = new Map<string, string>();
  for (const part of parcel.tests.flatMap(({ inputPath, answerPath, files = {} }) => [
    inputPath,
    answerPath,
    ...Object.values(files),
  ])) {
    paths.set(part, paths.get(part) ?? (await obtain(part, fetch)));
  }
  const tests = parcel.tests.map((test) => mapPaths(test, (part) => paths.get(part)!));
  const { id, limits, io, groups, scoringRules, answersAreHints, maxPasses, warnings, interactor, notation } = parcel;
  const described: Problem = {
    ...{ id, limits, io, groups, scoringRules, answersAreHints, maxPasses, warnings, interactor },
    ...{ title: id, directory: '', samples: [], validators: [], solutions: [], testsFolder: undefined },
    notation: notation === undefined ? undefined : parseNotation(notation),
    checker: await checkerOf(parcel),
    loadTests: async () => tests,
  };
  return docketOf(runtime, await withOverrides(described, {}), tests);
};
