import { isFailure } from '../../judge/score.js';
import { counted } from '../../support/units.js';
import { failed, type Inquiry, lacking, type Report, warning } from './check.js';
import type { Finding } from './result.js';
import type { Judged } from './run-solutions.js';

const findingsOf = (
  inquiry: Inquiry,
  { solution: { path, expected }, result: { verdict, message }, runs }: Judged,
): Finding[] => {
  if (verdict === 'SKIPPED') {
    return [warning(`${path} was not run. ${message}`)];
  }
  const test = runs.find(isFailure)?.name;
  const got = `${path} gets ${verdict}${test === undefined ? '' : ` on ${test}`}`;
  const broken = runs.find((run) => run.verdict === 'JE');
  if (verdict === 'JE' || broken !== undefined) {
    return [failed(`${path} could not be judged${broken ? ` on ${broken.name}` : ''}.\n${broken?.message ?? message}`)];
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
  return verdict === 'AC'
    ? [lacking(inquiry, `${cause} Add a test that catches it: \`assize harden\` looks for one.`)]
    : [failed(`${cause} Mend it or the test, or move it to the right folder.\n${message}`)];
};

/** Each example solution gets the verdict that its folder promises. */
export const checkSolutions = (inquiry: Inquiry, judged: readonly Judged[]): Report => {
  const findings = judged.flatMap((one) => findingsOf(inquiry, one));
  return {
    summary: `${judged.length - findings.length} of ${counted(judged.length, 'solution')} as promised`,
    findings,
  };
};
