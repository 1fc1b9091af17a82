import type { GradedSubmission, GradeResults } from '../../model/grade-results.js';
import type { TestVerdict } from '../../model/result.js';
import { printableLine } from '../../support/text.js';
import { formatDuration, formatSize, KIB } from '../../support/units.js';
import type { Entry } from './browser/data.js';

/** One character for each verdict, so that none is told by colour alone. */
export const LETTERS: Readonly<Record<TestVerdict, string>> = {
  AC: '✓',
  WA: 'W',
  TLE: 'T',
  MLE: 'M',
  OLE: 'O',
  RTE: 'R',
  CE: 'C',
  JE: '?',
  SKIPPED: '·',
};

const peakOf = ({ tests, limits }: GradedSubmission): Entry['peak'] => {
  const ran = tests.filter(({ verdict }) => verdict !== 'SKIPPED' && verdict !== 'CE');
  if (ran.length === 0) {
    return undefined;
  }
  const peak = (key: 'cpuMs' | 'memoryKiB'): number => ran.reduce((most, test) => Math.max(most, test[key]), 0);
  // A program that sleeps, or that is refused memory, breaks a limit while it is measured below it.
  const share = (used: number, broken: TestVerdict): number =>
    Number(Math.max(used, ran.some(({ verdict }) => verdict === broken) ? 1 : 0).toFixed(4));
  const [ms, kib] = [peak('cpuMs'), peak('memoryKiB')];
  return {
    time: share(ms / limits.timeMs, 'TLE'),
    memory: share(kib / limits.memoryKiB, 'MLE'),
    text: `${formatDuration(ms)} of ${formatDuration(limits.timeMs)}, ${formatSize(kib * KIB)} of ${formatSize(limits.memoryKiB * KIB)}`,
  };
};

/** The entries of one contestant at one problem, by their indexes. */
export type AttemptsOf = (owner: number, problem: number) => Entry[];

export const listEntries = ({
  contestants,
  problems,
  submissions,
}: GradeResults): { entries: Entry[]; attemptsOf: AttemptsOf } => {
  const owners = new Map(contestants.map(({ name }, index) => [name, index]));
  const attempts = new Map<string, Entry[]>();
  const attemptsOf: AttemptsOf = (owner, problem) => attempts.get(`${owner} ${problem}`) ?? [];
  const entries = submissions.map((submission, id): Entry => {
    const { contestant, file, counts, verdict, score, tests } = submission;
    const [owner, problem] = [owners.get(contestant) ?? -1, problems.findIndex(({ id }) => id === submission.problem)];
    const own = attemptsOf(owner, problem);
    const entry = {
      ...{ id, owner, problem, counts, verdict, score },
      name: printableLine(contestant),
      file: printableLine(file),
      attempt: own.length + 1,
      letters: tests.map((test) => LETTERS[test.verdict]).join(''),
      peak: peakOf(submission),
    };
    own.push(entry);
    attempts.set(`${owner} ${problem}`, own);
    return entry;
  });
  for (const own of attempts.values()) {
    if (own.length === 1) {
      own[0]!.attempt = 0;
    }
  }
  return { entries, attemptsOf };
};
