import type { JudgeEvent, Verdict } from '../../model/result.js';
import { renderJudgeResult, renderTestLine } from '../../report/terminal/judge.js';
import { defineCommand, EXIT } from '../command.js';
import { fileFlagsAdvice } from '../file-flags-advice.js';
import { config, encoding, jobs, language, PROBLEM_FLAGS, seed, switchFlag, toOptions } from '../flags.js';
import { operand } from '../operands.js';
import { openProblem, PROBLEM_OPERAND } from '../problem.js';
import type { Step } from '../progress.js';

const STATUSES: Partial<Record<Verdict, number>> = { AC: EXIT.ok, JE: EXIT.failed };

const stepOf = (event: JudgeEvent): Step => {
  if (event.type === 'compiling') {
    return { title: `Compiling (${event.language})` };
  }
  if (event.type === 'running') {
    return { title: 'Running tests', done: 0, total: event.total };
  }
  const { done, total } = event;
  if (event.type === 'generating') {
    return { title: 'Generating tests', done, total };
  }
  const { test } = event;
  const log: Step['log'] = test.verdict === 'SKIPPED' ? undefined : (style) => renderTestLine(test, style);
  return { title: 'Running tests', done, total, detail: `${test.verdict} ${test.name}`, log };
};

export const judgeCommand = defineCommand({
  command: 'judge <problem> <source>',
  describe: 'Judge one submission',
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM_OPERAND)
      .positional('source', operand("The submission's source file"))
      .options(
        toOptions({
          all: switchFlag('Run every test, even after a failure', 'a'),
          transcript: switchFlag('Show what the submission and the interactor sent each other'),
          language,
          encoding,
          ...PROBLEM_FLAGS,
          seed,
          jobs,
          config,
        }),
      )
      .example('$0 judge willows my.cpp', '')
      .example('$0 judge ./tests my.py --time-limit 2s --checker floats', ''),
  handler: async ({ problem: id, source, ...flags }, { signal, progress }) => {
    const [problem, { judge }] = await Promise.all([openProblem(id, flags), import('../../executor/judge-file.js')]);
    const { all, transcript, language, encoding, seed, jobs, config } = flags;
    const onProgress = (event: JudgeEvent): void => progress.report(stepOf(event));
    const options = { all, transcript, language, encoding, seed, jobs, config, signal, onProgress };
    const result = await judge(problem, source, options);
    return {
      status: STATUSES[result.verdict] ?? EXIT.rejected,
      json: result,
      warnings: [...result.warnings, ...(await fileFlagsAdvice([problem], [result]))],
      render: (style) => renderJudgeResult(result, style),
    };
  },
});
