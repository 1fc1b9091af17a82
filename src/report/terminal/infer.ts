import type { InferResult } from '../../testset/infer-problem.js';
import { indent } from './layout.js';
import { linesOf, type Style, verdictSign } from './style.js';

/** A notation is printed alone, so that it can be pasted or piped as it is. */
export const renderInference = ({ notation, message }: InferResult, style: Style): string[] => {
  if (notation === null) {
    const [first, ...others] = linesOf(message);
    return [`${verdictSign('WA', style)} ${first}`, ...indent(others)];
  }
  return linesOf(notation).map((line) => (line.startsWith('#') ? style.paint.dim(line) : line));
};
