import { basename, dirname, join } from 'node:path';
import { DEFAULT_LIMITS, type Limits } from '../../model/problem.js';
import type { Constants } from '../../model/program.js';
import { TOOL_LIMITS } from '../../programs/tool.js';
import { decodeText } from '../../support/decode.js';
import { AssizeError } from '../../support/errors.js';
import { isFile, readBounded } from '../../support/files.js';
import { KIB, MIB } from '../../support/units.js';
import type { KattisVersion } from './data-group.js';
import { badSetting, isSettings, readSettings, type Settings, unknownKeys, wordsOf } from './settings-file.js';

/** What problem.yaml says, in the same terms for every version. */
export interface Metadata {
  path: string;
  directory: string;
  version: KattisVersion;
  isLegacy: boolean;
  values: Settings;
  title: string | undefined;
  /** The words of `type` and `validation`. */
  traits: ReadonlySet<string>;
  limits: Limits;
  maxCodeBytes: number | undefined;
  maxPasses: number | undefined;
  validatorFlags: readonly string[];
  languages: readonly string[] | undefined;
  constants: Constants | undefined;
  /** Every reader adds to these. */
  warnings: string[];
}

const VERSIONS: Readonly<Record<string, KattisVersion>> = {
  legacy: 'legacy',
  'legacy-icpc': 'legacy-icpc',
  '2023-07-draft': '2023-07-draft',
  '2023-07': '2023-07-draft',
  '2025-09-draft': '2025-09',
  '2025-09': '2025-09',
};

const KEYS = `problem_format_version type name uuid version author credits source source_url license rights_owner
  embargo_until limits validation validator_flags grading scoring keywords languages allow_file_writing constants`;
const LIMIT_KEYS = `time_multiplier time_safety_margin time_multipliers time_limit time_resolution memory output code
  compilation_time compilation_memory validation_time validation_memory validation_output validation_passes`;
const TRAITS = ['pass-fail', 'scoring', 'interactive', 'multi-pass', 'default', 'custom', 'score'];

const readVersion = (path: string, stated: unknown): KattisVersion => {
  const name = String(stated ?? 'legacy');
  if (!Object.hasOwn(VERSIONS, name)) {
    throw badSetting(path, 'problem_format_version', `legacy, legacy-icpc, 2023-07-draft or 2025-09, not "${name}"`);
  }
  return VERSIONS[name]!;
};

const readTraits = (path: string, { type, validation }: Settings): Set<string> => {
  // Early drafts gave `validation` as a set of switches.
  const switches = isSettings(validation) && Object.keys(validation).filter((key) => validation[key]);
  const words = [...wordsOf(type, path, 'type'), ...wordsOf(switches || validation, path, 'validation')];
  const lacking = words.find((word) => !TRAITS.includes(word));
  if (lacking !== undefined) {
    throw new AssizeError(
      'problem',
      `${path}: Assize cannot judge "${lacking}" problems. It takes pass-fail, scoring, interactive and multi-pass ones.`,
    );
  }
  return new Set(words);
};

const readConstants = (path: string, constants: unknown): Constants | undefined => {
  if (constants === undefined || constants === null) {
    return undefined;
  }
  if (!isSettings(constants)) {
    throw badSetting(path, 'constants', 'a set of names and values');
  }
  return Object.fromEntries(
    Object.entries(constants).flatMap(([name, given]) => {
      const variants = isSettings(given) ? given : { value: given };
      if (variants.value === undefined || typeof variants.value === 'object') {
        throw badSetting(path, `constants.${name}`, 'a number, a text, or a set of them that has the key "value"');
      }
      const named = Object.entries(variants).map(([variant, value]) => [`${name}.${variant}`, String(value)]);
      return [[name, String(variants.value)], ...named];
    }),
  );
};

/** Contest archives keep the limit that was used in one of DOMjudge's files. */
const timeLimitBeside = (directory: string): number | undefined =>
  (
    [
      ['.timelimit', /^\s*([\d.]+)\s*$/],
      ['domjudge-problem.ini', /^\s*timelimit\s*=\s*["']?([\d.]+)/m],
    ] as const
  )
    .filter(([name]) => isFile(join(directory, name)))
    .map(([name, pattern]) => Number(pattern.exec(decodeText(readBounded(join(directory, name), MIB, 'problem')))?.[1]))
    .find((seconds) => seconds > 0);

const titleOf = (name: unknown): string | undefined => {
  const title = isSettings(name) ? (name.en ?? Object.values(name)[0]) : name;
  return typeof title === 'string' ? title : undefined;
};

export const readMetadata = (path: string): Metadata => {
  const directory = dirname(path);
  const { values, typed } = readSettings(path);
  const version = readVersion(path, typed.problem_format_version);
  const traits = readTraits(path, values);
  const stated = values.limits ?? {};
  if (!isSettings(stated)) {
    throw badSetting(path, 'limits', 'a set of keys and values');
  }
  const limits: Settings = { ...stated, time_limit: stated.time_limit ?? timeLimitBeside(directory) };
  const limit = (key: string, unit: number): number | undefined => {
    const value = limits[key] ?? undefined;
    if (value !== undefined && !(Number(value) > 0 && Number.isFinite(Number(value)))) {
      throw badSetting(path, `limits.${key}`, 'a number above 0');
    }
    return value === undefined ? undefined : Math.round(Number(value) * unit);
  };
  const languages = wordsOf(values.languages, path, 'languages');
  const warnings = [...unknownKeys(basename(path), values, KEYS), ...unknownKeys(basename(path), stated, LIMIT_KEYS)];
  if ((limit('validation_time', 1000) ?? 0) > TOOL_LIMITS.cpuMs) {
    warnings.push(`${basename(path)}: validation_time is ignored. A validator has ${TOOL_LIMITS.cpuMs / 1000} s.`);
  }
  return {
    path,
    directory,
    version,
    isLegacy: version.startsWith('legacy'),
    values: { ...values, limits },
    title: titleOf(typed.name),
    traits,
    limits: {
      timeMs: limit('time_limit', 1000) ?? DEFAULT_LIMITS.timeMs,
      memoryBytes: limit('memory', MIB) ?? 2048 * MIB,
      outputBytes: limit('output', MIB) ?? DEFAULT_LIMITS.outputBytes,
    },
    maxCodeBytes: limit('code', KIB),
    maxPasses: traits.has('multi-pass') ? (limit('validation_passes', 1) ?? 2) : undefined,
    validatorFlags: wordsOf(typed.validator_flags, path, 'validator_flags'),
    languages: languages.length === 0 || languages.includes('all') ? undefined : languages,
    constants: readConstants(path, typed.constants),
    warnings,
  };
};
