import type { Hack, HackChange, Hacking, VerdictAndScore } from '../../model/grade-results.js';
import { printableLine, shorten } from '../../support/text.js';
import { counted } from '../../support/units.js';
import { showScore } from '../scores.js';
import { renderExcerpt } from './excerpt.js';
import { indent, paragraphs, table, wrap } from './layout.js';
import { paintVerdict, type Style } from './style.js';

const MAX_CHANGES = 15;
const MAX_INPUTS = 3;
const MAX_FILE = 40;

export const summarizeHacking = ({ tried, hacks, changes }: Hacking): string => {
  const start = `Stress-tested ${counted(tried, 'distinct accepted submission')}`;
  const verdicts = changes.filter(({ before, after }) => before.verdict !== after.verdict).length;
  const scores = changes.length > verdicts ? ` and ${counted(changes.length - verdicts, 'other score')}` : '';
  return hacks.length === 0
    ? `${start} and found no failing input.`
    : `${start} and added ${counted(hacks.length, 'test')}, which changed ${counted(verdicts, 'verdict')}${scores}.`;
};

export const showMark = ({ verdict, score }: VerdictAndScore): string => `${showScore(score)} ${verdict}`;

export const hackOf = ({ hacks }: Hacking, change: HackChange): Hack | undefined =>
  hacks.find(({ problem, name }) => problem === change.problem && name === change.hack);

export const renderHacks = (hacking: Hacking | undefined, style: Style): string[] => {
  if (hacking === undefined) {
    return [];
  }
  const { paint, width } = style;
  const { hacks, changes } = hacking;
  const more = (count: number, noun: string): string[] =>
    count > 0 ? [paint.dim(`… and ${counted(count, `more ${noun}`)}`)] : [];
  const rows = changes
    .slice(0, MAX_CHANGES)
    .map(({ contestant, problem, before, after, hack = '' }) => [
      ...[contestant, problem].map((text) => shorten(printableLine(text), MAX_FILE)),
      `${showMark(before)} → ${paintVerdict(after.verdict, style)(showMark(after))}`,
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
        [...table(rows), ...more(changes.length - MAX_CHANGES, 'change')],
        ...inputs,
        more(hacks.length - MAX_INPUTS, 'input'),
      ),
    ),
  ];
};
