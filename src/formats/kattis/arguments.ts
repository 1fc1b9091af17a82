import { AssizeError } from '../../support/errors.js';
import { isSettings, type SettingsFile, wordsOf } from './settings-file.js';

/** What a test or a group passes to each program. */
export interface Arguments {
  submission: readonly string[];
  output: readonly string[];
  /** The one output validator that is asked for, if any. */
  outputName?: string | undefined;
  /** `names` are those that the input validator goes by. */
  input(names: readonly string[]): readonly string[];
}

export const NO_ARGUMENTS: Arguments = { submission: [], output: [], input: () => [] };

const readInputArguments = (value: unknown, path: string, key: string): Arguments['input'] => {
  if (!isSettings(value)) {
    const words = wordsOf(value, path, key);
    return () => words;
  }
  const entries = typeof value.name === 'string' ? [[value.name, value.flags] as const] : Object.entries(value);
  const lists = entries.map(([name, words]) => ({ name, words: wordsOf(words, path, `${key}.${name}`) }));
  return (names) => lists.find(({ name }) => names.includes(name))?.words ?? [];
};

/** Each key of the file replaces what is inherited. The older versions say "flags" for "args". */
export const argumentsOf = (file: SettingsFile | undefined, inherited: Arguments): Arguments => {
  if (file === undefined) {
    return inherited;
  }
  const { path, typed } = file;
  if (typed.static_validation_score !== undefined) {
    throw new AssizeError(
      'problem',
      `${path}: Assize cannot run a static validator. Remove static_validation_score to judge without it.`,
    );
  }
  const keyFor = (side: string): string | undefined =>
    [`${side}_validator_args`, `${side}_validator_flags`].find((key) => key in typed);
  const [inputKey, outputKey] = [keyFor('input'), keyFor('output')];
  const given = typed[outputKey ?? ''];
  const named = isSettings(given) && typeof given.name === 'string' ? given : undefined;
  return {
    ...inherited,
    ...('args' in typed && { submission: wordsOf(typed.args, path, 'args') }),
    ...(inputKey && { input: readInputArguments(typed[inputKey], path, inputKey) }),
    ...(outputKey && {
      output: wordsOf(named ? named.flags : given, path, outputKey),
      outputName: named?.name as string | undefined,
    }),
  };
};
