import { dirname } from 'node:path';
import type { AddedTest, HardenResult, SuspectResult } from '../../author/harden/result.js';
import { printableLine, shorten } from '../../support/text.js';
import { counted, formatSize } from '../../support/units.js';
import { indent, paragraphs, table } from './layout.js';
import type { Style } from './style.js';

const SHOWN_CATCHES = 4;

const fit = (text: string, { width }: Style): string => shorten(printableLine(text), width - 6);

const renderSurvivor = ({ name, change }: SuspectResult, style: Style): string[] => {
  const { paint } = style;
  const heading = `${printableLine(name)}${change ? `:${change.line}` : ''}  ${paint.dim('no difference found')}`;
  return [
    heading,
    ...indent(
      change ? [paint.red(`- ${fit(change.before, style)}`), paint.green(`+ ${fit(change.after, style)}`)] : [],
    ),
  ];
};

const renderAdded = ({ name, bytes, catches }: AddedTest, style: Style): string[] => {
  const more = catches.length > SHOWN_CATCHES ? [`and ${catches.length - SHOWN_CATCHES} more`] : [];
  const heading = `${style.paint.green('+')} ${printableLine(name)}.in  ${style.paint.dim(formatSize(bytes))}`;
  return [heading, ...indent([...catches.slice(0, SHOWN_CATCHES).map((line) => fit(line, style)), ...more])];
};

const renderCounts = (
  { tried, caughtBefore, caughtAfter, mutants, suspects }: HardenResult,
  { paint }: Style,
): string[] => {
  const share = (caught: number): string =>
    `${caught} of ${tried}${tried > 0 ? ` (${Math.floor((100 * caught) / tried)}%)` : ''}`;
  const sampled = suspects.filter(({ change }) => change !== undefined).length;
  const broken = suspects.filter(({ status }) => status === 'does-not-compile').length;
  const note = `${sampled} of ${counted(mutants, 'mutant')} sampled${sampled < mutants ? ' (a longer --for takes more)' : ''}; ${broken} did not compile`;
  return [
    ...table([
      ['Caught before', share(caughtBefore)],
      ['Caught after', paint.bold(share(caughtAfter))],
    ]),
    ...(mutants > 0 ? [paint.dim(note)] : []),
  ];
};

export const renderHardenResult = (result: HardenResult, style: Style): string[] => {
  const { added, suspects, dryRun } = result;
  const survivors = suspects.filter(({ status }) => status === 'no-difference-found');
  const place =
    added[0] &&
    `${dryRun ? 'Would add' : 'Added'} ${counted(added.length, 'test')} to ${printableLine(dirname(added[0].input))}`;
  return paragraphs(
    survivors.length === 0
      ? []
      : [
          style.paint.bold('Still passing'),
          ...indent(survivors.flatMap((survivor) => renderSurvivor(survivor, style))),
        ],
    [style.paint.bold(place ?? 'No test to add'), ...indent(added.flatMap((test) => renderAdded(test, style)))],
    renderCounts(result, style),
  );
};
