import type { FastifyReply } from 'fastify';
import type { VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { shorten } from '../../../support/text.js';
import type { Contest } from '../../db/contests.js';
import type { Site } from '../../services/site.js';
import type { PageContext } from '../../views/context.js';
import { COOKIE_OPTIONS } from '../access.js';
import { createFormToken } from '../csrf.js';

const NOTICE_COOKIE = 'assize-notice';
/** A cookie holds 4 KB, and one character may take nine bytes of it. */
const MAX_NOTICE_LENGTH = 400;

/** After a form has done its work: the page at `path` shows `notice` once, as in "Saved.". */
export const redirectWithNotice = (reply: FastifyReply, path: string, notice: string): FastifyReply =>
  reply
    .setCookie(NOTICE_COOKIE, shorten(notice, MAX_NOTICE_LENGTH), { ...COOKIE_OPTIONS, maxAge: 60 })
    .redirect(path, 303);

const takeNotice = (reply: FastifyReply): string | undefined => {
  // A page that is only bringing itself up to date would not show the notice.
  if (reply.request.headers['x-assize-refresh'] !== undefined) {
    return undefined;
  }
  // The cookies are not read yet if the request was refused at once.
  const notice = reply.request.cookies?.[NOTICE_COOKIE];
  if (notice !== undefined) {
    reply.clearCookie(NOTICE_COOKIE, COOKIE_OPTIONS);
  }
  return notice;
};

/** `contest` is the one that the page belongs to, which the user must be allowed to see. */
export const pageContext = ({ title, languages }: Site, reply: FastifyReply, contest?: Contest): PageContext => {
  const { user, url } = reply.request;
  return {
    siteTitle: title,
    contest,
    languages,
    user,
    formToken: user === undefined ? '' : createFormToken(reply),
    notice: takeNotice(reply),
    path: url.replace(/\?.*/, ''),
    readAt: reply.request.receivedAt,
    nonces: reply.cspNonce,
  };
};

export const sendPage = (reply: FastifyReply, page: VNode): FastifyReply =>
  reply.type('text/html; charset=utf-8').send(`<!doctype html>${renderToString(page)}\n`);

/** Makes a browser save the response as a file. */
export const asDownload = (reply: FastifyReply, name: string, type = 'application/octet-stream'): FastifyReply =>
  reply.type(type).header('content-disposition', `attachment; filename="${name.replace(/[^\w.-]/g, '_')}"`);
