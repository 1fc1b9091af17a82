import { AssizeError } from '../../support/errors.js';
import { isSettings, readList } from './settings.js';
import type { SettingsFile } from './settings-file.js';

/** What a test or a group passes to each program. */
export interface Arguments {
  submission: readonly string[];
  output: readonly string[];
  /** The output validator that the settings choose by name, if any. */
  outputName?: string | undefined;
  /** The arguments of the input validator that has any of these `names`. */
  input(names: readonly string[]): readonly string[];
}

export const NO_ARGUMENTS: Arguments = { submission: [], output: [], input: () => [] };

const readInputArguments = (value: unknown, path: string, key: string): Arguments['input'] => {
  if (!isSettings(value)) {
    const words = readList(path, key, value);
    return () => words;
  }
  const entries = typeof value.name === 'string' ? [[value.name, value.flags] as const] : Object.entries(value);
  const lists = entries.map(([name, words]) => ({ name, words: readList(path, `${key}.${name}`, words) }));
  return (names) => lists.find(({ name }) => names.includes(name))?.words ?? [];
};

/** Each key of the file replaces what is inherited. The older versions say "flags" for "args". */
export const argumentsOf = (file: SettingsFile | undefined, inherited: Arguments): Arguments => {
  if (file === undefined) {
    return inherited;
  }
  const { path, verbatim } = file;
  if (verbatim.static_validation_score !== undefined) {
    throw new AssizeError(
      'problem',
      `${path}: Assize cannot run a static validator. Remove static_validation_score to judge without it.`,
    );
  }
  const keyFor = (side: string): string | undefined =>
    [`${side}_validator_args`, `${side}_validator_flags`].find((key) => key in verbatim);
  const inputKey = keyFor('input');
  const outputKey = keyFor('output');
  const given = verbatim[outputKey ?? ''];
  const named = isSettings(given) && typeof given.name === 'string' ? given : undefined;
  return {
    ...inherited,
    ...('args' in verbatim && { submission: readList(path, 'args', verbatim.args) }),
    ...(inputKey && { input: readInputArguments(verbatim[inputKey], path, inputKey) }),
    ...(outputKey && {
      output: readList(path, outputKey, named ? named.flags : given),
      outputName: named?.name as string | undefined,
    }),
  };
};
