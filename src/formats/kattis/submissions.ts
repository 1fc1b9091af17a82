import { basename, join, relative } from 'node:path';
import { idOfCode } from '../../languages/foreign.js';
import type { IncludedFolders, ProgramSpec } from '../../model/program.js';
import type { ExampleSolution } from '../../model/solution.js';
import { isAccepted } from '../../model/solution.js';
import { AssizeError } from '../../support/errors.js';
import { isFile, listFiles, listFolder } from '../../support/files.js';
import { itemAt } from '../../support/required.js';
import { expectationOf } from './expectations.js';
import type { Metadata } from './metadata.js';
import { dialectOf, installedLanguageOf, listPrograms } from './programs.js';
import { readMap, type Settings } from './settings.js';
import { readSettings } from './settings-file.js';

const MAX_PATTERNS = 1000;

const expandBraces = (glob: string, path: string): string[] => {
  const patterns = [glob];
  const plain: string[] = [];
  // The loop also visits the patterns that it adds.
  for (const pattern of patterns) {
    const [, before, choices, after] = /^(.*)\{([^{}]*)\}(.*)$/.exec(pattern) ?? [];
    if (choices === undefined) {
      plain.push(pattern);
    } else {
      patterns.push(...choices.split(',').map((choice) => before + choice + after));
    }
    if (patterns.length > MAX_PATTERNS) {
      throw new AssizeError('problem', `${path}: "${glob}" stands for over ${MAX_PATTERNS} patterns. Use * instead.`);
    }
  }
  return plain;
};

/** Whether a name matches a pattern in which `*` is any text. A regular expression could take exponential time. */
const matchesName = (pattern: string, name: string): boolean => {
  const [first = '', ...pieces] = pattern.split('*');
  const last = pieces.pop();
  let at = first.length;
  for (const piece of pieces) {
    at = name.includes(piece, at) ? name.indexOf(piece, at) + piece.length : Number.POSITIVE_INFINITY;
  }
  return last === undefined
    ? name === first
    : name.startsWith(first) && name.endsWith(last) && at + last.length <= name.length;
};

/** Whether a pattern names the path or a folder above it. */
const matchesPath = (pattern: string, path: string): boolean => {
  const names = path.split('/');
  const parts = pattern.split('/').filter(Boolean);
  return parts.length <= names.length && parts.every((part, index) => matchesName(part, itemAt(names, index)));
};

const readRules = (path: string): { patterns: string[]; rule: Settings }[] =>
  Object.entries(isFile(path) ? readSettings(path).values : {}).map(([glob, rule]) => ({
    rule: readMap(path, glob, rule),
    patterns: expandBraces(glob, path),
  }));

export const readSubmissions = (metadata: Metadata, included: IncludedFolders | undefined): ExampleSolution[] => {
  const root = join(metadata.directory, 'submissions');
  const allRules = readRules(join(root, 'submissions.yaml'));
  return listFolder(root).flatMap((folder) =>
    listPrograms(join(root, folder)).map((path) => {
      const name = relative(root, path);
      const paths = [name, ...listFiles(path).map((file) => `${name}/${file}`)];
      const rules = allRules
        .filter(({ patterns }) => patterns.some((pattern) => paths.some((each) => matchesPath(pattern, each))))
        .map(({ rule }) => rule);
      const stated = (key: string): string | undefined =>
        rules.flatMap((rule) => (typeof rule[key] === 'string' ? rule[key] : [])).at(-1);
      const code = stated('language');
      return {
        ...expectationOf(folder, rules, metadata.version),
        name,
        path,
        language: code === undefined ? dialectOf(path) : idOfCode(code),
        entry: stated('entrypoint'),
        constants: metadata.constants,
        included,
      };
    }),
  );
};

const FASTEST_FIRST = [
  'cpp',
  'c',
  'rust',
  'go',
  'pascal',
  'java',
  'csharp',
  'kotlin',
  'haskell',
  'javascript',
  'typescript',
  'python',
  'ruby',
];

/** The accepted solution that looks fastest, by its name and then by its language. */
export const chooseReference = (solutions: readonly ExampleSolution[]): ProgramSpec | undefined => {
  const [best] = solutions
    .filter(
      (solution) =>
        isAccepted(solution) && (solution.language === undefined || FASTEST_FIRST.includes(solution.language)),
    )
    .map((solution) => ({ solution, rank: FASTEST_FIRST.indexOf(installedLanguageOf(solution.path) ?? '') }))
    .filter(({ rank }) => rank >= 0)
    .map(({ solution, rank }) => {
      const looksSlow = !solution.name.startsWith('accepted/') || /slow|brute|naive/i.test(basename(solution.name));
      return { solution, rank: rank + (looksSlow ? FASTEST_FIRST.length : 0) };
    })
    .sort((a, b) => a.rank - b.rank);
  if (best === undefined) {
    return undefined;
  }
  const { path, language, entry, constants, included } = best.solution;
  return { kind: 'program', path, language, entry, constants, included };
};
