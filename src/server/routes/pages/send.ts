import type { FastifyReply, FastifyRequest } from 'fastify';
import type { VNode } from 'preact';
import type { Site } from '../../services/site.js';
import { renderSitePage, type Visit } from '../../views/layout.js';
import { formTokenOf } from '../access.js';

export const visitOf = (site: Site, { user, session, url }: FastifyRequest): Visit => ({
  site,
  user: session ? user : undefined,
  formToken: session ? formTokenOf(session) : '',
  path: url.split('?')[0]!,
});

export const sendPage = (
  site: Site,
  reply: FastifyReply,
  title: string,
  content: (visit: Visit) => VNode,
): FastifyReply => {
  const visit = visitOf(site, reply.request);
  const { html, policy } = renderSitePage(visit, title, content(visit));
  return reply
    .header('content-security-policy', `${policy}; frame-ancestors 'none'`)
    .type('text/html; charset=utf-8')
    .send(html);
};

/** The schema of a path's `id`. */
export const ID_PARAMS = {
  type: 'object',
  required: ['id'],
  properties: { id: { type: 'string', description: "The submission's id" } },
} as const;

/** A path that is no id matches no submission. */
export const idOf = (text: string): number => (/^\d{1,15}$/.test(text) ? Number(text) : -1);

/** A header that makes a browser save the reply. The name is ours, never a user's. */
export const asDownload = (reply: FastifyReply, name: string): FastifyReply =>
  reply.header('content-disposition', `attachment; filename="${name.replace(/[^\w.-]/g, '_')}"`);
