import { runLimitsOf } from '../../judge/run-program.js';
import { maxScoreOf } from '../../model/groups.js';
import { isAccepted } from '../../model/solution.js';
import { isFailure } from '../../model/verdicts.js';
import { required } from '../../support/required.js';
import { counted, formatDuration, formatSize, KIB } from '../../support/units.js';
import { failed, type Inquiry, lacking, type Report, warning } from './check.js';
import { breachesOf } from './demands.js';
import type { Finding } from './result.js';
import type { Judged } from './run-solutions.js';

const MEND = 'Mend it or the test, or move it to the right folder.';

/** Time and memory differ between machines, so one that should have run out of either is told how near it came. */
const figuresOf = ({ problem }: Inquiry, { solution: { expected }, runs, compiled }: Judged): string => {
  const { cpuMs, memoryBytes } = runLimitsOf(problem.limits, required(compiled, 'the compiled solution').language);
  const most = (key: 'cpuMs' | 'memoryKiB'): number => runs.reduce((max, run) => Math.max(max, run[key]), 0);
  const figures = [
    ...(expected.includes('TLE') ? [`${formatDuration(most('cpuMs'))} of ${formatDuration(cpuMs)}`] : []),
    ...(expected.includes('MLE') ? [`${formatSize(most('memoryKiB') * KIB)} of ${formatSize(memoryBytes)}`] : []),
  ];
  return figures.length === 0 ? '' : ` On this machine it uses at most ${figures.join(' and ')}.`;
};

const uncaught = (inquiry: Inquiry, judged: Judged, cause: string): Finding =>
  lacking(
    inquiry,
    `${cause}${figuresOf(inquiry, judged)} Add a test that catches it: \`assize harden\` looks for one.`,
  );

const expectationFindings = (inquiry: Inquiry, judged: Judged): Finding[] => {
  const { solution, runs, score } = judged;
  const maxScore = maxScoreOf(inquiry.problem);
  const breaches = solution.expectations!.flatMap((expectation) => breachesOf(expectation, runs, score!, maxScore));
  if (breaches.length === 0 && isAccepted(solution) && score!.score < maxScore) {
    return [warning(`${solution.path} is accepted, but scores only ${score!.score} of ${maxScore}.`)];
  }
  return breaches.map(({ text, run, isMinor }) => {
    const cause = `${solution.path} ${text}`;
    return runs.some(isFailure) || solution.expected.includes('AC')
      ? (isMinor ? warning : failed)(`${cause} ${MEND}\n${run?.message ?? ''}`.trimEnd())
      : uncaught(inquiry, judged, cause);
  });
};

const findingsOf = (inquiry: Inquiry, judged: Judged): Finding[] => {
  const { solution, result, runs } = judged;
  const [{ path, expected, expectations }, { verdict, message }] = [solution, result];
  if (verdict === 'SKIPPED') {
    return [warning(`${path} was not run. ${message}`)];
  }
  const test = runs.find((run) => isFailure(run) && run.verdict === verdict)?.name;
  const got = `${path} gets ${verdict}${test === undefined ? '' : ` on ${test}`}`;
  const broken = runs.find((run) => run.verdict === 'JE');
  if (verdict === 'JE' || broken !== undefined) {
    return [failed(`${path} could not be judged${broken ? ` on ${broken.name}` : ''}.\n${broken?.message ?? message}`)];
  }
  if (expectations !== undefined && verdict !== 'CE') {
    return expectationFindings(inquiry, judged);
  }
  if (expected.length === 0) {
    return [
      warning(
        `${got}, but its folder promises nothing. Move it to one named for a verdict, like accepted/ or wrong-answer/.`,
      ),
    ];
  }
  if (expected.includes(verdict)) {
    return [];
  }
  const cause = `${got}, but its folder promises ${expected.join(' or ')}.`;
  return [verdict === 'AC' ? uncaught(inquiry, judged, cause) : failed(`${cause} ${MEND}\n${message}`)];
};

/** Each example solution gets the verdict that its folder promises. */
export const checkSolutions = (inquiry: Inquiry, judged: readonly Judged[]): Report => {
  const findings = judged.map((one) => findingsOf(inquiry, one));
  const kept = findings.filter(({ length }) => length === 0).length;
  const notes = judged
    .filter(({ needsPypy }) => needsPypy)
    .map(({ solution }) =>
      warning(`${solution.path} is too slow under CPython, so it was run with PyPy. Judge it with --language pypy.`),
    );
  return {
    summary: `${kept} of ${counted(judged.length, 'solution')} as promised`,
    findings: [...findings.flat(), ...notes],
  };
};
