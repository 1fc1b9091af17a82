import type { FastifyReply } from 'fastify';
import * as z from 'zod/mini';
import { required } from '../../../support/required.js';
import type { Site } from '../../services/site.js';
import { SignInPage, type SignInProps } from '../../views/sign-in.js';
import { clearSessionCookie, SESSION_COOKIE, setSessionCookie } from '../access.js';
import { fieldsOf } from '../fields.js';
import type { App } from '../types.js';
import { MAX_PASSWORD_FORM_BYTES, shortText } from './password-fields.js';
import { refuseForm } from './refuse-form.js';
import { pageContext, sendPage } from './send.js';

/** Browsers read `//host` and `/\host` as another site, and drop tabs and line breaks before they look. */
const LOCAL_PATH = /^\/(?![/\\])[!-~]{0,2000}$/;

/** Where to go after signing in. Anything but a path on this site is ignored. */
const nextPath = z.catch(z.optional(z.string().check(z.regex(LOCAL_PATH))), undefined);

const querystring = z.object({ next: nextPath });
const body = fieldsOf({ name: shortText, password: shortText, next: nextPath });

export const addSignInPages = (app: App, site: Site): void => {
  const config = { access: 'anyone' } as const;
  const sendForm = async (reply: FastifyReply, props: Pick<SignInProps, 'next' | 'name' | 'error'>) => {
    const hasOrganiser = await site.accounts.hasOrganiser();
    return sendPage(reply, <SignInPage context={pageContext(site, reply)} hasOrganiser={hasOrganiser} {...props} />);
  };

  app.get('/sign-in', { config, schema: { querystring } }, ({ user, query: { next } }, reply) =>
    user === undefined ? sendForm(reply, { next }) : reply.redirect(next ?? '/', 303),
  );

  const bodyLimit = Math.min(MAX_PASSWORD_FORM_BYTES, site.limits.requestBytes);
  app.post('/sign-in', { config, bodyLimit, schema: { querystring, body } }, async (request, reply) => {
    const { name, password, next = request.query.next } = request.body;
    try {
      const session = await site.accounts.signIn({ name, password, address: request.ip });
      if (session !== undefined) {
        return setSessionCookie(reply, session).redirect(next ?? '/', 303);
      }
    } catch (error) {
      return sendForm(reply, { next, name, error: refuseForm(reply, error) });
    }
    return sendForm(reply.code(401), { next, name, error: 'The name or the password is wrong.' });
  });

  app.post('/sign-out', { config: { access: 'user' } }, async (request, reply) => {
    await site.accounts.signOut(required(request.cookies[SESSION_COOKIE], 'the session cookie'));
    return clearSessionCookie(reply).redirect('/sign-in', 303);
  });
};
