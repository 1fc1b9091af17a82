import { basename, dirname } from 'node:path';
import type { AddedTest, CandidateResult, Change, HardenResult } from '../../author/harden/result.js';
import { groupBy } from '../../support/group-by.js';
import { printableLine, shorten } from '../../support/text.js';
import { counted, formatSize } from '../../support/units.js';
import { renderInference } from './inference.js';
import { indent, paragraphs, table, wrap } from './layout.js';
import type { Style } from './style.js';

const SHOWN_CATCHES = 4;

const fitToWidth = (text: string, { width }: Style): string => shorten(printableLine(text), width - 6);

/** A long line is shown from just before its change, which might otherwise be the part that is cut. */
const renderChange = ({ before, after }: Change, style: Style): string[] => {
  const old = [...before];
  const changed = [...after];
  const difference = old.findIndex((character, index) => character !== changed[index]);
  const changeStart = difference === -1 ? old.length : difference;
  const isLong = Math.max(old.length, changed.length) > style.width - 6;
  const from = isLong ? Math.max(0, changeStart - Math.floor(style.width / 3)) : 0;
  const show = (line: readonly string[]): string =>
    fitToWidth(`${from > 0 ? '…' : ''}${line.slice(from).join('')}`, style);
  return [style.paint.red(`- ${show(old)}`), style.paint.green(`+ ${show(changed)}`)];
};

const renderSurvivor = ({ name, change }: CandidateResult, style: Style): string[] => {
  const { paint } = style;
  const heading = `${printableLine(name)}${change ? `:${change.line}` : ''}  ${paint.dim('no difference found')}`;
  return [heading, ...indent(change ? renderChange(change, style) : [])];
};

const renderAdded = ({ input, bytes, catches: caught, reaches }: AddedTest, style: Style): string[] => {
  const catches = reaches ? [`reaches ${reaches.join(', ')}`] : caught;
  const more = catches.length > SHOWN_CATCHES ? [`and ${catches.length - SHOWN_CATCHES} more`] : [];
  const heading = `${style.paint.green('+')} ${printableLine(basename(input))}  ${style.paint.dim(formatSize(bytes))}`;
  return [heading, ...indent([...catches.slice(0, SHOWN_CATCHES).map((line) => fitToWidth(line, style)), ...more])];
};

/** Lists the candidates that are not mutants, of which there would be too many. */
const renderSolutions = (heading: string, candidates: readonly CandidateResult[], { paint }: Style): string[] => {
  const rows = candidates
    .filter(({ change }) => change === undefined)
    .map(({ name, verdict, test }) => [printableLine(name), test ? `${verdict} on ${printableLine(test)}` : '']);
  return rows.length === 0 ? [] : [paint.bold(heading), ...indent(table(rows))];
};

const renderCounts = (
  { tried, caughtBefore, caughtAfter, mutants, suspects, interrupted }: HardenResult,
  { paint }: Style,
): string[] => {
  const share = (caught: number): string => `${caught} of ${tried} (${Math.floor((100 * caught) / tried)}%)`;
  const sampled = suspects.filter(({ change }) => change !== undefined).length;
  const count = (wanted: CandidateResult['status']): number =>
    suspects.filter(({ status }) => status === wanted).length;
  const notCompiled = count('does-not-compile') > 0 ? `; ${count('does-not-compile')} did not compile` : '';
  const note = `${sampled} of ${counted(mutants, 'mutant')} sampled${sampled < mutants ? ' (a longer --for takes more)' : ''}${notCompiled}`;
  // The programs that no test catches take longest, so they are the likeliest to be unfinished.
  const unfinished = `${interrupted ? 'Interrupted' : 'Out of time'}: ${count('not-reached')} of ${counted(suspects.length, 'program')} not tried to the end, so the tests may be weaker than this shows.`;
  const shares = [
    ['Caught before', share(caughtBefore)],
    ['Caught after', paint.bold(share(caughtAfter))],
  ];
  const lines = tried > 0 ? table(shares) : [];
  if (mutants > 0) {
    lines.push(paint.dim(note));
  }
  if (count('not-reached') > 0) {
    lines.push(paint.yellow(unfinished));
  }
  return lines;
};

export const renderHardenResult = (result: HardenResult, style: Style): string[] => {
  const { added, suspects, dryRun } = result;
  const withStatus = (wanted: CandidateResult['status']): CandidateResult[] =>
    suspects.filter(({ status }) => status === wanted);
  const survivors = withStatus('no-difference-found');
  const emptyHeading = withStatus('not-reached').length > 0 ? 'No test found so far' : 'No test to add';
  const byFolder = [...groupBy(added, ({ input }) => dirname(input))].flatMap(([folder, tests]) => [
    style.paint.bold(`${dryRun ? 'Would add' : 'Added'} ${counted(tests.length, 'test')} to ${printableLine(folder)}`),
    ...indent(tests.flatMap((test) => renderAdded(test, style))),
  ]);
  return paragraphs(
    renderInference(result.inputs, style),
    renderSolutions('Already caught', withStatus('caught-before'), style),
    renderSolutions('Not tried to the end', withStatus('not-reached'), style),
    survivors.length === 0
      ? []
      : [
          style.paint.bold('Still passing'),
          ...indent(survivors.flatMap((survivor) => renderSurvivor(survivor, style))),
        ],
    added.length > 0 ? byFolder : [style.paint.bold(emptyHeading)],
    renderCounts(result, style),
    result.notes.flatMap((note) => wrap(printableLine(note), style.width)),
  );
};
