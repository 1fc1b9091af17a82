import * as z from 'zod/mini';
import type { Site } from '../../../services/site.js';
import { LogPage } from '../../../views/organiser/log.js';
import { idField, listQuery } from '../../list-fields.js';
import type { App } from '../../types.js';
import { pageContext, sendPage } from '../send.js';

const PAGE_SIZE = 100;

const querystring = z.extend(listQuery, { organiser: z.catch(z.optional(idField), undefined) });

export const addLogPage = (app: App, site: Site): void => {
  app.get('/organiser/log', { schema: { querystring } }, async (request, reply) => {
    const { page: number, ...query } = request.query;
    const page = await site.audit.list({ organiserId: query.organiser, search: query.q }, { number, size: PAGE_SIZE });
    const props = { page, query, organisers: await site.audit.organisers() };
    return sendPage(reply, <LogPage context={pageContext(site, reply)} {...props} />);
  });
};
