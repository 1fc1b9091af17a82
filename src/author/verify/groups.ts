import { listedGroups } from '../../model/groups.js';
import type { ProblemSpec } from '../../model/problem.js';
import { buildsEveryTest, listValidStoredTests, type ValidStoredTest } from './build-tests.js';
import { type CheckContext, type CheckReport, coverageGap, failed, warning } from './check.js';
import type { Finding } from './result.js';

const checkMembership = (problem: ProblemSpec, { name, inputPath, groups, sample }: ValidStoredTest): Finding[] => {
  if (groups.length === 0) {
    const cause = `${inputPath} is in no group, so it counts for no points.`;
    // Formats that list each group's tests keep their samples out of all of them.
    if (sample) {
      return buildsEveryTest(problem) ? [warning(`${cause} Widen a group's \`where\` if it should.`)] : [];
    }
    return [failed(`${cause} Change the test, or widen a group to take it.`)];
  }
  const folder = name.includes('/') && !sample ? name.slice(0, name.indexOf('/')) : '';
  const names = listedGroups(problem).map((group) => group.name);
  const folderGroup = names.includes(folder)
    ? folder
    : names.find((other) => other.toLowerCase() === folder.toLowerCase());
  return folderGroup === undefined || groups.includes(folderGroup)
    ? []
    : [
        failed(
          `${inputPath} is in the folder of the group "${folderGroup}" but does not meet that group's \`where\`. Fix it, or move it to "${groups[0]}".`,
        ),
      ];
};

/** Checks that every test is in a group, including the one that its folder names, and that every group has a test. */
export const checkGroups = async (context: CheckContext): Promise<CheckReport> => {
  const { problem, tests } = context;
  const sizes = listedGroups(problem).map(({ name }) => ({
    name,
    size: tests.filter((test) => test.groups.includes(name)).length,
  }));
  const empty = sizes
    .filter(({ size }) => size === 0)
    .map(({ name }) =>
      coverageGap(
        context,
        `${problem.directory}: no test is in the group "${name}". Check its \`where\`, or add a test that meets it.`,
      ),
    );
  return {
    summary: sizes.map(({ name, size }) => `${size} in ${name}`).join(', '),
    findings: [...(await listValidStoredTests(context)).flatMap((test) => checkMembership(problem, test)), ...empty],
  };
};
