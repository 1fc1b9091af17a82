import type { SourceRun } from '../../contestant/run-source.js';
import { printableLine } from '../../support/text.js';
import { describeUsage } from '../usage.js';
import { VERDICT_NAMES } from '../verdict-labels.js';
import { renderDiagnosis } from './debug.js';
import { renderHints } from './hints.js';
import { indent, paragraphs } from './layout.js';
import { linesOf, paintVerdict, type Style } from './style.js';

/** All of a run but its output. With no answer to compare, AC is shown as "Finished". */
export const renderRun = (run: SourceRun, style: Style): string[] => {
  const { verdict, message, compileOutput } = run;
  const { bold, dim } = style.paint;
  const compiler = verdict === 'CE' ? linesOf(compileOutput) : [];
  const errors = indent(linesOf(run.stderr), dim('│ '));
  const headline = [
    paintVerdict(verdict, style).bold(verdict === 'AC' ? 'Finished' : `${verdict} ${VERDICT_NAMES[verdict]}`),
    ...(verdict === 'CE' || verdict === 'JE' ? [] : [describeUsage(run, run.limits)]),
    dim(printableLine(run.language)),
  ];
  const report = paragraphs(
    compiler,
    errors.length === 0 ? [] : [bold('Standard error'), ...errors],
    renderHints(run.hints, style),
    renderDiagnosis(run.debug, style),
    [headline.join(' · '), ...(compiler.length > 0 && compileOutput.includes(message) ? [] : linesOf(message))],
  );
  return run.output.length === 0 ? report : ['', ...report];
};
