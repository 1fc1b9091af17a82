import type { ChalkInstance } from 'chalk';
import type { TestVerdict } from '../../model/result.js';
import { printable } from '../../support/text.js';

/** How to draw. Colour only adds emphasis: the text says everything without it. */
export interface Style {
  paint: ChalkInstance;
  /** The column at which prose wraps. */
  width: number;
}

export const paintVerdict = (verdict: TestVerdict, { paint }: Style): ChalkInstance =>
  ({ AC: paint.green, JE: paint.magenta, SKIPPED: paint.dim })[verdict as string] ?? paint.red;

export const verdictSign = (verdict: TestVerdict, style: Style): string =>
  paintVerdict(verdict, style)({ AC: '✓', JE: '!', SKIPPED: '-' }[verdict as string] ?? '✗');

/** Anyone's text as lines that are safe to show. */
export const linesOf = (text: string): string[] => (text.trim() === '' ? [] : printable(text.trimEnd()).split('\n'));

export const renderWarning = (warning: string, { paint }: Style): string =>
  `${paint.yellow.bold('warning:')} ${printable(warning)}`;

export const renderError = (message: string, { paint }: Style): string =>
  `${paint.red.bold('error:')} ${printable(message)}`;
