// Scores nested groups, as in a Kattis package.
import type { Group, Test } from '../model/problem.js';
import type { GroupResult, TestResult } from '../model/result.js';
import { combine, nodesOf, type ScoreNode, type ScoreTree, testsUnder } from '../model/score-tree.js';
import { isFailure, roundPoints } from '../model/verdicts.js';
import type { Score, Standing } from './score-standing.js';

interface Mark {
  isAccepted: boolean;
  score: number;
  failure?: Score['failure'];
}

interface Walk {
  rules: ScoreTree['rules'];
  results: ReadonlyMap<string, TestResult>;
  marks: Map<string, Mark>;
  /** Gains the tests that can no longer count. */
  needless: Set<string>;
}

const NOT_RUN: Mark = { isAccepted: false, score: 0 };

const markTest = ({ acceptScore, rejectScore }: ScoreNode, result: TestResult, { rules }: Walk): Mark => {
  if (result.verdict !== 'AC') {
    return isFailure(result) ? { isAccepted: false, score: rejectScore, failure: result } : NOT_RUN;
  }
  const share = rules === 'bounded' ? (result.share ?? 1) : 1;
  return { isAccepted: true, score: result.points ?? share * (acceptScore ?? 0) };
};

const conclude = (node: ScoreNode, all: readonly Mark[], { rules }: Walk): Mark => {
  const { name, aggregate, accepts, minScore, maxScore } = node;
  const marks = aggregate === 'last' ? all.slice(-1) : all;
  const isAccepted =
    accepts === 'always' ||
    marks.every((mark) => mark.isAccepted) ||
    (accepts === 'any' && marks.some((mark) => mark.isAccepted));
  const failure = marks.find((mark) => mark.failure)?.failure;
  if (!isAccepted && (rules === 'legacy' || aggregate === 'pass-fail')) {
    return { ...NOT_RUN, failure };
  }
  const score =
    aggregate === 'pass-fail'
      ? node.points
      : combine(
          aggregate,
          marks.map((mark) => mark.score),
        );
  const shown = roundPoints(score);
  if (marks.length > 0 && (shown < roundPoints(minScore ?? score) || shown > roundPoints(maxScore ?? score))) {
    const range = `${minScore ?? (rules === 'legacy' ? '-inf' : 0)} to ${maxScore ?? 'inf'}`;
    const message = `data/${name} scores ${shown}, outside its range of ${range}. Mend its settings or the output validator.`;
    return { isAccepted, score, failure: { verdict: 'JE', message } };
  }
  return { isAccepted, score, failure };
};

/** Undefined while it waits for a result. */
const markNode = (node: ScoreNode, walk: Walk): Mark | undefined => {
  const skip = (children: ScoreNode['children']): void => {
    for (const name of testsUnder({ children })) {
      walk.needless.add(name);
    }
  };
  const unmet = node.needs.map((name) => walk.marks.get(name)).find((mark) => mark?.isAccepted === false);
  if (unmet !== undefined) {
    skip(node.children);
    walk.marks.set(node.name, { ...NOT_RUN, failure: unmet.failure });
    return walk.marks.get(node.name);
  }
  const marks: (Mark | undefined)[] = [];
  for (const [index, child] of node.children.entries()) {
    const result = typeof child === 'string' ? walk.results.get(child) : undefined;
    const mark = typeof child === 'string' ? result && markTest(node, result, walk) : markNode(child, walk);
    marks.push(mark);
    if (node.stops && mark?.isAccepted === false) {
      skip(node.children.slice(index + 1));
      break;
    }
  }
  if (!marks.includes(undefined)) {
    walk.marks.set(node.name, conclude(node, marks as Mark[], walk));
  }
  return walk.marks.get(node.name);
};

/** Why the newer rules forbid the score that a checker gave, if they do. */
const objectionTo = ({ aggregate, acceptScore }: ScoreNode, { points, share }: TestResult): string | undefined => {
  if (aggregate === 'pass-fail') {
    return (points ?? share) === undefined ? undefined : 'gave a score in a pass-fail group';
  }
  if (acceptScore === null && points === undefined) {
    return 'wrote no score.txt, which a group with an unbounded score needs';
  }
  return points !== undefined && (points < 0 || roundPoints(points) > roundPoints(acceptScore ?? points))
    ? `gave ${points} points, outside the test's range of 0 to ${acceptScore === null ? 'inf' : roundPoints(acceptScore)}`
    : undefined;
};

/** Fits the tree to the tests at hand. One that is new to it joins the pass-fail groups that it names. */
const fit = (node: ScoreNode, present: ReadonlySet<string>, added: readonly Test[]): ScoreNode => ({
  ...node,
  children: [
    ...node.children
      .filter((child) => typeof child !== 'string' || present.has(child))
      .map((child) => (typeof child === 'string' ? child : fit(child, present, added))),
    ...added
      .filter(({ groups }) => node.aggregate === 'pass-fail' && groups.includes(node.name))
      .map(({ name }) => name),
  ],
});

export const treeStanding = (tree: ScoreTree, groups: readonly Group[], tests: readonly Test[]): Standing => {
  const { rules } = tree;
  const known = new Set(testsUnder(tree.root));
  const added = tests.filter(({ name }) => !known.has(name));
  const root = fit(tree.root, new Set(tests.map(({ name }) => name)), added);
  const homes = new Map(nodesOf(root).flatMap((node) => node.children.map((child) => [child, node] as const)));
  const results = new Map<string, TestResult>();
  const needless = new Set<string>();
  let hasFailed = false;
  const markAll = (): Map<string, Mark> => {
    const marks = new Map<string, Mark>();
    markNode(root, { rules, results, marks, needless });
    return marks;
  };
  return {
    rule({ name }, result) {
      const home = rules === 'bounded' && result.verdict === 'AC' ? homes.get(name) : undefined;
      // A validator cannot tell a sample from a secret test.
      const objection = home === undefined || home.name === 'sample' ? undefined : objectionTo(home, result);
      return objection === undefined
        ? result
        : {
            ...result,
            verdict: 'JE',
            message: `The output validator ${objection}. Mend it or the settings of data/${home!.name}.`,
          };
    },
    record({ name }, result) {
      results.set(name, result);
      hasFailed ||= isFailure(result);
      if (hasFailed && !needless.has(name)) {
        markAll();
      }
    },
    matters: ({ name }) => !needless.has(name),
    score() {
      const marks = markAll();
      const { isAccepted, score, failure } = marks.get(root.name)!;
      const listed = groups.map(({ name, points }): GroupResult => {
        const own = testsUnder(nodesOf(root).find((node) => node.name === name)!).map((test) => results.get(test)!);
        const mark = marks.get(name) ?? NOT_RUN;
        const verdict = own.find(isFailure)?.verdict ?? (mark.isAccepted ? 'AC' : 'SKIPPED');
        return { name, verdict, score: roundPoints(mark.score), maxScore: roundPoints(points) };
      });
      // A failure that the grader forgives, and that costs nothing, does not count.
      const isForgiven =
        isAccepted && failure?.verdict !== 'JE' && root.points > 0 && roundPoints(score) >= roundPoints(root.points);
      return {
        score: roundPoints(score),
        groups: listed,
        failure: (isForgiven ? undefined : failure) ?? added.map(({ name }) => results.get(name)!).find(isFailure),
        isAcceptedInPart: isAccepted || (rules === 'bounded' && score > 0),
      };
    },
  };
};
