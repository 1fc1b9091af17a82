import type { FastifyReply, FastifyRequest } from 'fastify';
import { required } from '../../../support/required.js';
import type { Attempt } from '../../services/accounts/accounts.js';
import { isOrganiser } from '../../services/accounts/roles.js';
import { ServiceError } from '../../services/service-error.js';
import type { Site } from '../../services/site.js';
import { type AccountOutcome, AccountPage } from '../../views/account.js';
import { SESSION_COOKIE, userOf } from '../access.js';
import { fieldsOf } from '../fields.js';
import type { App } from '../types.js';
import { MAX_PASSWORD_FORM_BYTES, shortText } from './password-fields.js';
import { refuseForm } from './refuse-form.js';
import { pageContext, redirectWithNotice, sendPage } from './send.js';

const passwordForm = fieldsOf({ current: shortText, password: shortText, again: shortText });
const tokenForm = fieldsOf({ current: shortText });

const attemptOf = (request: FastifyRequest, password: string): Attempt => ({
  name: userOf(request).name,
  password,
  address: request.ip,
});

export const addAccountPages = (app: App, site: Site): void => {
  const options = { config: { access: 'user' }, bodyLimit: MAX_PASSWORD_FORM_BYTES } as const;
  const sendAccount = (reply: FastifyReply, outcome: AccountOutcome = {}): FastifyReply =>
    sendPage(reply, <AccountPage context={pageContext(site, reply)} user={userOf(reply.request)} {...outcome} />);
  const record = async (request: FastifyRequest, action: string): Promise<void> => {
    if (isOrganiser(userOf(request))) {
      await site.audit.record(userOf(request), action);
    }
  };

  app.get('/account', options, (_request, reply) => sendAccount(reply));

  app.post('/account/password', { ...options, schema: { body: passwordForm } }, async (request, reply) => {
    const { current, password, again } = request.body;
    const session = required(request.cookies[SESSION_COOKIE], 'the session cookie');
    try {
      if (password !== again) {
        throw new ServiceError('invalid', 'The two new passwords differ. Type them again.');
      }
      await site.accounts.changePassword(attemptOf(request, current), password, session);
    } catch (error) {
      return sendAccount(reply, { error: refuseForm(reply, error) });
    }
    await record(request, 'Changed their own password');
    return redirectWithNotice(reply, '/account', 'Your password is changed.');
  });

  // The token is in the answer itself, since a redirect would have to keep it somewhere.
  app.post('/account/token', { ...options, schema: { body: tokenForm } }, async (request, reply) => {
    try {
      const newToken = await site.accounts.replaceToken(attemptOf(request, request.body.current));
      await record(request, 'Made a new API token of their own');
      return sendAccount(reply, { newToken });
    } catch (error) {
      return sendAccount(reply, { error: refuseForm(reply, error) });
    }
  });
};
