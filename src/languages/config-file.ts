import * as z from 'zod/mini';
import { durationText, formatOne, sizeText } from '../support/schemas.js';
import { nearest, suggest } from '../support/suggest.js';
import { parseDuration, parseSize } from '../support/units.js';
import { readYaml, type YamlFile } from '../support/yaml-file.js';
import type { Language } from './language.js';
import { PLACEHOLDER, PLACEHOLDER_NAMES } from './placeholders.js';

const words = z.pipe(
  z.union([z.string(), z.array(z.string())], 'a list of words, or one line of them (quote a {placeholder})'),
  z.transform((value) => (typeof value === 'string' ? value.split(/\s+/).filter(Boolean) : value)),
);

const row = z.partial(
  z.strictObject({
    name: z.string(),
    extensions: words,
    tool: words,
    install: z.string(),
    version: words,
    locate: words,
    compile: words,
    run: words,
    env: z.record(z.string(), z.pipe(z.union([z.string(), z.number()], 'text or a number'), z.transform(String))),
    readable: words,
    timeFactor: z.number().check(z.gte(0.1, 'from 0.1 to 100'), z.lte(100, 'from 0.1 to 100')),
    outOfMemory: z.array(z.string()),
    selfTest: z.string(),
  }),
);

const schema = z.strictObject({
  format: z.optional(formatOne),
  languages: z.optional(z.record(z.string(), row)),
  compileLimits: z.optional(z.partial(z.strictObject({ time: durationText, memory: sizeText }))),
});

interface Settings {
  languages: readonly Language[];
  compileLimits: { timeMs: number; memoryBytes: number };
}

const mergeRow = (
  file: YamlFile<unknown>,
  id: string,
  changes: z.infer<typeof row>,
  table: readonly Language[],
): Language => {
  const blank = { id, name: id, extensions: [], tool: [], run: [], version: ['--version'], timeFactor: 1 };
  const builtIn = table.find((language) => language.id === id);
  const merged = { ...blank, install: '', ...builtIn, ...changes, env: { ...builtIn?.env, ...changes.env } };
  const missing = (['extensions', 'tool', 'run'] as const).filter((key) => merged[key].length === 0);
  if (missing.length > 0) {
    const near = nearest(
      id,
      table.map((language) => language.id),
    );
    const hint = near === undefined || near === id ? '' : ` Or did you mean ${near}?`;
    throw file.errorAt(
      ['languages', id],
      `lacks ${missing.join(', ')}. A language needs extensions, tool and run.${hint}`,
    );
  }
  for (const key of ['compile', 'run', 'readable', 'env'] as const) {
    const names = [
      ...Object.values(changes[key] ?? [])
        .join(' ')
        .matchAll(PLACEHOLDER),
    ].map((match) => match[1]!);
    const unknown = names.find((name) => !PLACEHOLDER_NAMES.includes(name));
    if (unknown !== undefined) {
      throw file.errorAt(
        ['languages', id, key],
        `has the unknown placeholder {${unknown}}. ${suggest(unknown, PLACEHOLDER_NAMES)}`,
      );
    }
  }
  return {
    ...merged,
    extensions: merged.extensions.map((extension) => extension.toLowerCase().replace(/^\.?/, '.')),
    install: merged.install || `put ${merged.tool[0]} on PATH`,
  };
};

export const readConfigFile = (path: string, defaults: Settings): Settings => {
  const file = readYaml(path, schema, 'usage');
  const { languages = {}, compileLimits: { time, memory } = {} } = file.data;
  const rows = Object.entries(languages).map(([id, changes]) => mergeRow(file, id, changes, defaults.languages));
  // A row that names its extensions goes first, so that it can take one from a built-in row.
  const claiming = rows.filter(({ id }) => languages[id]?.extensions !== undefined);
  const others = defaults.languages.map((language) => rows.find(({ id }) => id === language.id) ?? language);
  return {
    languages: [...new Set([...claiming, ...others])],
    compileLimits: {
      timeMs: time === undefined ? defaults.compileLimits.timeMs : parseDuration(time, 'time'),
      memoryBytes: memory === undefined ? defaults.compileLimits.memoryBytes : parseSize(memory, 'memory'),
    },
  };
};
