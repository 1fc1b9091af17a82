import type { Excerpt, Verdict } from '../model/result.js';
import type { CheckOutcome, Span } from '../programs/compare/outcome.js';
import {
  characterStart,
  commonLength,
  countLineFeeds,
  LINE_FEED,
  lineStart,
  textStart,
} from '../programs/compare/scan.js';
import { firstDifference } from '../programs/compare/tokens.js';
import { showBytes } from '../support/text.js';

const MAX_LINES = 10;
const LINES_BEFORE_MARK = 3;
const MAX_WIDTH = 100;
const WIDTH_BEFORE_MARK = 30;
const CARRIAGE_RETURN = 0x0d;

// A tab is spelled out too: its width on screen is unknown, and the mark must line up.
const showRange = (bytes: Buffer, start: number, end: number): string =>
  showBytes(bytes.subarray(start, end)).replaceAll('\t', '\\t');

/** How far from `start` towards `end` one line's width reaches. A byte that is spelled out takes four columns. */
const visibleEnd = (bytes: Buffer, start: number, end: number): number => {
  let to = Math.min(end, start + 4 * MAX_WIDTH);
  for (;;) {
    to = to < end ? characterStart(bytes, to) : to;
    const excess = showRange(bytes, start, to).length - MAX_WIDTH;
    if (excess <= 0) {
      return to;
    }
    to -= Math.ceil(excess / 4);
  }
};

/** Where to start showing a line so that the marked byte is in view. */
const windowStart = (bytes: Buffer, line: Span, mark: number): number => {
  const to = visibleEnd(bytes, line.start, line.end);
  if (to === line.end || mark + WIDTH_BEFORE_MARK / 2 < to) {
    return line.start;
  }
  let from = Math.max(line.start, mark - WIDTH_BEFORE_MARK);
  while (showRange(bytes, from, mark).length > 2 * WIDTH_BEFORE_MARK) {
    from++;
  }
  return characterStart(bytes, from);
};

const showLine = (bytes: Buffer, line: Span, span?: Span): { text: string; start: number; end: number } => {
  const from = span ? windowStart(bytes, line, span.start) : line.start;
  const to = visibleEnd(bytes, from, line.end);
  const clamp = (offset: number): number => Math.max(from, Math.min(characterStart(bytes, offset), to));
  const [start, end] = span ? [clamp(span.start), clamp(span.end)] : [to, to];
  const before = (from > line.start ? '…' : '') + showRange(bytes, from, start);
  const marked = before + showRange(bytes, start, end);
  return {
    text: marked + showRange(bytes, end, to) + (to < line.end ? '…' : ''),
    start: before.length,
    end: marked.length,
  };
};

/** A bounded, printable view of the start of `bytes`, or of the lines around `span`, which it marks. */
export const excerpt = (bytes: Buffer, span?: Span): Excerpt => {
  const focus = Math.min(span?.start ?? 0, bytes.length);
  const linesBefore = countLineFeeds(bytes, 0, focus);
  const markLine = linesBefore < MAX_LINES - 1 ? linesBefore : LINES_BEFORE_MARK;
  let at = lineStart(bytes, focus);
  for (let back = 0; back < markLine; back++) {
    at = lineStart(bytes, at - 1);
  }
  // A byte order mark, like the CR of a CRLF, shows only when it is the difference.
  at ||= span && focus < textStart(bytes) ? 0 : textStart(bytes);
  const view: Excerpt = { lines: [], firstLine: linesBefore - markLine + 1, moreLines: 0 };
  while (view.lines.length < MAX_LINES && (at < bytes.length || (span && view.lines.length <= markLine))) {
    const marked = view.lines.length === markLine ? span : undefined;
    const feed = bytes.indexOf(LINE_FEED, at);
    const end = feed < 0 ? bytes.length : feed;
    const hidesReturn = feed > at && bytes[feed - 1] === CARRIAGE_RETURN && marked?.start !== feed - 1;
    const { text, ...columns } = showLine(bytes, { start: at, end: hidesReturn ? end - 1 : end }, marked);
    view.lines.push(text);
    if (marked) {
      view.mark = { line: markLine, ...columns };
    }
    at = end + 1;
  }
  view.moreLines = at < bytes.length ? countLineFeeds(bytes, at, bytes.length - 1) + 1 : 0;
  return view;
};

/** In tokens too long to show, such as rows of a grid, the mark goes on the first byte that differs. */
const narrowSpans = (output: Buffer, answer: Buffer, got?: Span, wanted?: Span): (Span | undefined)[] => {
  if (!got || !wanted) {
    return [got, wanted];
  }
  const same = commonLength(output.subarray(0, got.end), got.start, answer.subarray(0, wanted.end), wanted.start);
  return [got, wanted].map(({ start, end }) => ({ start: same > WIDTH_BEFORE_MARK ? start + same : start, end }));
};

/** Views of both sides with the first difference marked. For a WA that names no place, the first unequal token. */
export const excerptPair = (
  output: Buffer,
  answer: Buffer,
  outcome: Pick<CheckOutcome, 'outputSpan' | 'answerSpan'> & { verdict: Verdict },
): { expected: Excerpt; actual: Excerpt } => {
  const isPlaced = outcome.outputSpan !== undefined || outcome.answerSpan !== undefined;
  const places = outcome.verdict === 'WA' && !isPlaced ? firstDifference(output, answer) : outcome;
  const [got, wanted] = narrowSpans(output, answer, places?.outputSpan, places?.answerSpan);
  return { expected: excerpt(answer, wanted), actual: excerpt(output, got) };
};
