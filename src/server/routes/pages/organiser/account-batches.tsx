import { setTimeout } from 'node:timers/promises';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import { stringifyCsv } from '../../../../support/table/write.js';
import { printableLine, shorten } from '../../../../support/text.js';
import { counted } from '../../../../support/units.js';
import type { AccountBatches, Batch } from '../../../services/accounts/batches.js';
import { ROLES } from '../../../services/accounts/roles.js';
import { ServiceError } from '../../../services/service-error.js';
import type { Site } from '../../../services/site.js';
import type { RosterFile } from '../../../tasks/read-roster.js';
import { BatchPage } from '../../../views/organiser/account-batch.js';
import { ACCOUNTS_PATH, batchPath } from '../../../views/organiser/accounts-layout.js';
import { AddAccountsPage, type RefusedAccounts } from '../../../views/organiser/add-accounts.js';
import { userOf } from '../../access.js';
import { fieldsOf, idParams as params, textField } from '../../fields.js';
import { uploadedFile } from '../../form-parsers.js';
import { searchField } from '../../list-fields.js';
import type { App } from '../../types.js';
import { refuseForm } from '../refuse-form.js';
import { asDownload, pageContext, redirectWithNotice, sendPage } from '../send.js';

const BATCH_ROUTE = batchPath({ id: ':id' });
/** A batch that ends this soon goes straight to its slips. */
const QUICK_BATCH_MS = 1500;
const REFRESH_SECONDS = 3;

const addForm = fieldsOf({ name: textField, role: z._default(z.enum(ROLES, 'is not a role'), 'contestant') });
const importForm = fieldsOf({
  // A browser sends a file with no name if none was chosen.
  file: z.catch(z.optional(uploadedFile), undefined),
  text: z._default(textField, ''),
  encoding: searchField,
});
const startForm = fieldsOf({ existing: z.enum(['skip', 'reset'], 'must be skip or reset') });

const rosterOf = ({ file, text, encoding }: z.infer<typeof importForm>): RosterFile => {
  if ((file === undefined) === (text.trim() === '')) {
    throw new ServiceError('invalid', 'Either choose a file or paste a list.');
  }
  return file === undefined
    ? { name: 'Pasted list', bytes: Buffer.from(text), encoding: 'utf-8' }
    : { name: shorten(printableLine(file.filename), 100), bytes: file.bytes, encoding: encoding || undefined };
};

export const addAccountBatchPages = (app: App, site: Site, batches: AccountBatches): void => {
  const batchOf = (request: FastifyRequest & { params: { id: string } }): Batch =>
    batches.get(userOf(request), request.params.id);
  const sendForms = (reply: FastifyReply, refused: RefusedAccounts = {}): FastifyReply =>
    sendPage(reply, <AddAccountsPage context={pageContext(site, reply)} {...refused} />);

  app.get(`${ACCOUNTS_PATH}/new`, (_request, reply) => sendForms(reply));

  app.post(`${ACCOUNTS_PATH}/new`, { schema: { body: addForm } }, async (request, reply) => {
    try {
      return reply.redirect(batchPath(await batches.addOne(userOf(request), request.body)), 303);
    } catch (error) {
      return sendForms(reply, { ...request.body, error: refuseForm(reply, error) });
    }
  });

  app.post(`${ACCOUNTS_PATH}/import`, { schema: { body: importForm } }, async (request, reply) => {
    try {
      return reply.redirect(batchPath(await batches.reviewRoster(userOf(request), rosterOf(request.body))), 303);
    } catch (error) {
      const { text, encoding } = request.body;
      return sendForms(reply, { text, encoding, error: refuseForm(reply, error) });
    }
  });

  app.get(BATCH_ROUTE, { schema: { params, querystring: z.object({ address: searchField }) } }, (request, reply) => {
    const batch = batchOf(request);
    if (batch.state.status === 'working') {
      reply.header('refresh', REFRESH_SECONDS);
    }
    const address = request.query.address || `${request.protocol}://${request.host}`;
    return sendPage(reply, <BatchPage context={pageContext(site, reply)} batch={batch} address={address} />);
  });

  app.post(BATCH_ROUTE, { schema: { params, body: startForm } }, async (request, reply) => {
    const batch = batchOf(request);
    const working = batches.start(batch, request.body.existing === 'reset');
    await Promise.race([working, setTimeout(QUICK_BATCH_MS, undefined, { ref: false })]);
    return reply.redirect(batchPath(batch), 303);
  });

  app.post(`${BATCH_ROUTE}/forget`, { schema: { params } }, (request, reply) => {
    const batch = batchOf(request);
    batches.forget(batch);
    const notice = batch.state.status === 'done' ? 'The passwords are forgotten.' : 'No account was changed.';
    return redirectWithNotice(reply, ACCOUNTS_PATH, notice);
  });

  app.get(`${BATCH_ROUTE}/passwords.csv`, { schema: { params } }, async (request, reply) => {
    const { state } = batchOf(request);
    if (state.status !== 'done') {
      throw new ServiceError('conflict', 'These passwords are not made yet.');
    }
    const rows = state.accounts.map(({ name, role, password, token }) => [name, role, password, token]);
    await site.audit.record(userOf(request), `Downloaded the new passwords of ${counted(rows.length, 'account')}`);
    const csv = stringifyCsv([['name', 'role', 'password', 'token'], ...rows]);
    return asDownload(reply, 'passwords.csv', 'text/csv; charset=utf-8').send(csv);
  });
};
