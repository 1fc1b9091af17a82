import type { FastifyInstance } from 'fastify';
import { keyOfName } from '../../services/accounts/users.js';
import { RateLimit } from '../../services/limits.js';
import type { Site } from '../../services/site.js';
import { SignInView } from '../../views/sign-in.js';
import { setSession } from '../access.js';
import { sendPage } from './send.js';

const field = { type: 'string', maxLength: 200 };
const BODY = { type: 'object', required: ['name', 'password'], properties: { name: field, password: field } };

export const addSignIn = (app: FastifyInstance, site: Site): void => {
  const { users, limits } = site.parts;
  // A whole class may share an address, and a limit on the name alone would let anyone lock its owner out.
  const [byName, byAddress] = [new RateLimit(limits.signInsPerMinute), new RateLimit(10 * limits.signInsPerMinute)];

  app.get('/sign-in', { config: { access: 'anyone' } }, (request, reply) =>
    request.session ? reply.redirect('/', 303) : sendPage(site, reply, 'Sign in', () => <SignInView />),
  );

  app.post<{ Body: { name: string; password: string } }>(
    '/sign-in',
    { config: { access: 'anyone' }, schema: { body: BODY } },
    async ({ body: { name, password }, ip }, reply) => {
      const key = `${ip} ${keyOfName(name)}`;
      const wait = Math.max(byName.waitFor(key), byAddress.waitFor(ip));
      if (wait > 0) {
        return sendPage(site, reply.code(429).header('retry-after', wait), 'Sign in', () => (
          <SignInView name={name} message={`Too many attempts. Try again in ${wait} s.`} />
        ));
      }
      // Counted before the slow check, so that attempts made at once cannot pass the limit.
      byName.add(key);
      byAddress.add(ip);
      const session = await users.signIn(name, password);
      if (session === undefined) {
        return sendPage(site, reply.code(401), 'Sign in', () => (
          <SignInView name={name} message="The name or the password is wrong." />
        ));
      }
      byName.forgive(key);
      byAddress.forgive(ip);
      return setSession(reply, session).redirect('/', 303);
    },
  );

  app.post('/sign-out', { config: { access: 'user' } }, (request, reply) => {
    users.signOut(request.session!);
    return setSession(reply, '').redirect('/sign-in', 303);
  });
};
