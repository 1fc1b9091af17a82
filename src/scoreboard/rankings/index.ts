import { required } from '../../support/required.js';
import { icpc } from './icpc.js';
import { ioi, ioiByBestSubtask } from './ioi.js';
import type { RankingRule } from './ranking-rule.js';

const RULES = { icpc, ioi };

export type Ranking = keyof typeof RULES;

export const RANKINGS = Object.keys(RULES) as readonly Ranking[];

export const isRanking = (name: string): name is Ranking => Object.hasOwn(RULES, name);

/** `bestSubtask` changes only the IOI ranking. */
export const rankingRuleOf = (name: string, bestSubtask = false): RankingRule =>
  name === 'ioi' && bestSubtask
    ? ioiByBestSubtask
    : required(isRanking(name) ? RULES[name] : undefined, `the ranking ${name}`);
