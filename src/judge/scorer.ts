import { aggregateScores, type Group, maxScoreOf, type Scoring } from '../model/groups.js';
import type { GroupResult, TestResult, Verdict } from '../model/result.js';
import type { TestCase } from '../model/test-plan.js';
import { isFailure, roundPoints } from '../model/verdicts.js';
import { itemAt } from '../support/required.js';
import {
  buildGroupTree,
  type GroupNode,
  type GroupTree,
  isGroupNode,
  membershipsUnder,
  nodesUnder,
} from './group-tree.js';
import { type Membership, SCORE_RULES, type ScoreRules } from './score-rules.js';

export interface Score {
  score: number;
  groups: GroupResult[];
  /** The first failure that counts. */
  failure: { verdict: Verdict; message: string } | undefined;
  /** Some part of the submission was accepted, by the problem's own rules. */
  isAcceptedInPart: boolean;
}

/** The outcome of a test within a group, or of a whole group. */
interface Outcome {
  isAccepted: boolean;
  score: number;
  failure?: Score['failure'];
  /** Nothing after this counts, if the parent group stops early. */
  endsParent: boolean;
}

interface Evaluation {
  /** By group name. A group that was never reached is missing. */
  outcomes: Map<string, Outcome>;
  /** The tests whose results can affect the score. */
  needed: Set<TestCase>;
}

const NOT_RUN: Outcome = { isAccepted: false, score: 0, endsParent: true };

/** A test with no result yet is taken to pass, so that a group is given up only once it is certainly lost. */
const PENDING: Outcome = { isAccepted: true, score: 0, endsParent: false };

const rangeError = ({ group, grading: { minScore, maxScore } }: GroupNode, score: number): Score['failure'] => {
  const shown = roundPoints(score);
  if (shown >= roundPoints(minScore ?? score) && shown <= roundPoints(maxScore ?? score)) {
    return undefined;
  }
  const range = `${minScore ?? '-inf'} to ${maxScore ?? 'inf'}`;
  const message = `data/${group.name} scores ${shown}, outside its range of ${range}. Fix its settings or the output validator.`;
  return { verdict: 'JE', message };
};

/** Takes one submission's results in test order. It knows which tests are still needed, and gives the score. */
export class ScoreTracker {
  readonly #rules: ScoreRules;
  readonly #maxScore: number;
  readonly #tree: GroupTree;
  readonly #memberships = new Map<TestCase, Membership[]>();
  readonly #results = new Map<TestCase, TestResult>();
  /** The groups that are rejected whatever comes next, and that do not stop early: more failures change nothing. */
  readonly #settled = new Set<Group>();
  #needed: ReadonlySet<TestCase> | undefined;

  constructor(scoring: Scoring, tests: readonly TestCase[]) {
    this.#rules = SCORE_RULES[scoring.scoringRules];
    this.#maxScore = maxScoreOf(scoring);
    this.#tree = buildGroupTree(scoring.groups, tests);
    for (const membership of this.#tree.roots.flatMap(membershipsUnder)) {
      this.#memberships.set(membership.test, [...this.#membershipsOf(membership.test), membership]);
    }
  }

  /** The result as it stands once the checker's score is set against the test's worth. */
  review(test: TestCase, result: TestResult): TestResult {
    return result.verdict === 'AC' ? this.#rules.review(result, test, this.#membershipsOf(test)) : result;
  }

  record(test: TestCase, result: TestResult): void {
    this.#results.set(test, result);
    const isOpen = ({ group }: Membership): boolean => !this.#settled.has(group);
    if (isFailure(result) && this.needs(test) && this.#membershipsOf(test).some(isOpen)) {
      this.#needed = this.#evaluate().needed;
    }
  }

  /** Whether a test's result can still affect the score. Once false, it stays false. A test in no group is always run. */
  needs(test: TestCase): boolean {
    return this.#needed === undefined || this.#needed.has(test) || !this.#memberships.has(test);
  }

