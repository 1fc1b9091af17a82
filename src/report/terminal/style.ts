import type { ChalkInstance } from 'chalk';
import type { TestVerdict } from '../../model/result.js';
import { printable } from '../../support/text.js';
import { counted } from '../../support/units.js';

/** How to draw. Colour only adds emphasis: the text says everything without it. */
export interface Style {
  paint: ChalkInstance;
  /** The column at which prose wraps. */
  width: number;
}

const COLORS: Partial<Record<TestVerdict, 'green' | 'magenta' | 'dim'>> = {
  AC: 'green',
  JE: 'magenta',
  SKIPPED: 'dim',
};

const SIGNS: Partial<Record<TestVerdict, string>> = { AC: '✓', JE: '!', SKIPPED: '-' };

export const paintVerdict = (verdict: TestVerdict, { paint }: Style): ChalkInstance => paint[COLORS[verdict] ?? 'red'];

export const verdictSign = (verdict: TestVerdict, style: Style): string =>
  paintVerdict(verdict, style)(SIGNS[verdict] ?? '✗');

/** The line that ends a shortened list, or none if nothing was left out. */
export const andMore = (count: number, noun: string, { paint }: Style): string[] =>
  count > 0 ? [paint.dim(`… and ${counted(count, `more ${noun}`)}`)] : [];

/** Untrusted text as lines that are safe to show. */
export const linesOf = (text: string): string[] => (text.trim() === '' ? [] : printable(text.trimEnd()).split('\n'));

export const renderWarning = (warning: string, { paint }: Style): string =>
  `${paint.yellow.bold('warning:')} ${printable(warning)}`;

export const renderError = (message: string, { paint }: Style): string =>
  `${paint.red.bold('error:')} ${printable(message)}`;
