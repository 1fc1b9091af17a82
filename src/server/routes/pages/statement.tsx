import { extname } from 'node:path';
import type { FastifyReply } from 'fastify';
import { readStatement } from '../../../formats/statement.js';
import type { ProblemSpec } from '../../../model/problem.js';
import { readBounded } from '../../../support/files.js';
import { MIB } from '../../../support/units.js';
import type { ServedProblem } from '../../services/problems/catalog.js';
import type { Site } from '../../services/site.js';
import { renderStatement } from '../../views/markdown.js';
import type { RenderedStatement } from '../../views/statement.js';
import { userOf } from '../access.js';
import { idParams } from '../fields.js';
import { HttpError } from '../http-error.js';
import type { App } from '../types.js';
import { asDownload } from './send.js';

const MAX_PDF_BYTES = 64 * MIB;

const pdfPathOf = ({ statementPath }: ProblemSpec): string | undefined =>
  statementPath !== undefined && extname(statementPath).toLowerCase() === '.pdf' ? statementPath : undefined;

const cache = new WeakMap<ProblemSpec, RenderedStatement>();

/** Read and rendered once for each problem, since rendering maths is slow. */
export const statementFor = async (_reply: FastifyReply, problem: ServedProblem): Promise<RenderedStatement> => {
  let statement = cache.get(problem);
  if (statement === undefined) {
    const { markdown = '', samples } = readStatement(problem);
    statement = { html: renderStatement(markdown), samples, hasPdf: pdfPathOf(problem) !== undefined };
    cache.set(problem, statement);
  }
  return statement;
};

export const addStatementRoutes = (app: App, site: Site): void => {
  const config = { access: 'user' } as const;
  app.get('/problems/:id/statement', { config, schema: { params: idParams } }, async (request, reply) => {
    const problem = await site.catalog.open(site.problems.get(userOf(request), request.params.id).id);
    const path = pdfPathOf(problem);
    if (path === undefined) {
      throw new HttpError(404, 'This problem has no PDF.');
    }
    const pdf = readBounded(path, MAX_PDF_BYTES, 'problem');
    return asDownload(reply, `${problem.id}.pdf`, 'application/pdf').send(pdf);
  });
};
