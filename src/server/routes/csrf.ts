// Keeps other sites from sending forms in a user's name.
import csrfProtection from '@fastify/csrf-protection';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import { accessOf, isApi, SESSION_COOKIE } from './access.js';
import { HttpError } from './http-error.js';
import type { App } from './types.js';

const bodyWithToken = z.object({ token: z.hex() });

/** For the `token` field of a signed-in user's forms. In hexadecimal, since scripts that read it off a page expect that. */
export const createFormToken = (reply: FastifyReply): string => Buffer.from(reply.generateCsrf()).toString('hex');

const readFormToken = ({ body }: FastifyRequest): string =>
  Buffer.from(bodyWithToken.safeParse(body).data?.token ?? '', 'hex').toString();

const isForm = (request: FastifyRequest): boolean => request.method === 'POST' && !isApi(request);

const isCrossOrigin = ({ headers, host }: FastifyRequest): boolean => {
  const fetchSite = headers['sec-fetch-site'];
  if (fetchSite !== undefined) {
    return fetchSite !== 'same-origin' && fetchSite !== 'none';
  }
  return headers.origin !== undefined && headers.origin.replace(/^https?:\/\//, '') !== host;
};

/** Also protects the sign-in form, which has no session and so no token. */
export const addOriginCheck = (app: App): void => {
  app.addHook('onRequest', async (request) => {
    if (isForm(request) && isCrossOrigin(request)) {
      throw new HttpError(403, 'This form was sent from another site.');
    }
  });
};

/** Must be added after the form parsers, since a multipart body is read in the same hook. */
export const addFormTokenCheck = async (app: App): Promise<void> => {
  // The session cookie is the plugin's secret, so a token is good for one session only and needs no second cookie.
  await app.register(csrfProtection, { cookieKey: SESSION_COOKIE, getToken: readFormToken });
  app.addHook('preValidation', (request, reply, done) => {
    if (isForm(request) && accessOf(request) !== 'anyone') {
      app.csrfProtection(request, reply, done);
    } else {
      done();
    }
  });
};