  /** For when every test is recorded. */
  score(): Score {
    const { outcomes } = this.#evaluate();
    const outcomeOf = ({ group }: GroupNode): Outcome => outcomes.get(group.name) ?? NOT_RUN;
    const roots = this.#tree.roots.map(outcomeOf);
    const score = roundPoints(roots.reduce((sum, root) => sum + roundPoints(root.score), 0));
    const isAccepted = roots.every((root) => root.isAccepted);
    return {
      score,
      groups: this.#tree.roots
        .flatMap(nodesUnder)
        .filter(({ group }) => !group.unlisted)
        .map((node) => this.#groupResult(node, outcomeOf(node))),
      failure: this.#firstFailure(roots, isAccepted && this.#maxScore > 0 && score >= this.#maxScore),
      isAcceptedInPart: isAccepted || (this.#rules.hasPartialScores && score > 0),
    };
  }

  #membershipsOf(test: TestCase): readonly Membership[] {
    return this.#memberships.get(test) ?? [];
  }

  /** With full marks, a failure that a package's grader forgives does not count. */
  #firstFailure(roots: readonly Outcome[], hasFullMarks: boolean): Score['failure'] {
    const results = [...this.#results.values()];
    const failures = roots.flatMap(({ failure }) =>
      failure && (!hasFullMarks || failure.verdict === 'JE') ? [failure] : [],
    );
    // A score out of range is the failure of a group, and of no one test.
    const outOfRange = failures.find((failure) => !results.some((result) => result === failure));
    const counted = new Set([...failures, ...this.#tree.unplaced.map((test) => this.#results.get(test))]);
    return outOfRange ?? results.filter(isFailure).find((result) => counted.has(result));
  }

  #groupResult(node: GroupNode, { isAccepted, score }: Outcome): GroupResult {
    const results = membershipsUnder(node).flatMap(({ test }) => this.#results.get(test) ?? []);
    return {
      name: node.group.name,
      verdict: results.find(isFailure)?.verdict ?? (isAccepted ? 'AC' : 'SKIPPED'),
      score: roundPoints(score),
      maxScore: roundPoints(node.group.points),
    };
  }

  #evaluate(): Evaluation {
    const evaluation: Evaluation = { outcomes: new Map(), needed: new Set() };
    for (const root of this.#tree.roots) {
      this.#evaluateGroup(root, evaluation);
    }
    return evaluation;
  }

  #evaluateGroup(node: GroupNode, evaluation: Evaluation): Outcome {
    const { group, grading } = node;
    const unmet = group.needs.map((name) => evaluation.outcomes.get(name)).find((need) => need?.isAccepted === false);
    const outcome =
      unmet === undefined
        ? this.#combine(node, this.#evaluateChildren(node, evaluation))
        : { ...NOT_RUN, failure: unmet.failure };
    evaluation.outcomes.set(group.name, outcome);
    if (!outcome.isAccepted && !grading.stops) {
      this.#settled.add(group);
    }
    return outcome;
  }

  #evaluateChildren({ children, grading }: GroupNode, evaluation: Evaluation): Outcome[] {
    const outcomes: Outcome[] = [];
    for (const child of children) {
      const outcome = isGroupNode(child)
        ? this.#evaluateGroup(child, evaluation)
        : this.#evaluateTest(child, evaluation);
      outcomes.push(outcome);
      if (grading.stops && outcome.endsParent) {
        break;
      }
    }
    return grading.aggregate === 'last' ? outcomes.slice(-1) : outcomes;
  }

  #evaluateTest(membership: Membership, evaluation: Evaluation): Outcome {
    evaluation.needed.add(membership.test);
    const result = this.#results.get(membership.test);
    if (result === undefined || result.verdict === 'SKIPPED') {
      return result === undefined ? PENDING : NOT_RUN;
    }
    const score = this.#rules.testScore(result, membership);
    return isFailure(result)
      ? { isAccepted: false, score, failure: result, endsParent: this.#rules.endsGroup(result, membership) }
      : { isAccepted: true, score, endsParent: false };
  }

  #combine(node: GroupNode, children: readonly Outcome[]): Outcome {
    const { aggregate, accepts } = node.grading;
    const isAccepted =
      accepts === 'always' ||
      children.every((child) => child.isAccepted) ||
      (accepts === 'any' && children.some((child) => child.isAccepted));
    const scores = children.map((child) => child.score);
    const score = this.#rules.groupScore(node.group, aggregateScores(aggregate, scores), isAccepted);
    const isScored = children.length > 0 && (isAccepted || this.#rules.hasPartialScores);
    const failure =
      (isScored ? rangeError(node, score) : undefined) ?? children.find((child) => child.failure)?.failure;
    return { isAccepted, score, failure, endsParent: !isAccepted };
  }
}

/** `results` are those of `tests`, in the same order. */
export const scoreOf = (scoring: Scoring, tests: readonly TestCase[], results: readonly TestResult[]): Score => {
  const tracker = new ScoreTracker(scoring, tests);
  for (const [index, test] of tests.entries()) {
    tracker.record(test, itemAt(results, index));
  }
  return tracker.score();
};
