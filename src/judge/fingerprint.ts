import { hashOfCode } from '../formats/code.js';
import { readTestFile } from '../formats/stored-tests.js';
import { readAssets } from '../languages/assets.js';
import { languageById } from '../languages/detect.js';
import type { Runtime } from '../languages/runtime.js';
import { findToolchain } from '../languages/toolchain.js';
import { hashOf } from '../support/hash.js';
import { VERSION } from '../support/package.js';
import type { Docket } from './judge-source.js';

/** Changes with anything on the problem's side that could change a result. */
export const fingerprintDocket = (runtime: Runtime, { problem, tests }: Docket): string => {
  const { id, limits, io, groups, checker, notation } = problem;
  const data = tests.map(({ inputPath, answerPath, files = {}, ...rest }) => [
    rest,
    Object.entries(files).map(([name, path]) => hashOf(name, readTestFile(path))),
    hashOf(readTestFile(inputPath), readTestFile(answerPath)),
  ]);
  const checking = 'path' in checker ? [hashOfCode(runtime, checker), notation?.text] : checker;
  const talking = [hashOfCode(runtime, problem.interactor), problem.maxPasses];
  const { scoringRules, admission } = problem;
  const included = Object.values(admission?.included?.folders ?? {}).map((folder) =>
    readAssets(folder, admission?.included?.constants),
  );
  return hashOf(
    VERSION,
    JSON.stringify([id, limits, io, groups, scoringRules, admission, included, checking, talking, data]),
  );
};

/** The same for the machine's side: the language's row, its toolchain and the isolation. */
export const fingerprintLanguage = async ({ config, sandbox }: Runtime, id: string): Promise<string> => {
  const language = languageById(config.languages, id);
  const version = await findToolchain(language).then(
    (toolchain) => toolchain.version,
    () => '',
  );
  return hashOf(JSON.stringify([language, version, config.compileLimits, sandbox.machine.isolation]));
};
