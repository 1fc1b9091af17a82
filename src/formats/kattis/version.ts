import { badSetting } from './settings.js';

export type KattisVersion = 'legacy' | 'legacy-icpc' | '2023-07-draft' | '2025-09';

/** Each way to write `problem_format_version`. */
const VERSIONS = new Map<string, KattisVersion>([
  ['legacy', 'legacy'],
  ['legacy-icpc', 'legacy-icpc'],
  ['2023-07-draft', '2023-07-draft'],
  ['2023-07', '2023-07-draft'],
  ['2025-09-draft', '2025-09'],
  ['2025-09', '2025-09'],
]);

export const isLegacyVersion = (version: KattisVersion): boolean => version === 'legacy' || version === 'legacy-icpc';

export const readVersion = (path: string, stated: unknown): KattisVersion => {
  const version = VERSIONS.get(String(stated ?? 'legacy'));
  if (version === undefined) {
    throw badSetting(path, 'problem_format_version', 'legacy, legacy-icpc, 2023-07-draft or 2025-09', stated);
  }
  return version;
};
