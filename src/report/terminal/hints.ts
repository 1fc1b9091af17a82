import type { Hint } from '../../model/result.js';
import { printableLine } from '../../support/text.js';
import { paragraphs, wrap } from './layout.js';
import type { Style } from './style.js';

const LABEL = 'hint: ';

export const renderHints = (hints: readonly Hint[], { paint, width }: Style): string[] =>
  paragraphs(
    ...hints.map(({ message }) =>
      wrap(printableLine(message), width - LABEL.length).map(
        (line, index) => (index === 0 ? paint.cyan.bold(LABEL) : ' '.repeat(LABEL.length)) + line,
      ),
    ),
  );
