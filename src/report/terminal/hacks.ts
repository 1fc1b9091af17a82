import type { Hack, HackChange, Hacking, UncountedHack, VerdictAndScore } from '../../model/grade-results.js';
import { printableLine, shorten } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { formatScore } from '../scores.js';
import { renderExcerpt } from './excerpt.js';
import { indent, paragraphs, table, wrap } from './layout.js';
import { andMore, linesOf, paintVerdict, type Style } from './style.js';

const MAX_CHANGES = 15;
const MAX_INPUTS = 3;
const MAX_NAME = 40;

export const summarizeHacking = ({ tried, hacks, changes, uncounted = [] }: Hacking): string => {
  const start = `Stress-tested ${counted(tried, 'distinct accepted submission')}`;
  const verdicts = changes.filter(({ before, after }) => before.verdict !== after.verdict).length;
  const scores = changes.length > verdicts ? ` and ${counted(changes.length - verdicts, 'other score')}` : '';
  const summary =
    hacks.length === 0
      ? `${start} and ${uncounted.length > 0 ? 'added no test' : 'found no failing input'}.`
      : `${start} and added ${counted(hacks.length, 'test')}, which changed ${counted(verdicts, 'verdict')}${scores}.`;
  return uncounted.length > 0
    ? `${summary} Left out ${counted(uncounted.length, 'failing input')} that only a guess says to be valid.`
    : summary;
};

/** Those that count come first. */
export const allHacks = ({ hacks, uncounted = [] }: Hacking): (Hack | UncountedHack)[] => [...hacks, ...uncounted];

/** Empty for a hack that is known to be valid. */
export const describeDoubt = (hack: Hack | UncountedHack): string => {
  if (!('failedBy' in hack)) {
    return hack.checkedBy === 'guess' ? 'Only checked against a guess.' : '';
  }
  const names = [...new Set(hack.failedBy.map(({ contestant }) => contestant))];
  return `Only checked against a guess, so it changes no score. It fails ${names.join(', ')}.`;
};

export const describeInferred = ({ problem, notation }: NonNullable<Hacking['inferred']>[number]): string =>
  notation === null
    ? `No notation fits the tests of ${problem}, so its inputs are mutations of them.`
    : `The inputs of ${problem} come from its tests, and from this notation inferred from them:`;

export const formatOutcome = ({ verdict, score }: VerdictAndScore): string => `${formatScore(score)} ${verdict}`;

export const findFailedHack = ({ hacks }: Hacking, change: HackChange): Hack | undefined =>
  hacks.find(({ problem, name }) => problem === change.problem && name === change.hack);

export const renderHacks = (hacking: Hacking | undefined, style: Style): string[] => {
  if (hacking === undefined) {
    return [];
  }
  const { paint, width } = style;
  const { changes, inferred = [] } = hacking;
  const hacks = allHacks(hacking);
  const rows = changes
    .slice(0, MAX_CHANGES)
    .map(({ contestant, problem, before, after, hack = '' }) => [
      ...[contestant, problem].map((text) => shorten(printableLine(text), MAX_NAME)),
      `${formatOutcome(before)} → ${paintVerdict(after.verdict, style)(formatOutcome(after))}`,
      printableLine(hack),
    ]);
  const inputs = hacks
    .slice(0, MAX_INPUTS)
    .map((hack) => [
      printableLine(hack.inputFile),
      ...wrap(printableLine(describeDoubt(hack)), width - 2).map((line) => paint.yellow(line)),
      ...renderExcerpt(hack.input, 'red', { ...style, width: width - 2 }),
    ]);
  const notations = inferred.map((each) => [
    ...wrap(printableLine(describeInferred(each)), width - 2),
    ...indent(linesOf(each.notation ?? '')),
  ]);
  return [
    paint.bold('Hacks'),
    ...indent(
      paragraphs(
        wrap(summarizeHacking(hacking), width - 2),
        ...notations,
        [...table(rows), ...andMore(changes.length - MAX_CHANGES, 'change', style)],
        ...inputs,
        andMore(hacks.length - MAX_INPUTS, 'input', style),
      ),
    ),
  ];
};
