// Loading the YAML parser and the schema takes as long as twenty small tests, so a problem.yaml that passed is remembered.
import { readNote, writeNote } from '../../support/cache.js';
import type { AssizeError } from '../../support/errors.js';
import { readBounded } from '../../support/files.js';
import { hashOf } from '../../support/hash.js';
import { BUILD_ID, VERSION } from '../../support/package.js';
import { MIB } from '../../support/units.js';
import type { KeyPath, YamlFile } from '../../support/yaml-file.js';
import type { ProblemFile } from './schema.js';

export interface Description {
  data: ProblemFile;
  /** An error that names the file, the line and the key. */
  errorAt(keys: KeyPath, reason: string): Promise<AssizeError>;
}

interface Note {
  stamp: string;
  data: ProblemFile;
}

const KIND = 'descriptions';

export const readDescription = async (path: string): Promise<Description> => {
  const bytes = readBounded(path, MIB, 'problem');
  const parse = async (): Promise<YamlFile<ProblemFile>> => {
    const [{ parseYaml }, { problemSchema }] = await Promise.all([
      import('../../support/yaml-file.js'),
      import('./schema.js'),
    ]);
    return parseYaml(path, bytes, problemSchema, 'problem');
  };
  const [key, stamp] = [hashOf(path), hashOf(VERSION, BUILD_ID, bytes)];
  let note = readNote<Note>(KIND, key);
  if (note?.stamp !== stamp) {
    note = { stamp, data: (await parse()).data };
    try {
      writeNote(KIND, key, note);
    } catch {
      // Showing a problem needs no cache.
    }
  }
  return { data: note.data, errorAt: async (keys, reason) => (await parse()).errorAt(keys, reason) };
};
