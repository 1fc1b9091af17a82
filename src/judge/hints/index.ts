import type { HintRule } from './rule.js';
import { invalidMemoryAccess } from './rules/signals.js';

/** Hints are listed in this order. */
export const HINT_RULES: readonly HintRule[] = [invalidMemoryAccess];
