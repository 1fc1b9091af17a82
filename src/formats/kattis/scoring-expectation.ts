import type { ExampleSolution, Expectation, ExpectedVerdict } from '../../model/solution.js';
import { ANY_REJECTION } from '../../model/solution.js';
import { verdictsOfFolder } from '../solutions.js';
import type { KattisVersion } from './data-group.js';
import { asMap, badSetting, choiceIn, numberIn, type Settings, wordsOf } from './scoring-settings.js';

const FILE = 'submissions/submissions.yaml';

/** The format has four verdicts, and each of ours falls under one. */
const COVERS = { AC: ['AC'], WA: ['WA', 'OLE'], TLE: ['TLE'], RTE: ['RTE', 'MLE'] } as const;

const FOLDERS: ReadonlyMap<string, Settings> = new Map([
  ['accepted', { permitted: 'AC' }],
  ['rejected', { required: 'WA TLE RTE' }],
  ['wrong_answer', { permitted: 'AC WA', required: 'WA' }],
  ['time_limit_exceeded', { permitted: 'AC TLE', required: 'TLE' }],
  ['run_time_error', { permitted: 'AC RTE', required: 'RTE' }],
  ['brute_force', { permitted: 'AC TLE RTE', required: 'TLE RTE' }],
]);

const LEGACY_FOLDERS: ReadonlyMap<string, Settings> = new Map([
  ...FOLDERS,
  ['time_limit_exceeded', { permitted: 'AC WA TLE', required: 'TLE' }],
  ['run_time_error', { required: 'RTE' }],
]);

const verdictsIn = (key: string, value: unknown): ExpectedVerdict[] =>
  wordsOf(value).flatMap((word) => COVERS[choiceIn(FILE, key, word, ['AC', 'WA', 'TLE', 'RTE'])]);

const scoreIn = (value: unknown): [number, number] => {
  const ends = [value].flat().map((end) => numberIn(FILE, 'score', end));
  if (ends.length === 0 || ends.length > 2 || ends[0]! > ends.at(-1)!) {
    throw badSetting(FILE, 'score', 'a number, or the least and the greatest, like [30, 50]', value);
  }
  return [ends[0]!, ends.at(-1)!];
};

const expectationsIn = (rule: Settings, tests?: string): Expectation[] => {
  const { use_for_time_limit: use, score } = rule;
  const { permitted = use === 'lower' ? 'AC WA RTE' : undefined, required = use === 'upper' ? 'TLE' : undefined } =
    rule;
  const expectation: Expectation = {
    ...(permitted !== undefined && { permitted: verdictsIn('permitted', permitted) }),
    ...(required !== undefined && { required: verdictsIn('required', required) }),
    ...(score !== undefined && { score: scoreIn(score) }),
  };
  return Object.keys(expectation).length === 0 ? [] : [{ ...expectation, ...(tests !== undefined && { tests }) }];
};

/** The verdicts that sum the expectations up, for display. */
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
  rules: Record<string, unknown>[],
  version: KattisVersion,
): Omit<ExampleSolution, 'name' | 'path'> => {
  const defaults = (version.startsWith('legacy') ? LEGACY_FOLDERS : FOLDERS).get(folder.toLowerCase()) ?? {};
  const kept = Object.entries(defaults).filter(([key]) => rules.every((rule) => rule[key] === undefined));
  const expectations = [
    // Legacy packages were checked by their first failure alone.
    ...expectationsIn(Object.fromEntries(kept)).map((expectation) =>
      version.startsWith('legacy') ? { ...expectation, lenient: true } : expectation,
    ),
    ...rules.flatMap((rule) => [
      ...expectationsIn(rule),
      ...Object.entries(rule).flatMap(([key, value]) => (key === 'authors' ? [] : expectationsIn(asMap(value), key))),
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
