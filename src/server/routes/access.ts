// Who a request is from, and whether they may make it. A route that does not say otherwise is for organisers only.
import { timingSafeEqual } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '../refusal.js';
import { hashToken } from '../services/accounts/secrets.js';
import { SESSION_MS, type User, type Users } from '../services/accounts/users.js';
import { isOrganiser } from '../services/site.js';

export type Access = 'anyone' | 'user' | 'organiser';

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
  }
  interface FastifyRequest {
    /** Set on every route that is not open to anyone. */
    user: User;
    /** The secret in the cookie of a signed-in browser. */
    session: string | undefined;
  }
}

export const isApi = (request: FastifyRequest): boolean =>
  (request.routeOptions.url ?? request.url).startsWith('/api/');

/** What each form carries. Only a page of this session can know it. */
export const formTokenOf = (session: string): string => hashToken(`form ${session}`);

/** An empty `session` signs the browser out. */
export const setSession = (reply: FastifyReply, session: string): FastifyReply => {
  const secure = reply.request.protocol === 'https' ? '; Secure' : '';
  return reply.header(
    'set-cookie',
    `assize=${session}; Path=/; Max-Age=${session === '' ? 0 : SESSION_MS / 1000}; HttpOnly; SameSite=Lax${secure}`,
  );
};

const isFromElsewhere = ({ headers, host }: FastifyRequest): boolean => {
  const site = headers['sec-fetch-site'];
  return site === undefined
    ? headers.origin !== undefined && headers.origin.replace(/^https?:\/\//, '') !== host
    : site !== 'same-origin' && site !== 'none';
};

/** The API takes only a token, which another site cannot make a browser send. Pages take only the cookie. */
const identify = (users: Users, request: FastifyRequest): User | undefined => {
  if (isApi(request)) {
    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    return token === undefined ? undefined : users.byToken(token);
  }
  const session = /(?:^|; *)assize=([0-9a-f]{64})(?:;|$)/.exec(request.headers.cookie ?? '')?.[1];
  const user = session === undefined ? undefined : users.bySession(session);
  request.session = user && session;
  return user;
};

/** Runs before the body is read. */
export const checkAccess = (users: Users, request: FastifyRequest): void => {
  const access = request.is404 ? 'anyone' : (request.routeOptions.config.access ?? 'organiser');
  if (request.method === 'POST' && !isApi(request) && isFromElsewhere(request)) {
    throw new Refusal(403, 'This form was sent from another site.');
  }
  const user = identify(users, request);
  request.user = user as User;
  if (access !== 'anyone' && user === undefined) {
    throw new Refusal(401, isApi(request) ? 'Give your token, as in "Authorization: Bearer TOKEN".' : 'Sign in first.');
  }
  if (access === 'organiser' && !isOrganiser(user!)) {
    throw new Refusal(403, 'Only an organiser may do this.');
  }
};

/** Runs once the body is read. */
export const checkFormToken = (request: FastifyRequest): void => {
  if (request.method !== 'POST' || isApi(request) || request.is404 || request.routeOptions.config.access === 'anyone') {
    return;
  }
  const token = (request.body as { token?: unknown } | undefined)?.token;
  const given = typeof token === 'string' ? token : '';
  if (!timingSafeEqual(Buffer.from(hashToken(given)), Buffer.from(hashToken(formTokenOf(request.session!))))) {
    throw new Refusal(403, 'This form is out of date. Go back, reload the page and send it again.');
  }
};
