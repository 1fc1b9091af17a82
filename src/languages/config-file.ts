import * as z from 'zod/mini';
import { durationText, formatOne, sizeText } from '../support/schemas.js';
import { nearest, suggest } from '../support/suggest.js';
import { parseDuration, parseSize } from '../support/units.js';
import { readYaml, type YamlFile } from '../support/yaml-file.js';
import { standardsOf } from './cpp-standards.js';
import { type Language, words } from './language.js';
import { PLACEHOLDER_NAMES, placeholdersIn } from './placeholders.js';
import { BUILT_IN_LANGUAGES, FIRST_LANGUAGES, forInstalledTool } from './table.js';

const wordList = z.pipe(
  z.union([z.string(), z.array(z.string())], 'a list of words, or one line of them (quote a {placeholder})'),
  z.transform((value) => (typeof value === 'string' ? words(value) : value)),
);

const languageChanges = z.partial(
  z.strictObject({
    name: z.string(),
    extensions: wordList,
    sourceEncoding: z.enum(['any', 'utf-8', 'declared']),
    tool: wordList,
    install: z.string(),
    version: wordList,
    locate: wordList,
    packages: wordList,
    compile: wordList,
    run: wordList,
    env: z.record(z.string(), z.pipe(z.union([z.string(), z.number()], 'text or a number'), z.transform(String))),
    readable: wordList,
    readsMemoryMap: z.boolean(),
    timeFactor: z.number().check(z.gte(0.1, 'from 0.1 to 100'), z.lte(100, 'from 0.1 to 100')),
    outOfMemory: z.array(z.string()),
    threadCrash: z.array(z.string()),
    selfTest: z.string(),
  }),
);

const schema = z.strictObject({
  format: z.optional(formatOne),
  languages: z.optional(z.record(z.string(), languageChanges)),
  compileLimits: z.optional(z.partial(z.strictObject({ time: durationText, memory: sizeText }))),
});

type LanguageChanges = z.infer<typeof languageChanges>;

export interface Settings {
  languages: readonly Language[];
  compileLimits: { timeMs: number; memoryBytes: number };
}

const blankLanguage = (id: string): Language => ({
  id,
  name: id,
  extensions: [],
  tool: [],
  run: [],
  version: ['--version'],
  timeFactor: 1,
  install: '',
});

const REQUIRED_KEYS = ['extensions', 'tool', 'run'] as const;

const checkComplete = (file: YamlFile<unknown>, language: Language, builtInIds: readonly string[]): void => {
  const missing = REQUIRED_KEYS.filter((key) => language[key].length === 0);
  if (missing.length > 0) {
    const near = nearest(language.id, builtInIds);
    const hint = near === undefined || near === language.id ? '' : ` Or did you mean ${near}?`;
    throw file.errorAt(
      ['languages', language.id],
      `lacks ${missing.join(', ')}. A language needs extensions, tool and run.${hint}`,
    );
  }
};

const checkPlaceholders = (
  file: YamlFile<unknown>,
  id: string,
  changes: LanguageChanges,
  builtIn: Language | undefined,
): void => {
  const known = [
    ...PLACEHOLDER_NAMES,
    ...[...(builtIn?.compile ?? []), ...(builtIn?.run ?? [])].flatMap(placeholdersIn),
  ];
  for (const key of ['compile', 'run', 'readable', 'env'] as const) {
    const names = Object.values(changes[key] ?? []).flatMap(placeholdersIn);
    const unknown = names.find((name) => !known.includes(name));
    if (unknown !== undefined) {
      throw file.errorAt(
        ['languages', id, key],
        `has the unknown placeholder {${unknown}}. ${suggest(unknown, PLACEHOLDER_NAMES)}`,
      );
    }
  }
};

/**
 * The built-in language that an entry changes. A whole definition of a later language stands alone: it may be older than
 * the built-in one, whose other keys would break it.
 */
const baseOf = (id: string, changes: LanguageChanges, builtIns: readonly Language[]): Language | undefined => {
  const standsAlone =
    REQUIRED_KEYS.every((key) => changes[key] !== undefined) && !FIRST_LANGUAGES.some((first) => first.id === id);
  const builtIn = builtIns.find((language) => language.id === id);
  return builtIn === undefined || standsAlone ? undefined : forInstalledTool(builtIn, changes.tool);
};

const configureLanguage = (
  file: YamlFile<unknown>,
  id: string,
  changes: LanguageChanges,
  builtIns: readonly Language[],
): Language => {
  const builtIn = baseOf(id, changes, builtIns);
  const merged = { ...blankLanguage(id), ...builtIn, ...changes, env: { ...builtIn?.env, ...changes.env } };
  const builtInIds = builtIns.map((language) => language.id);
  checkComplete(file, merged, builtInIds);
  checkPlaceholders(file, id, changes, builtIn);
  return {
    ...merged,
    extensions: merged.extensions.map((extension) => extension.toLowerCase().replace(/^\.?/, '.')),
    install: merged.install || `put ${merged.tool[0]} on PATH`,
  };
};

/** The built-in languages, with C++'s standards made from `cpp` as the config file has it. */
const withConfiguredCpp = (file: YamlFile<unknown>, changes: LanguageChanges = {}): Language[] => {
  const standards = standardsOf(configureLanguage(file, 'cpp', changes, BUILT_IN_LANGUAGES));
  return BUILT_IN_LANGUAGES.map((language) => standards.find(({ id }) => id === language.id) ?? language);
};

export const readConfigFile = (path: string, defaults: Pick<Settings, 'compileLimits'>): Settings => {
  const file = readYaml(path, schema, 'usage');
  const { languages = {}, compileLimits: { time, memory } = {} } = file.data;
  const bases = withConfiguredCpp(file, languages.cpp);
  const configured = Object.entries(languages).map(([id, changes]) => configureLanguage(file, id, changes, bases));
  // A language that names its extensions goes first, so that it can take one from a built-in language.
  const withExtensions = configured.filter(({ id }) => languages[id]?.extensions !== undefined);
  const builtIns = bases.map(
    (language) => configured.find(({ id }) => id === language.id) ?? forInstalledTool(language),
  );
  return {
    languages: [...new Set([...withExtensions, ...builtIns])],
    compileLimits: {
      timeMs: time === undefined ? defaults.compileLimits.timeMs : parseDuration(time, 'time'),
      memoryBytes: memory === undefined ? defaults.compileLimits.memoryBytes : parseSize(memory, 'memory'),
    },
  };
};
