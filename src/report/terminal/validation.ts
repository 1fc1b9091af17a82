import type { ValidateResult } from '../../author/validate.js';
import { printableLine } from '../../support/text.js';
import { indent } from './layout.js';
import { linesOf, type Style, verdictSign } from './style.js';

export const renderValidation = (
  file: string,
  { valid, line, message, groups, notes }: ValidateResult,
  style: Style,
): string[] => {
  const fits = groups.length > 1 ? `, and fits the groups ${groups.join(', ')}` : '';
  const state = valid ? `is valid${fits}` : `is invalid${line === null ? '' : ` at line ${line}`}`;
  return [
    `${verdictSign(valid ? 'AC' : 'WA', style)} ${printableLine(`${file} ${state}`)}`,
    ...indent([...(valid ? [] : linesOf(message)), ...notes.flatMap(linesOf).map((note) => style.paint.dim(note))]),
  ];
};
