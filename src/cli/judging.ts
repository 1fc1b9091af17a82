// What the commands that judge a contestant's own source share: `judge`, `run` and `listen`.
import type { DebuggedResult, SourceEvent } from '../contestant/judge-source.js';
import type { SaveEvent } from '../contestant/save-queue.js';
import type { Verdict } from '../model/result.js';
import { renderJudgeResult, renderTestLine } from '../report/terminal/judge.js';
import { printableLine } from '../support/text.js';
import { type Context, EXIT, type Printable } from './command.js';
import { switchFlag } from './flags.js';
import type { Step } from './progress.js';

export const debug = switchFlag('Explain a failure: run it again under sanitizers, and show the line');

const STATUSES: Partial<Record<Verdict, number>> = { AC: EXIT.ok, JE: EXIT.failed };

export const statusOf = (verdict: Verdict): number => STATUSES[verdict] ?? EXIT.rejected;

export const stepOf = (event: SourceEvent): Step => {
  if (event.type === 'compiling') {
    return { title: `Compiling (${event.language})` };
  }
  if (event.type === 'debugging') {
    return { title: event.verdict === 'AC' ? 'Debugging' : `Debugging (${event.verdict})` };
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

export const printableResult = (result: DebuggedResult, more: object = {}): Printable => ({
  json: { ...result, ...more },
  warnings: result.warnings,
  render: (style) => renderJudgeResult(result, style),
});

/** Prints what came of a save, for a command that watches. */
export const reportSave = (event: SaveEvent, { emit, emitError, log, warn }: Context): void => {
  if (event.type === 'warning') {
    warn(event.message);
  } else if (event.type === 'judged') {
    emit(printableResult(event.result, { source: event.source }));
  } else if (event.type === 'failed') {
    emitError(event.error);
  } else {
    const remark = event.type === 'empty' ? ' is empty, and is judged once it is saved' : '';
    log(`\n── ${new Date().toTimeString().slice(0, 8)} ${printableLine(event.source)}${remark} ──`);
  }
};
