import { listedGroups } from '../../model/groups.js';
import type { ProblemSpec } from '../../model/problem.js';
import { failed, type Inquiry, lacking, type Report, warning } from './check.js';
import { buildsEveryTest, type FiledTest, filedTestsOf } from './gather.js';
import type { Finding } from './result.js';

const misfiled = (problem: ProblemSpec, { name, inputPath, groups, sample }: FiledTest): Finding[] => {
  if (groups.length === 0) {
    const cause = `${inputPath} is in no group, so it counts for no points.`;
    // Formats that list each group's tests keep their samples out of all of them.
    if (sample) {
      return !buildsEveryTest(problem) ? [] : [warning(`${cause} Widen a group's \`where\` if it should.`)];
    }
    return [failed(`${cause} Change the test, or widen a group to take it.`)];
  }
  const folder = name.includes('/') && !sample ? name.split('/')[0]! : '';
  const names = listedGroups(problem).map((group) => group.name);
  const home = names.includes(folder) ? folder : names.find((other) => other.toLowerCase() === folder.toLowerCase());
  return home === undefined || groups.includes(home)
    ? []
    : [
        failed(
          `${inputPath} is filed under "${home}" but does not meet that group's \`where\`. Mend it, or move it to "${groups[0]}".`,
        ),
      ];
};

/** Every test is in a group, and in the one that its folder names. Every group has a test. */
export const checkGroups = async (inquiry: Inquiry): Promise<Report> => {
  const { problem, tests } = inquiry;
  const sizes = listedGroups(problem).map(({ name }) => ({
    name,
    size: tests.filter((test) => test.groups.includes(name)).length,
  }));
  const empty = sizes
    .filter(({ size }) => size === 0)
    .map(({ name }) =>
      lacking(
        inquiry,
        `${problem.directory}: no test is in the group "${name}". Check its \`where\`, or add a test that meets it.`,
      ),
    );
  return {
    summary: sizes.map(({ name, size }) => `${size} in ${name}`).join(', '),
    findings: [...(await filedTestsOf(inquiry)).flatMap((test) => misfiled(problem, test)), ...empty],
  };
};
