import { LineCounter, parseDocument, visit } from 'yaml';
import { fillConstants } from '../../languages/constants.js';
import type { Constants } from '../../model/program.js';
import { decodeText } from '../../support/decode.js';
import { AssizeError, messageOf } from '../../support/errors.js';
import { readBounded } from '../../support/files.js';
import { MIB } from '../../support/units.js';

export type Settings = Record<string, unknown>;

export interface SettingsFile {
  path: string;
  values: Settings;
  /** The same with every number as it was typed, since `1.0` and 2^63 must reach a program unchanged. */
  typed: Settings;
}

export const isSettings = (value: unknown): value is Settings =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const badSetting = (path: string, key: string, wanted: string): AssizeError =>
  new AssizeError('problem', `${path}: ${key} must be ${wanted}. Mend it.`);

/** As lenient as the format's own tools, which let a key be repeated. */
export const readSettings = (path: string, constants?: Constants): SettingsFile => {
  const lineCounter = new LineCounter();
  const text = fillConstants(decodeText(readBounded(path, MIB, 'problem')), constants);
  const options = { lineCounter, prettyErrors: false, uniqueKeys: false, merge: true, logLevel: 'error' } as const;
  const document = parseDocument(text, options);
  try {
    if (document.errors.length > 0) {
      throw document.errors[0];
    }
    const values: unknown = document.toJS() ?? {};
    if (!isSettings(values)) {
      throw new Error('it must hold keys and values');
    }
    visit(document, {
      Scalar: (_, node) => {
        node.value = typeof node.value === 'number' ? node.source : node.value;
      },
    });
    return { path, values, typed: document.toJS() ?? {} };
  } catch (error) {
    const line = Math.max(1, lineCounter.linePos(document.errors[0]?.pos[0] ?? 0).line);
    throw new AssizeError('problem', `${path}:${line}: this is not valid YAML: ${messageOf(error)}. Mend it.`);
  }
};

/** A list of words, given as a list or as one text. */
export const wordsOf = (value: unknown, path: string, key: string): string[] => {
  if (Array.isArray(value) && value.every((word) => typeof word !== 'object')) {
    return value.map(String);
  }
  if (typeof value === 'object' && value !== null) {
    throw badSetting(path, key, 'text or a list of texts');
  }
  return String(value ?? '').match(/\S+/g) ?? [];
};

export const unknownKeys = (path: string, settings: Settings, known: string): string[] =>
  Object.keys(settings)
    .filter((key) => !known.split(/\s+/).includes(key))
    .map((key) => `${path}: the key "${key}" is not part of the format, and is ignored.`);
