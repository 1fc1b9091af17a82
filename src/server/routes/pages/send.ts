import type { FastifyReply } from 'fastify';
import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { phaseOf } from '../../services/contest.js';
import type { Site } from '../../services/site.js';
import type { PageContext } from '../../views/context.js';
import { createFormToken } from '../csrf.js';

export const pageContext = ({ title, contest, languages }: Site, reply: FastifyReply): PageContext => {
  const { user, url } = reply.request;
  return {
    siteTitle: title,
    contest,
    phase: phaseOf(contest),
    languages,
    user,
    formToken: user === undefined ? '' : createFormToken(reply),
    path: url.replace(/\?.*/, ''),
    nonces: reply.cspNonce,
  };
};

export const sendPage = (reply: FastifyReply, page: VNode): FastifyReply =>
  reply.type('text/html; charset=utf-8').send(`<!doctype html>${renderToString(page)}\n`);

/** Makes a browser save the response as a file. */
export const asDownload = (reply: FastifyReply, name: string, type = 'application/octet-stream'): FastifyReply =>
  reply.type(type).header('content-disposition', `attachment; filename="${name.replace(/[^\w.-]/g, '_')}"`);
