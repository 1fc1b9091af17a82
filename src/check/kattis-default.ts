import type { Comparison } from './outcome.js';
import { compareTokens } from './tokens.js';

export const kattisComparison = (_args: readonly string[]): Comparison => compareTokens();
