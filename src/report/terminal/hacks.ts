import type { Hack, HackChange, Hacking, VerdictAndScore } from '../../model/grade-results.js';
import { printableLine, shorten } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { formatScore } from '../scores.js';
import { renderExcerpt } from './excerpt.js';
import { indent, paragraphs, table, wrap } from './layout.js';
import { andMore, paintVerdict, type Style } from './style.js';

const MAX_CHANGES = 15;
const MAX_INPUTS = 3;
const MAX_NAME = 40;

export const summarizeHacking = ({ tried, hacks, changes }: Hacking): string => {
  const start = `Stress-tested ${counted(tried, 'distinct accepted submission')}`;
  const verdicts = changes.filter(({ before, after }) => before.verdict !== after.verdict).length;
  const scores = changes.length > verdicts ? ` and ${counted(changes.length - verdicts, 'other score')}` : '';
  return hacks.length === 0
    ? `${start} and found no failing input.`
    : `${start} and added ${counted(hacks.length, 'test')}, which changed ${counted(verdicts, 'verdict')}${scores}.`;
};

export const formatOutcome = ({ verdict, score }: VerdictAndScore): string => `${formatScore(score)} ${verdict}`;

export const findFailedHack = ({ hacks }: Hacking, change: HackChange): Hack | undefined =>
  hacks.find(({ problem, name }) => problem === change.problem && name === change.hack);

export const renderHacks = (hacking: Hacking | undefined, style: Style): string[] => {
  if (hacking === undefined) {
    return [];
  }
  const { paint, width } = style;
  const { hacks, changes } = hacking;
  const rows = changes
    .slice(0, MAX_CHANGES)
    .map(({ contestant, problem, before, after, hack = '' }) => [
      ...[contestant, problem].map((text) => shorten(printableLine(text), MAX_NAME)),
      `${formatOutcome(before)} → ${paintVerdict(after.verdict, style)(formatOutcome(after))}`,
      printableLine(hack),
    ]);
  const inputs = hacks
    .slice(0, MAX_INPUTS)
    .map(({ inputFile, input }) => [
      printableLine(inputFile),
      ...renderExcerpt(input, 'red', { ...style, width: width - 2 }),
    ]);
  return [
    paint.bold('Hacks'),
    ...indent(
      paragraphs(
        wrap(summarizeHacking(hacking), width - 2),
        [...table(rows), ...andMore(changes.length - MAX_CHANGES, 'change', style)],
        ...inputs,
        andMore(hacks.length - MAX_INPUTS, 'input', style),
      ),
    ),
  ];
};
