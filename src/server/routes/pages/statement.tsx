import { extname } from 'node:path';
import { readStatement } from '../../../formats/statement.js';
import type { ProblemSpec } from '../../../model/problem.js';
import { renderStatement } from '../../views/markdown.js';
import type { RenderedStatement } from '../../views/problem.js';

export const pdfPathOf = ({ statementPath }: ProblemSpec): string | undefined =>
  statementPath !== undefined && extname(statementPath).toLowerCase() === '.pdf' ? statementPath : undefined;

const cache = new WeakMap<ProblemSpec, RenderedStatement>();

/** Read and rendered once for each problem, since rendering maths is slow. */
export const statementOf = (problem: ProblemSpec): RenderedStatement => {
  let statement = cache.get(problem);
  if (statement === undefined) {
    const { markdown = '', samples } = readStatement(problem);
    statement = { html: renderStatement(markdown), samples, hasPdf: pdfPathOf(problem) !== undefined };
    cache.set(problem, statement);
  }
  return statement;
};
