// The ICPC Contest API. It is specified at SPECIFICATION, so it is not in the site's OpenAPI description.
import type { FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import { VERSION } from '../../../support/package.js';
import { HOUR_MS } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import type { User } from '../../db/users.js';
import { ExpiringMap } from '../../services/accounts/expiring-map.js';
import { isOrganiser } from '../../services/accounts/roles.js';
import { contestObjectOf } from '../../services/clics/configuration.js';
import { COLLECTIONS } from '../../services/clics/item.js';
import { PROPERTIES } from '../../services/clics/properties.js';
import type { Site } from '../../services/site.js';
import { authenticate, CLICS_PREFIX, userOf } from '../access.js';
import { asHttpError, HttpError } from '../http-error.js';
import type { App } from '../types.js';
import { zipOf } from '../zip.js';
import { LongReplies } from './long-replies.js';

const API_VERSION = '2026-01';
const SPECIFICATION = `https://ccs-specs.icpc.io/${API_VERSION}/contest_api`;
const JSON_TYPE = 'application/json; charset=utf-8';

const config = { access: 'user' } as const;
const params = z.object({ contest: z.string() });
const inContest = { config, schema: { params } };
const ofObject = { config, schema: { params: z.extend(params, { id: z.string() }) } };
const listQuery = z.record(z.string(), z.string('must be given once'));
const feedQuery = z.object({
  since_token: z.optional(z.string('must be given once')),
  stream: z.optional(z.stringbool('must be true or false')),
});

/** The specification has a format of its own for errors. The server's failures go on to the site's handler. */
const addErrorHandler = (app: App): void => {
  app.setErrorHandler((error: Error & { validation?: unknown }, _request, reply) => {
    const known =
      asHttpError(error) ??
      (error.validation ? new HttpError(400, `The request is wrong: ${error.message}.`) : undefined);
    if (known === undefined) {
      throw error;
    }
    const { statusCode: code, headers } = known;
    if (code === 401) {
      reply.header('www-authenticate', 'Basic realm="Assize", charset="UTF-8"');
    }
    const message = code === 401 ? 'Give your name and your password or token, with HTTP Basic.' : known.message;
    return reply.code(code).headers(headers).send({ code, message });
  });
};

const addRoutes = (app: App, site: Site): void => {
  const { clics: api } = site;
  const replies = new LongReplies();
  /** Clients ask again and again, so each organiser's reading of a contest is logged once an hour. */
  const logged = new ExpiringMap<string, true>(HOUR_MS);

  const enter = async (request: FastifyRequest & { params: { contest: string } }): Promise<[User, Contest]> => {
    const user = userOf(request);
    const contest = api.enter(user, request.params.contest);
    const key = `${user.id} ${contest.id}`;
    if (isOrganiser(user) && !logged.get(key)) {
      logged.set(key, true);
      await site.audit.record(user, `Read ${contest.id} through the Contest API`);
    }
    return [user, api.enter(user, contest.id)];
  };

  app.get('/', { config }, () => ({
    version: API_VERSION,
    version_url: SPECIFICATION,
    provider: { name: 'Assize', version: VERSION },
  }));
  app.get('/contests', { config }, (request) => api.contests(userOf(request)));

  // Some clients add a slash to the contest's address.
  for (const path of ['/contests/:contest', '/contests/:contest/']) {
    app.get(path, inContest, (request) => contestObjectOf(api.enter(userOf(request), request.params.contest)));
  }
  app.get('/contests/:contest/access', inContest, async (request) => {
    await enter(request);
    const endpoints = Object.entries(PROPERTIES).map(([type, properties]) => ({ type, properties }));
    return { capabilities: [], endpoints };
  });
  app.get('/contests/:contest/account', inContest, async (request) => api.account(...(await enter(request))));
  app.get('/contests/:contest/state', inContest, async (request) => api.find(...(await enter(request)), 'state'));

  const asList = { config, schema: { params, querystring: listQuery }, exposeHeadRoute: false };
  for (const type of COLLECTIONS) {
    app.get(`/contests/:contest/${type}`, asList, (request, reply) =>
      replies.send(reply, JSON_TYPE, async () => api.list(...(await enter(request)), type, request.query)),
    );
    app.get(`/contests/:contest/${type}/:id`, ofObject, async (request) =>
      api.find(...(await enter(request)), type, request.params.id),
    );
  }

  app.get('/contests/:contest/submissions/:id/files', ofObject, async (request, reply) => {
    const [user, contest] = await enter(request);
    await api.find(user, contest, 'submissions', request.params.id);
    const { filename, bytes } = await site.submissions.getFile(user, Number(request.params.id));
    // A zip cannot hold a name that reads as a drive or a folder.
    const name = filename.replace(/:|^\.*$/g, '_');
    return reply.type('application/zip').send(zipOf([{ name, content: bytes }]));
  });

  app.get('/contests/:contest/scoreboard', asList, (request, reply) =>
    replies.send(reply, JSON_TYPE, async () => {
      const [user, contest] = await enter(request);
      if (request.query.group_id !== undefined) {
        throw new HttpError(400, 'The contest has no groups.');
      }
      return api.scoreboard(user, contest);
    }),
  );

  const asFeed = { ...asList, schema: { params, querystring: feedQuery } };
  app.get('/contests/:contest/event-feed', asFeed, (request, reply) =>
    replies.send(reply, 'application/x-ndjson', async (signal) => {
      const [user, contest] = await enter(request);
      const { since_token: token, stream = true } = request.query;
      const isSignedIn = async (): Promise<boolean> => (await authenticate(site.accounts, request))?.role === user.role;
      return api.feed(user, contest, token, stream ? { signal, isSignedIn } : undefined);
    }),
  );

  app.get('/*', { config }, () => {
    throw new HttpError(404, 'There is nothing at this address.');
  });
};

export const addClicsApi = async (app: App, site: Site): Promise<void> => {
  const plugin = async (scope: App): Promise<void> => {
    addErrorHandler(scope);
    addRoutes(scope, site);
  };
  await app.register(plugin, { prefix: CLICS_PREFIX });
};
