// A package's programs are built from source: its binaries are for Windows.

import { basename, dirname, extname, join } from 'node:path';
import type { ProgramSpec } from '../../model/program.js';
import type { ExampleSolution, ExpectedVerdict } from '../../model/solution.js';
import { ANY_REJECTION } from '../../model/solution.js';
import { type Manifest, quoted } from './manifest.js';
import { all, type Element, first } from './xml.js';

const LANGUAGES: readonly (readonly [RegExp, string])[] = [
  [/^cpp\b/, 'cpp'],
  [/^c\./, 'c'],
  [/^python\.pypy-?3/, 'pypy'],
  [/^python\.?3/, 'python'],
  [/^java(?!script)/, 'java'],
  [/^(pas|pascal|delphi)\b(?!.*abc)/, 'pascal'],
  [/^rust/, 'rust'],
  [/^go\b/, 'go'],
  [/^(js|javascript)\.node/, 'javascript'],
];

const TAGS = new Map<string, readonly ExpectedVerdict[]>([
  ['main', ['AC']],
  ['accepted', ['AC']],
  ['rejected', ANY_REJECTION],
  ['wrong-answer', ['WA']],
  ['presentation-error', ['WA']],
  ['time-limit-exceeded', ['TLE']],
  ['memory-limit-exceeded', ['MLE']],
  ['time-limit-exceeded-or-accepted', ['TLE', 'AC']],
  ['time-limit-exceeded-or-memory-limit-exceeded', ['TLE', 'MLE']],
]);

/** A program, or why it cannot be built, as a sentence with no full stop. */
export type Buildable = ProgramSpec | string;

export interface Programs {
  checker: ProgramSpec | undefined;
  interactor: ProgramSpec | undefined;
  validators: ProgramSpec[];
  main: Buildable;
  /** By the name that a test's `cmd` starts with. */
  generatorNamed(name: string): Buildable;
  /** The paths of the files that a generator may read. */
  resources: string[];
  solutions: ExampleSolution[];
}

type ReadProgram = (owner: Element) => Buildable;

const sourceNameOf = (owner: Element): string => first(owner, 'source')?.attributes.path ?? '';

const readProgram = (manifest: Manifest, headerFolders: readonly string[], owner: Element): Buildable => {
  const name = sourceNameOf(owner);
  const type = first(owner, 'source')?.attributes.type;
  const path = manifest.find(name);
  const language = LANGUAGES.find(([pattern]) => pattern.test(type ?? ''))?.[1];
  if (path === undefined) {
    return `${quoted(name)} is not in the package`;
  }
  // The extension would pass Python 2 off as Python 3.
  if (language === undefined && type) {
    return `${quoted(name)} is in the language ${quoted(type)}, which Assize does not run`;
  }
  return { kind: 'program', path, language, headerFolders };
};

/** A tool has time to spare, so it need not wait for PyPy to be installed. */
const asTool = (code: Buildable): Buildable =>
  typeof code !== 'string' && code.language === 'pypy' ? { ...code, language: 'python' } : code;

const readJudge = (manifest: Manifest, read: ReadProgram, role: string): ProgramSpec | undefined => {
  const owner = first(manifest.root, `assets/${role}`);
  const code = owner && asTool(read(owner));
  if (typeof code === 'string') {
    throw manifest.error(`needs its ${role}, but ${code}. Give it a source in C++, Python 3 or Java.`);
  }
  return code;
};

const orWarning = (manifest: Manifest, code: Buildable, role: string): ProgramSpec[] => {
  if (typeof code !== 'string') {
    return [code];
  }
  manifest.warnings.push(`A ${role} is left out: ${code}.`);
  return [];
};

const readSolution = (manifest: Manifest, read: ReadProgram, owner: Element): ExampleSolution[] => {
  const { tag = 'untagged' } = owner.attributes;
  return (tag === 'do-not-run' ? [] : orWarning(manifest, read(owner), 'solution')).map(({ kind: _, ...file }) => ({
    ...file,
    name: `${tag}/${basename(file.path)}`,
    expected: TAGS.get(tag) ?? [],
  }));
};

export const readPrograms = (manifest: Manifest): Programs => {
  const { root, directory } = manifest;
  const resources = all(root, 'files/resources/file').flatMap(
    ({ attributes }) => manifest.find(attributes.path ?? '') ?? [],
  );
  const headerFolders = [...new Set([...resources.map((path) => dirname(path)), join(directory, 'files'), directory])];
  const read: ReadProgram = (owner) => readProgram(manifest, headerFolders, owner);
  const solutions = all(root, 'assets/solutions/solution');
  const main = solutions.find(({ attributes }) => attributes.tag === 'main');
  return {
    checker: readJudge(manifest, read, 'checker'),
    interactor: readJudge(manifest, read, 'interactor'),
    validators: [...all(root, 'assets/validators/validator'), ...all(root, 'assets/validator')].flatMap((owner) =>
      orWarning(manifest, asTool(read(owner)), 'validator'),
    ),
    main: main === undefined ? 'no solution has the tag "main"' : asTool(read(main)),
    generatorNamed: (name) => {
      const owner = all(root, 'files/executables/executable').find((executable) => {
        const file = basename(sourceNameOf(executable).replaceAll('\\', '/'));
        return name === file || name.replace(/\.exe$/, '') === basename(file, extname(file));
      });
      return owner === undefined ? `the package lists no generator ${quoted(name)}` : asTool(read(owner));
    },
    resources: resources.filter((path) => !/\.(h|hpp|sty|tex|ftl)$/i.test(path)),
    solutions: solutions.flatMap((owner) => readSolution(manifest, read, owner)),
  };
};
