import type { FastifyReply } from 'fastify';
import * as z from 'zod/mini';
import type { UserFilter } from '../../../db/users.js';
import { keyOfName } from '../../../services/accounts/names.js';
import type { Site } from '../../../services/site.js';
import { type AccountQuery, AccountsPage } from '../../../views/organiser/accounts.js';
import { ACCOUNTS_PATH, batchPath } from '../../../views/organiser/accounts-layout.js';
import { queryOf } from '../../../views/paths.js';
import { userOf } from '../../access.js';
import { fieldsOf } from '../../fields.js';
import { idField, listQuery } from '../../list-fields.js';
import type { App } from '../../types.js';
import { refuseForm } from '../refuse-form.js';
import { pageContext, redirectWithNotice, sendPage } from '../send.js';
import { addAccountBatchPages } from './account-batches.js';

const PAGE_SIZE = 100;

const querystring = z.extend(listQuery, {
  kind: z.catch(z.enum(['', 'contestant', 'organiser', 'disabled']), ''),
});

const changeForm = fieldsOf({
  id: z._default(z.union([idField, z.array(idField).check(z.maxLength(PAGE_SIZE))], 'must be account numbers'), []),
  change: z.enum(['reset', 'organiser', 'contestant', 'disable', 'enable'], 'is not a known change'),
});

const filterOf = ({ q, kind }: AccountQuery): UserFilter => ({
  search: keyOfName(q),
  ...(kind === 'disabled' ? { disabled: true } : { role: kind || undefined }),
});

export const addOrganiserAccountPages = (app: App, site: Site): void => {
  const { accountBatches: batches } = site;
  addAccountBatchPages(app, site, batches);

  const sendList = async (
    reply: FastifyReply,
    { page: number, ...query }: z.infer<typeof querystring>,
    refusal: { error?: string; ticked?: number[] } = {},
  ): Promise<FastifyReply> => {
    const page = await site.accounts.list(filterOf(query), { number, size: PAGE_SIZE });
    const props = { page, query, batches: batches.allOf(userOf(reply.request)), ...refusal };
    return sendPage(reply, <AccountsPage context={pageContext(site, reply)} {...props} />);
  };

  app.get(ACCOUNTS_PATH, { schema: { querystring } }, (request, reply) => sendList(reply, request.query));

  app.post(ACCOUNTS_PATH, { schema: { querystring, body: changeForm } }, async (request, reply) => {
    const { query, body } = request;
    const organiser = userOf(request);
    const ids = [body.id].flat();
    try {
      if (body.change === 'reset') {
        return reply.redirect(batchPath(await batches.reviewReset(organiser, ids)), 303);
      }
      const notice = await site.changeAccounts(organiser, ids, body.change);
      const hasSteppedDown = body.change === 'contestant' && ids.includes(organiser.id);
      return redirectWithNotice(reply, hasSteppedDown ? '/account' : ACCOUNTS_PATH + queryOf(query), notice);
    } catch (error) {
      return sendList(reply, query, { error: refuseForm(reply, error), ticked: ids });
    }
  });

  app.post(`${ACCOUNTS_PATH}/reset`, { schema: { querystring } }, async (request, reply) => {
    const ids = await site.accounts.idsOf(filterOf(request.query));
    return reply.redirect(batchPath(await batches.reviewReset(userOf(request), ids)), 303);
  });
};
