// What an example submission must get, by its folder and by submissions.yaml.

import type { ExampleSolution, Expectation, ExpectedVerdict } from '../../model/solution.js';
import { ANY_REJECTION } from '../../model/solution.js';
import { verdictsOfFolder } from '../solutions.js';
import { badSetting, isSettings, readChoice, readNumber, type Settings, wordsOf } from './settings.js';
import { unknownKeyWarnings } from './settings-file.js';
import { isLegacyVersion, type KattisVersion } from './version.js';

const FILE = 'submissions/submissions.yaml';

/** The format has four verdicts, and each of ours falls under one. */
const VERDICTS_BY_KATTIS_NAME = { AC: ['AC'], WA: ['WA', 'OLE'], TLE: ['TLE'], RTE: ['RTE', 'MLE'] } as const;

const FOLDER_DEFAULTS: ReadonlyMap<string, Settings> = new Map([
  ['accepted', { permitted: 'AC' }],
  ['rejected', { required: 'WA TLE RTE' }],
  ['wrong_answer', { permitted: 'AC WA', required: 'WA' }],
  ['time_limit_exceeded', { permitted: 'AC TLE', required: 'TLE' }],
  ['run_time_error', { permitted: 'AC RTE', required: 'RTE' }],
  ['brute_force', { permitted: 'AC TLE RTE', required: 'TLE RTE' }],
]);

const LEGACY_FOLDER_DEFAULTS: ReadonlyMap<string, Settings> = new Map([
  ...FOLDER_DEFAULTS,
  ['time_limit_exceeded', { permitted: 'AC WA TLE', required: 'TLE' }],
  ['run_time_error', { required: 'RTE' }],
]);

const readVerdicts = (key: string, value: unknown): ExpectedVerdict[] =>
  wordsOf(value).flatMap((word) => VERDICTS_BY_KATTIS_NAME[readChoice(FILE, key, word, ['AC', 'WA', 'TLE', 'RTE'])]);

const readScoreRange = (value: unknown): [number, number] => {
  const ends = [value].flat().map((end) => readNumber(FILE, 'score', end));
  const [min, max = min] = ends;
  if (min === undefined || max === undefined || ends.length > 2 || min > max) {
    throw badSetting(FILE, 'score', 'a number, or the least and the greatest, like [30, 50]', value);
  }
  return [min, max];
};

const REQUIREMENT_KEYS = ['permitted', 'required', 'score', 'message', 'use_for_time_limit'];
const SUBMISSION_KEYS = ['language', 'entrypoint', 'authors', 'model_solution'];

/** What `use_for_time_limit` requires when it names a bound. */
const BOUND_RULES: ReadonlyMap<unknown, Settings> = new Map([
  ['lower', { permitted: 'AC WA RTE' }],
  ['upper', { required: 'TLE' }],
]);

const readExpectations = (rule: Settings, tests?: string): Expectation[] => {
  const { use_for_time_limit: use = true, permitted, required, score, message } = rule;
  const bound = BOUND_RULES.get(use);
  if (bound === undefined && typeof use !== 'boolean') {
    throw badSetting(FILE, 'use_for_time_limit', 'true, false, lower or upper', use);
  }
  const allowed = permitted === undefined ? undefined : readVerdicts('permitted', permitted);
  const own: Expectation[] = [
    {
      ...(allowed !== undefined && { permitted: allowed }),
      ...(allowed?.includes('TLE') === false && use === true && { timed: true }),
      ...(required !== undefined && { required: readVerdicts('required', required) }),
      ...(score !== undefined && { score: readScoreRange(score) }),
    },
    message ? { message: String(message) } : {},
  ];
  return [
    ...own
      .filter((expectation) => Object.keys(expectation).length > 0)
      .map((expectation) => ({ ...expectation, ...(tests !== undefined && { tests }) })),
    ...(bound === undefined ? [] : readExpectations(bound, tests)),
  ];
};

/** The parts of a rule that are each about the tests that a glob names. */
const rulesByTests = (rule: Settings): [string, Settings][] =>
  Object.entries(rule).flatMap(([key, value]) =>
    isSettings(value) && !SUBMISSION_KEYS.includes(key) ? [[key, value]] : [],
  );

export const unknownRuleKeyWarnings = (rule: Settings): string[] => {
  const ownKeys = Object.fromEntries(Object.entries(rule).filter(([, value]) => !isSettings(value)));
  return [
    ...unknownKeyWarnings(FILE, ownKeys, [...REQUIREMENT_KEYS, ...SUBMISSION_KEYS].join(' ')),
    ...rulesByTests(rule).flatMap(([, inner]) => unknownKeyWarnings(FILE, inner, REQUIREMENT_KEYS.join(' '))),
  ];
};

/** The overall verdicts that the expectations allow, for display. */
const summarise = (expectations: readonly Expectation[]): ExpectedVerdict[] => {
  const allowed = (['AC', ...ANY_REJECTION] as const).filter((verdict) =>
    expectations.every(({ tests, permitted }) => tests !== undefined || (permitted?.includes(verdict) ?? true)),
  );
  const required = expectations.flatMap(({ required = [] }) => (required.includes('AC') ? [] : required));
  return required.length === 0 ? allowed : allowed.filter((verdict) => required.includes(verdict));
};

/** An entry of submissions.yaml. */
export interface Rule {
  glob: string;
  settings: Settings;
}

/** `rules` are those that match. The one named after the folder replaces the folder's default, and the others add to it. */
export const expectationOf = (
  folder: string,
  rules: readonly Rule[],
  version: KattisVersion,
): Omit<ExampleSolution, 'name' | 'path'> => {
  const isLegacy = isLegacyVersion(version);
  const isUntimed = rules.some(({ settings }) => settings.use_for_time_limit === false);
  const replacing = rules.filter(({ glob }) => isLegacy || glob.replace(/\/$/, '') === folder);
  const defaults = Object.entries(
    (isLegacy ? LEGACY_FOLDER_DEFAULTS : FOLDER_DEFAULTS).get(folder.toLowerCase()) ?? {},
  );
  const kept = defaults.filter(([key]) => replacing.every(({ settings }) => settings[key] === undefined));
  // In a legacy package only the accepted submissions set the time limit, and only the first failure is checked.
  const byFolder = readExpectations({ ...Object.fromEntries(kept), use_for_time_limit: !isLegacy && !isUntimed });
  const expectations = [
    ...byFolder.map((expectation) => (isLegacy ? { ...expectation, lenient: true } : expectation)),
    ...rules.flatMap(({ settings }) => [
      ...readExpectations(settings),
      ...rulesByTests(settings).flatMap(([tests, inner]) => readExpectations(inner, tests)),
    ]),
    ...(folder.toLowerCase() === 'partially_accepted' ? [{ partial: true }] : []),
  ];
  return {
    ...(expectations.length === 0
      ? { expected: verdictsOfFolder(folder) }
      : { expected: summarise(expectations), expectations }),
    ...(isUntimed && { untimed: true }),
  };
};
