import type { VerifyEvent } from '../../author/verify/result.js';
import { renderVerifyResult } from '../../report/terminal/verify.js';
import { writeAtomically } from '../../support/files.js';
import { defineCommand, EXIT } from '../command.js';
import { config, FOLDER_FLAGS, jobs, seed, switchFlag, textFlag, toOptions } from '../flags.js';
import { PROBLEM_OPERAND } from '../problem.js';
import type { Step } from '../progress.js';

const stepOf = (event: VerifyEvent): Step => {
  if (event.type === 'checking') {
    return { title: `Checking ${event.check}` };
  }
  const { done, total } = event;
  return event.type === 'generating'
    ? { title: 'Generating tests', done, total }
    : { title: 'Checking solutions', done, total, detail: `${event.verdict} ${event.name}` };
};

export const verifyCommand = defineCommand({
  command: 'verify <problem>',
  describe: 'Check that a problem is sound',
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM_OPERAND)
      .options(
        toOptions({
          html: textFlag('Also write the report to this file, with a grid of tests and solutions'),
          quick: switchFlag('Stop each solution at its first failure'),
          ...FOLDER_FLAGS,
          seed,
          jobs,
          config,
        }),
      )
      .example('$0 verify ./my-problem', '')
      .example('$0 verify willows --html willows.html', ''),
  handler: async ({ problem, html, ...flags }, { signal, progress }) => {
    const { verify } = await import('../../author/verify/verify.js');
    const onProgress = (event: VerifyEvent): void => progress.report(stepOf(event));
    const result = await verify(problem, { ...flags, signal, onProgress });
    if (html !== undefined) {
      const { renderVerifyPage } = await import('../../report/html/verify.js');
      writeAtomically(html, renderVerifyPage(result));
    }
    return {
      status: result.sound ? EXIT.ok : EXIT.rejected,
      json: result,
      render: (style) => renderVerifyResult(result, style),
    };
  },
});
