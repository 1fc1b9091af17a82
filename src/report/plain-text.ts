import type { Excerpt, FailureDetails, Hint } from '../model/result.js';
import { counted } from '../support/units.js';

const describeExcerpt = (title: string, { lines, firstLine, moreLines }: Excerpt): string =>
  [
    `${title}${firstLine > 1 ? `, from line ${firstLine}` : ''}:`,
    ...(lines.length === 0 ? ['(empty)'] : lines),
    ...(moreLines > 0 ? [`(${counted(moreLines, 'more line')})`] : []),
  ].join('\n');

export const describeHints = (hints: readonly Hint[] = []): string =>
  hints.map(({ message }) => `Hint: ${message}`).join('\n');

export const joinParagraphs = (parts: readonly string[]): string =>
  parts
    .map((part) => part.trimEnd())
    .filter(Boolean)
    .join('\n\n');

/** A failed test as plain text, for formats that have no better way to show it. */
export const describeFailure = (failure: Omit<FailureDetails, 'inputPath' | 'answerPath'> | undefined): string =>
  failure === undefined
    ? ''
    : joinParagraphs([
        describeExcerpt('Input', failure.input),
        describeExcerpt('Expected', failure.expected),
        describeExcerpt('Output', failure.actual),
        failure.stderr && `Standard error:\n${failure.stderr}`,
      ]);
