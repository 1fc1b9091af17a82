/** A group of tests and of other groups, and how their results make its own. */
export interface ScoreNode {
  name: string;
  /** In judging order. A string is a test's name. */
  children: readonly (ScoreNode | string)[];
  /** `pass-fail` gives `maxScore` or nothing. `last` passes on the verdict and the score of the last child judged. */
  aggregate: 'sum' | 'avg' | 'min' | 'max' | 'pass-fail' | 'last';
  /** Which of its children must be accepted for it to be. */
  accepts: 'all' | 'any' | 'always';
  /** Its first rejected child is its last. */
  stops: boolean;
  /** Earlier groups whose every test must pass for this one to be run. */
  needs: readonly string[];
  /** What one of its own tests scores, unless the checker says. Null if the checker has to. */
  acceptScore: number | null;
  rejectScore: number;
  /** A score outside these is a failure of the problem. Null for no bound. */
  minScore: number | null;
  maxScore: number | null;
  /** The most that it can score, as shown. 0 if that is not known. */
  points: number;
}

export interface ScoreTree {
  /**
   * `pass-fail`: the checker's scores are passed over. `legacy`: they are taken as they come, and a rejected group
   * scores nothing. `bounded`: they must fit the test's worth, and a rejected group keeps what it earned.
   */
  rules: 'pass-fail' | 'legacy' | 'bounded';
  root: ScoreNode;
}

interface Branch {
  children: readonly (Branch | string)[];
}

export const testsUnder = (node: Branch): string[] =>
  node.children.flatMap((child) => (typeof child === 'string' ? [child] : testsUnder(child)));

/** It and all the groups below it. */
export const nodesOf = (node: ScoreNode): ScoreNode[] => [
  node,
  ...node.children.flatMap((child) => (typeof child === 'string' ? [] : nodesOf(child))),
];

export const combine = (aggregate: ScoreNode['aggregate'], scores: readonly number[]): number => {
  if (scores.length === 0 || aggregate === 'last') {
    return scores.at(-1) ?? 0;
  }
  if (aggregate === 'sum' || aggregate === 'avg') {
    return scores.reduce((sum, score) => sum + score) / (aggregate === 'avg' ? scores.length : 1);
  }
  return scores.reduce((a, b) => (aggregate === 'max' ? Math.max(a, b) : Math.min(a, b)));
};

/** A group that gives all its points or none. */
export const passFailNode = (name: string, children: ScoreNode['children'], points: number): ScoreNode => ({
  name,
  children,
  aggregate: 'pass-fail',
  accepts: 'all',
  stops: true,
  needs: [],
  acceptScore: points,
  rejectScore: 0,
  minScore: null,
  maxScore: points,
  points,
});
