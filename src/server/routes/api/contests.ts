import type { FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import { MINUTE_MS } from '../../../support/units.js';
import type { Contest, ContestSettings, Schedule } from '../../db/contests.js';
import { pageOfList } from '../../db/paging.js';
import { isOrganiser } from '../../services/accounts/roles.js';
import { phaseFor } from '../../services/contests/clock.js';
import { NEW_CONTEST } from '../../services/contests/editor.js';
import { extraMsOf, takesPart } from '../../services/contests/rules.js';
import { parseTime } from '../../services/contests/times.js';
import type { Site } from '../../services/site.js';
import { userOf } from '../access.js';
import { idParams } from '../fields.js';
import { HttpError } from '../http-error.js';
import type { App } from '../types.js';
import {
  contestChanges,
  contestResponse,
  DONE,
  FOR_ORGANISERS,
  isoOrNull,
  NO_CONTEST,
  newContest,
  pageQuery,
  pageRequestOf,
  total,
} from './contest-schemas.js';
import { entryOf } from './participants.js';
import { BAD_TOKEN, described, errorResponse, NOT_ORGANISER } from './schemas.js';

type Changes = z.infer<typeof contestChanges>;

const scheduleWith = (before: Schedule | undefined, changes: Changes, zone: string): Schedule | undefined => {
  const [start, end, freeze] = (['start', 'end', 'freeze'] as const).map((name) => {
    const text = changes[name];
    if (text === undefined) {
      return before?.[name];
    }
    return text === null ? undefined : parseTime(text, zone, `The ${name}`);
  });
  if (start !== undefined && end !== undefined) {
    return { start, end, freeze };
  }
  if ((start ?? end ?? freeze) !== undefined) {
    throw new HttpError(400, 'Give both start and end, or no times at all for a contest that is always open.');
  }
  return undefined;
};

const settingsWith = (before: ContestSettings, changes: Changes): ContestSettings => {
  const { title = before.title, zone = before.zone, ranking = before.ranking } = changes;
  return {
    id: before.id,
    title,
    schedule: scheduleWith(before.schedule, changes, zone),
    zone,
    ranking,
    bestSubtask: ranking === 'ioi' && (changes.bestSubtask ?? (before.ranking !== 'ioi' || before.bestSubtask)),
    registration: changes.registration ?? before.registration,
    practice: changes.practice ?? before.practice,
    problems: changes.problems ?? before.problems,
  };
};

export const addContestApi = (app: App, site: Site): void => {
  const { contestEditor: editor } = site;
  const invalid = errorResponse('A setting cannot be used, or a problem or a name is unknown');

  const describe = (request: FastifyRequest, contest: Contest): z.infer<typeof contestResponse> => {
    const user = userOf(request);
    const { id, title, schedule, zone, ranking, bestSubtask, registration, practice } = contest;
    return {
      id,
      title,
      start: isoOrNull(schedule?.start),
      end: isoOrNull(schedule?.end),
      freeze: isoOrNull(schedule?.freeze),
      zone,
      ranking,
      bestSubtask,
      registration,
      practice,
      problems: isOrganiser(user) ? [...contest.problems] : site.problems.listIn(user, contest).map(({ id }) => id),
      phase: phaseFor(contest, user),
      takesPart: takesPart(contest, user),
      extraMinutes: extraMsOf(contest, user.id) / MINUTE_MS,
    };
  };
  const describeById = (request: FastifyRequest, id: string) =>
    describe(request, site.contests.get(userOf(request), id));

  app.get(
    '/api/contests',
    {
      config: { access: 'user' },
      schema: {
        summary: 'The contests that you know of',
        querystring: pageQuery,
        response: {
          200: described(z.object({ contests: z.array(contestResponse), total }), 'The running ones first'),
          401: BAD_TOKEN,
        },
      },
    },
    (request) => {
      const page = pageOfList(site.contests.list(userOf(request)), pageRequestOf(request.query));
      return { contests: page.rows.map((contest) => describe(request, contest)), total: page.total };
    },
  );

  app.post(
    '/api/contests',
    {
      schema: {
        summary: 'Make a contest',
        body: newContest,
        response: {
          201: described(contestResponse, 'The new contest'),
          400: invalid,
          401: BAD_TOKEN,
          403: NOT_ORGANISER,
          409: errorResponse('The id is taken'),
        },
      },
    },
    async (request, reply) => {
      const { id, participants, ...changes } = request.body;
      const registration = participants ? 'listed' : 'everyone';
      const settings = settingsWith({ ...NEW_CONTEST, id, title: id, registration }, changes);
      await editor.create(settings, participants?.map(entryOf));
      await site.audit.record(userOf(request), `Made the contest ${id}`);
      return reply.code(201).header('location', `/api/contests/${id}`).send(describeById(request, id));
    },
  );

  app.get(
    '/api/contests/:id',
    {
      config: { access: 'user' },
      schema: {
        summary: 'One contest',
        params: idParams,
        response: { 200: described(contestResponse, 'The contest'), 401: BAD_TOKEN, 404: NO_CONTEST },
      },
    },
    (request) => describeById(request, request.params.id),
  );

  app.patch(
    '/api/contests/:id',
    {
      schema: {
        summary: 'Change the settings that are given',
        params: idParams,
        body: z.strictObject(contestChanges.shape, 'must be an object with only the settings of a contest'),
        response: { 200: described(contestResponse, 'The changed contest'), 400: invalid, ...FOR_ORGANISERS },
      },
    },
    async (request) => {
      const { id } = request.params;
      const changes = await editor.update(id, (before) => settingsWith(before, request.body));
      await site.audit.record(userOf(request), `Changed the contest ${id}: ${changes}`);
      return describeById(request, id);
    },
  );

  app.delete(
    '/api/contests/:id',
    {
      schema: {
        summary: 'Delete a contest',
        params: idParams,
        response: { 204: DONE, 409: errorResponse('It has submissions'), ...FOR_ORGANISERS },
      },
    },
    async (request, reply) => {
      await editor.delete(request.params.id);
      await site.audit.record(userOf(request), `Deleted the contest ${request.params.id}`);
      return reply.code(204).send(null);
    },
  );

  app.post(
    '/api/contests/:id/reveal',
    {
      schema: {
        summary: 'Lift the freeze',
        params: idParams,
        response: { 204: DONE, 409: errorResponse('The contest is not over'), ...FOR_ORGANISERS },
      },
    },
    async (request, reply) => {
      const contest = site.contests.get(userOf(request), request.params.id);
      await site.contests.reveal(contest);
      await site.audit.record(userOf(request), `Revealed the results of ${contest.id}`);
      return reply.code(204).send(null);
    },
  );
};
