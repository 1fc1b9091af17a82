import type { Runtime } from '../languages/runtime.js';
import { findToolchain, MissingToolchain } from '../languages/toolchain.js';

/** The ids of the languages that this machine can judge. */
export const installedLanguages = async ({ config }: Runtime): Promise<string[]> => {
  const found = config.languages.map((language) =>
    findToolchain(language).then(
      () => [language.id],
      (error: unknown) => (error instanceof MissingToolchain ? [] : Promise.reject(error)),
    ),
  );
  return (await Promise.all(found)).flat();
};
