import { printableLine } from '../../support/text.js';
import { wrap } from './layout.js';
import { type Style, verdictSign } from './style.js';

export const renderNoNotation = (message: string, style: Style): string[] =>
  wrap(printableLine(message), style.width - 2).map(
    (line, index) => `${index === 0 ? verdictSign('WA', style) : ' '} ${line}`,
  );
