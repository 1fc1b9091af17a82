// What an example submission must get, by its folder and by submissions.yaml.

import type { ExampleSolution, Expectation, ExpectedVerdict } from '../../model/solution.js';
import { ANY_REJECTION } from '../../model/solution.js';
import { verdictsOfFolder } from '../solutions.js';
import { badSetting, readChoice, readNumber, type Settings, settingsOrEmpty, wordsOf } from './settings.js';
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

const readExpectations = (rule: Settings, tests?: string): Expectation[] => {
  const { use_for_time_limit: use, score } = rule;
  const { permitted = use === 'lower' ? 'AC WA RTE' : undefined, required = use === 'upper' ? 'TLE' : undefined } =
    rule;
  const expectation: Expectation = {
    ...(permitted !== undefined && { permitted: readVerdicts('permitted', permitted) }),
    ...(required !== undefined && { required: readVerdicts('required', required) }),
    ...(score !== undefined && { score: readScoreRange(score) }),
  };
  return Object.keys(expectation).length === 0 ? [] : [{ ...expectation, ...(tests !== undefined && { tests }) }];
};

/** The overall verdicts that the expectations allow, for display. */
const summarise = (expectations: readonly Expectation[]): ExpectedVerdict[] => {
  const allowed = (['AC', ...ANY_REJECTION] as const).filter((verdict) =>
    expectations.every(({ tests, permitted }) => tests !== undefined || (permitted?.includes(verdict) ?? true)),
  );
  const required = expectations.flatMap(({ required = [] }) => (required.includes('AC') ? [] : required));
  return required.length === 0 ? allowed : allowed.filter((verdict) => required.includes(verdict));
};

/** `rules` are the entries of submissions.yaml that match. What they state replaces the folder's default. */
export const expectationOf = (
  folder: string,
  rules: readonly Settings[],
  version: KattisVersion,
): Omit<ExampleSolution, 'name' | 'path'> => {
  const defaults =
    (isLegacyVersion(version) ? LEGACY_FOLDER_DEFAULTS : FOLDER_DEFAULTS).get(folder.toLowerCase()) ?? {};
  const kept = Object.entries(defaults).filter(([key]) => rules.every((rule) => rule[key] === undefined));
  const expectations = [
    // Legacy packages were checked by their first failure alone.
    ...readExpectations(Object.fromEntries(kept)).map((expectation) =>
      isLegacyVersion(version) ? { ...expectation, lenient: true } : expectation,
    ),
    ...rules.flatMap((rule) => [
      ...readExpectations(rule),
      ...Object.entries(rule).flatMap(([key, value]) =>
        key === 'authors' ? [] : readExpectations(settingsOrEmpty(value), key),
      ),
    ]),
    ...(folder.toLowerCase() === 'partially_accepted' ? [{ partial: true }] : []),
  ];
  return {
    ...(expectations.length === 0
      ? { expected: verdictsOfFolder(folder) }
      : { expected: summarise(expectations), expectations }),
    ...(rules.some((rule) => rule.use_for_time_limit === false) && { untimed: true }),
  };
};
