import type { Hack, HackChange, Hacking, VerdictAndScore } from '../model/grade-results.js';
import type { Problem } from '../model/problem.js';
import type { JudgeResult } from '../model/result.js';
import { isFailure } from '../model/verdicts.js';
import { counted } from '../support/units.js';
import { type Batch, judgeBatch } from './batch.js';
import { collectHacks, type HackSettings } from './hack-collect.js';
import { storeHacks, testOfHack } from './hack-store.js';
import type { Entry } from './intake.js';

export interface Hacked {
  /** The result of each entry, in their order, with the hacks among the tests. */
  judged: JudgeResult[];
  hacking: Hacking;
  warnings: string[];
}

const explainUnhackable = ({ id, notation, reference }: Problem): string | undefined => {
  const lacking = [notation ? [] : 'an `input` notation', reference ? [] : 'a reference solution'].flat();
  return lacking.length === 0
    ? undefined
    : `${id} was graded without hacks: a search needs ${lacking.join(' and ')}. Give the problem ${lacking.length > 1 ? 'both' : 'one'} in a problem.yaml.`;
};

const explainFaults = ({ id }: Problem, faults: readonly string[]): string =>
  [
    `The search for hacks in ${id} failed on ${counted(faults.length, 'accepted submission')}, which may yet be wrong. Mend the cause and run the same command again.`,
    ...[...new Set(faults)].slice(0, 3),
  ].join('\n');

const markOf = ({ verdict, score }: JudgeResult): VerdictAndScore => ({ verdict, score });

const changesOf = (entry: Entry, before: JudgeResult, after: JudgeResult, hacks: readonly Hack[]): HackChange[] => {
  if (before.verdict === after.verdict && before.score === after.score) {
    return [];
  }
  const { contestant, problem, file } = entry;
  const names = hacks.filter((hack) => hack.problem === problem).map(({ name }) => name);
  const failed = after.tests.find((test) => isFailure(test) && names.includes(test.name));
  return [
    { contestant, problem, file, before: markOf(before), after: markOf(after), ...(failed && { hack: failed.name }) },
  ];
};

/** Stress-tests the accepted entries, and judges again everyone whose problem has gained tests by it. */
export const hackBatch = async (
  batch: Batch,
  entries: readonly Entry[],
  first: readonly JudgeResult[],
  settings: HackSettings & { out: string },
): Promise<Hacked> => {
  const { out } = settings;
  const dockets = new Map(batch.dockets);
  const hacks: Hack[] = [];
  const warnings: string[] = [];
  let tried = 0;
  for (const [id, docket] of batch.dockets) {
    const obstacle = explainUnhackable(docket.problem);
    if (obstacle !== undefined) {
      warnings.push(obstacle);
      continue;
    }
    const accepted = entries.filter(({ problem }, index) => problem === id && first[index]!.verdict === 'AC');
    const collected = await collectHacks(batch, docket, accepted, settings);
    tried += collected.tried;
    if (collected.faults.length > 0) {
      warnings.push(explainFaults(docket.problem, collected.faults));
    }
    const own = await storeHacks(batch.runtime, out, docket, collected.finds);
    hacks.push(...own);
    dockets.set(id, { ...docket, tests: [...docket.tests, ...own.map((hack) => testOfHack(out, hack))] });
  }
  const affected = entries.filter((entry) => hacks.some(({ problem }) => problem === entry.problem));
  const again: Batch = { ...batch, dockets, onProgress: (event) => batch.onProgress({ ...event, withHacks: true }) };
  const results = affected.length === 0 ? [] : await judgeBatch(again, affected);
  const second = new Map(affected.map((entry, index) => [entry, results[index]!]));
  const judged = entries.map((entry, index) => second.get(entry) ?? first[index]!);
  const changes = entries.flatMap((entry, index) => changesOf(entry, first[index]!, judged[index]!, hacks));
  return { judged, hacking: { tried, hacks, changes }, warnings };
};
