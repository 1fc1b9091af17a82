import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import { hashOf } from '../../../support/hash.js';
import { required } from '../../../support/required.js';
import { keyOfName } from '../../services/accounts/names.js';
import type { Site } from '../../services/site.js';
import { SignInPage } from '../../views/sign-in.js';
import { clearSessionCookie, SESSION_COOKIE, setSessionCookie } from '../access.js';
import { fieldsOf, textField } from '../fields.js';
import { createRateLimit, type RateLimit } from '../rate-limit.js';
import type { App } from '../types.js';
import { pageContext, sendPage } from './send.js';

const shortText = textField.check(z.maxLength(200, 'must be at most 200 characters'));
const signInForm = fieldsOf({ name: shortText, password: shortText });

const addressAndName = ({ ip, body }: FastifyRequest): string => hashOf(ip, keyOfName(signInForm.parse(body).name));

/** A whole class may share an address, and a limit on the name alone would let anyone lock its owner out. */
const createSignInLimit = (app: App, perMinute: number): RateLimit => {
  const byAddress = createRateLimit(app, 10 * perMinute, ({ ip }) => ip);
  const byName = createRateLimit(app, perMinute, addressAndName);
  return {
    take: async (request) => {
      const addressWait = await byAddress.take(request);
      if (addressWait !== undefined) {
        return addressWait;
      }
      const nameWait = await byName.take(request);
      if (nameWait !== undefined) {
        await byAddress.refund(request);
      }
      return nameWait;
    },
    refund: async (request) => {
      await byAddress.refund(request);
      await byName.refund(request);
    },
  };
};

export const addSignInPages = (app: App, site: Site): void => {
  const rateLimit = createSignInLimit(app, site.limits.signInsPerMinute);
  const sendForm = (reply: FastifyReply, name?: string, error?: string): FastifyReply =>
    sendPage(reply, <SignInPage context={pageContext(site, reply)} name={name} error={error} />);

  app.get('/sign-in', { config: { access: 'anyone' } }, (request, reply) =>
    request.user === undefined ? sendForm(reply) : reply.redirect('/', 303),
  );

  app.post('/sign-in', { config: { access: 'anyone' }, schema: { body: signInForm } }, async (request, reply) => {
    const { name, password } = request.body;
    // An attempt is counted before the slow check, so that attempts made at once cannot pass the limit.
    const wait = await rateLimit.take(request);
    if (wait !== undefined) {
      return sendForm(reply.code(429).header('retry-after', wait), name, `Too many attempts. Try again in ${wait} s.`);
    }
    const session = await site.accounts.signIn(name, password);
    if (session === undefined) {
      return sendForm(reply.code(401), name, 'The name or the password is wrong.');
    }
    await rateLimit.refund(request);
    return setSessionCookie(reply, session).redirect('/', 303);
  });

  app.post('/sign-out', { config: { access: 'user' } }, async (request, reply) => {
    await site.accounts.signOut(required(request.cookies[SESSION_COOKIE], 'the session cookie'));
    return clearSessionCookie(reply).redirect('/sign-in', 303);
  });
};
