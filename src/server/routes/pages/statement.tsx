import { createReadStream } from 'node:fs';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import { extensionOf, IMAGE_TYPES } from '../../../statement/files.js';
import {
  acceptedLanguages,
  chooseTranslation,
  NO_TRANSLATION,
  type Translation,
} from '../../../statement/languages.js';
import { isFile } from '../../../support/files.js';
import type { ServedProblem } from '../../services/problems/catalog.js';
import type { Site } from '../../services/site.js';
import type { RenderedStatement } from '../../views/statement.js';
import { userOf } from '../access.js';
import { idParams } from '../fields.js';
import { HttpError } from '../http-error.js';
import { asEmbeddedPdf, asInertFile } from '../security-headers.js';
import type { App } from '../types.js';
import { asDownload } from './send.js';

const fileParams = z.extend(idParams, { language: z.string(), key: z.string() });

/** The page that shows a statement may have a schema that drops `lang` from the parsed query. */
const parameterOf = ({ url }: FastifyRequest, name: string): string | null =>
  new URLSearchParams(url.replace(/^[^?]*/, '')).get(name);

const translationWanted = (request: FastifyRequest, translations: readonly Translation[]): Translation =>
  chooseTranslation(translations, [
    parameterOf(request, 'lang') ?? '',
    ...acceptedLanguages(request.headers['accept-language']),
  ]);

export const statementFor = async (
  site: Site,
  { request }: FastifyReply,
  problem: ServedProblem,
): Promise<RenderedStatement> => {
  const translations = site.statements.translationsFor(problem);
  const translation = translationWanted(request, translations);
  return { ...(await site.statements.renderingFor(problem, translation)), translation, translations };
};

const sendFile = (reply: FastifyReply, path: string): FastifyReply => reply.send(createReadStream(path));

export const addStatementRoutes = (app: App, site: Site): void => {
  const config = { access: 'user' } as const;
  const open = (request: FastifyRequest, id: string): Promise<ServedProblem> =>
    site.catalog.open(site.problems.get(userOf(request), id).id);

  app.get('/problems/:id/statement', { config, schema: { params: idParams } }, async (request, reply) => {
    const problem = await open(request, request.params.id);
    const inPdf = site.statements.translationsFor(problem).filter(({ pdfPath }) => pdfPath !== undefined);
    const { pdfPath } = translationWanted(request, inPdf);
    if (pdfPath === undefined || !isFile(pdfPath)) {
      throw new HttpError(404, 'This problem has no PDF.');
    }
    const isInline = parameterOf(request, 'view') === 'inline';
    return sendFile(
      isInline ? asEmbeddedPdf(reply) : asDownload(reply, `${problem.id}.pdf`, 'application/pdf'),
      pdfPath,
    );
  });

  // The file's name ends the address only for those who save it. The key alone picks the file.
  app.get(
    '/problems/:id/files/:language/:key/*',
    { config, schema: { params: fileParams } },
    async (request, reply) => {
      const { id, language, key } = request.params;
      const problem = await open(request, id);
      const translations = site.statements.translationsFor(problem);
      const translation = (translations.length > 0 ? translations : [NO_TRANSLATION]).find(
        (one) => one.language === language,
      );
      const file = translation && (await site.statements.filesFor(problem, translation)).get(key);
      if (file === undefined || !isFile(file.path)) {
        throw new HttpError(404, 'The problem has no such file. It may have changed: load its page again.');
      }
      // The key changes with the file.
      reply.header('cache-control', 'private, max-age=3600');
      const imageType = IMAGE_TYPES.get(extensionOf(file.name));
      if (extensionOf(file.name) === '.pdf') {
        return sendFile(asEmbeddedPdf(reply), file.path);
      }
      return sendFile(
        asInertFile(imageType === undefined ? asDownload(reply, file.name) : reply.type(imageType)),
        file.path,
      );
    },
  );
};
