import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isFile } from '../support/files.js';
import { GIB } from '../support/units.js';
import type { Settings } from './config-file.js';
import { BUILT_IN_LANGUAGES, forInstalledTool } from './table.js';

export interface Config extends Settings {
  /** Where the user's config file is, or would be. */
  path: string;
}

export const DEFAULT_COMPILE_LIMITS: Settings['compileLimits'] = { timeMs: 30_000, memoryBytes: 2 * GIB };

/** The built-in languages with the user's changes. The current folder is never searched: it may hold submissions. */
export const loadConfig = async (given: string | undefined): Promise<Config> => {
  const named = given || process.env.ASSIZE_CONFIG;
  const path = resolve(named || join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'assize/config.yaml'));
  const languages = BUILT_IN_LANGUAGES.map((language) => forInstalledTool(language));
  const defaults = { path, languages, compileLimits: DEFAULT_COMPILE_LIMITS };
  if (!named && !isFile(path)) {
    return defaults;
  }
  const { readConfigFile } = await import('./config-file.js');
  return { path, ...readConfigFile(path, defaults) };
};
