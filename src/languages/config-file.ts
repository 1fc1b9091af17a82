import * as z from 'zod/mini';
import { durationText, formatOne, sizeText } from '../support/schemas.js';
import { nearest, suggest } from '../support/suggest.js';
import { parseDuration, parseSize } from '../support/units.js';
import { readYaml, type YamlFile } from '../support/yaml-file.js';
import { type Language, words } from './language.js';
import { PLACEHOLDER_NAMES, placeholdersIn } from './placeholders.js';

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
    compile: wordList,
    run: wordList,
    env: z.record(z.string(), z.pipe(z.union([z.string(), z.number()], 'text or a number'), z.transform(String))),
    readable: wordList,
    timeFactor: z.number().check(z.gte(0.1, 'from 0.1 to 100'), z.lte(100, 'from 0.1 to 100')),
    outOfMemory: z.array(z.string()),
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

const checkComplete = (file: YamlFile<unknown>, language: Language, builtInIds: readonly string[]): void => {
  const missing = (['extensions', 'tool', 'run'] as const).filter((key) => language[key].length === 0);
  if (missing.length > 0) {
    const near = nearest(language.id, builtInIds);
    const hint = near === undefined || near === language.id ? '' : ` Or did you mean ${near}?`;
    throw file.errorAt(
      ['languages', language.id],
      `lacks ${missing.join(', ')}. A language needs extensions, tool and run.${hint}`,
    );
  }
};

const checkPlaceholders = (file: YamlFile<unknown>, id: string, changes: LanguageChanges): void => {
  for (const key of ['compile', 'run', 'readable', 'env'] as const) {
    const names = Object.values(changes[key] ?? []).flatMap(placeholdersIn);
    const unknown = names.find((name) => !PLACEHOLDER_NAMES.includes(name));
    if (unknown !== undefined) {
      throw file.errorAt(
        ['languages', id, key],
        `has the unknown placeholder {${unknown}}. ${suggest(unknown, PLACEHOLDER_NAMES)}`,
      );
    }
  }
};

const configureLanguage = (
  file: YamlFile<unknown>,
  id: string,
  changes: LanguageChanges,
  builtIns: readonly Language[],
): Language => {
  const builtIn = builtIns.find((language) => language.id === id);
  const merged = { ...blankLanguage(id), ...builtIn, ...changes, env: { ...builtIn?.env, ...changes.env } };
  const builtInIds = builtIns.map((language) => language.id);
  checkComplete(file, merged, builtInIds);
  checkPlaceholders(file, id, changes);
  return {
    ...merged,
    extensions: merged.extensions.map((extension) => extension.toLowerCase().replace(/^\.?/, '.')),
    install: merged.install || `put ${merged.tool[0]} on PATH`,
  };
};

export const readConfigFile = (path: string, defaults: Settings): Settings => {
  const file = readYaml(path, schema, 'usage');
  const { languages = {}, compileLimits: { time, memory } = {} } = file.data;
  const configured = Object.entries(languages).map(([id, changes]) =>
    configureLanguage(file, id, changes, defaults.languages),
  );
  // A language that names its extensions goes first, so that it can take one from a built-in language.
  const withExtensions = configured.filter(({ id }) => languages[id]?.extensions !== undefined);
  const builtIns = defaults.languages.map((language) => configured.find(({ id }) => id === language.id) ?? language);
  return {
    languages: [...new Set([...withExtensions, ...builtIns])],
    compileLimits: {
      timeMs: time === undefined ? defaults.compileLimits.timeMs : parseDuration(time, 'time'),
      memoryBytes: memory === undefined ? defaults.compileLimits.memoryBytes : parseSize(memory, 'memory'),
    },
  };
};
