import { hashOf } from '../support/hash.js';
import { languageById } from './detect.js';
import type { Runtime } from './runtime.js';
import { findToolchain } from './toolchain.js';

/** Changes with anything on the machine's side that could change a result: the language, its toolchain and the isolation. */
export const fingerprintLanguage = async ({ config, sandbox }: Runtime, id: string): Promise<string> => {
  const language = languageById(config.languages, id);
  const version = await findToolchain(language).then(
    (toolchain) => toolchain.version,
    () => '',
  );
  return hashOf(JSON.stringify([language, version, config.compileLimits, sandbox.machine.isolation]));
};
