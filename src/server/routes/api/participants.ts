import * as z from 'zod/mini';
import { quoted } from '../../../support/text.js';
import { MINUTE_MS } from '../../../support/units.js';
import { pageOfList } from '../../db/paging.js';
import { keyOfName } from '../../services/accounts/names.js';
import { describeEntries, type ParticipantEntry } from '../../services/contests/participants.js';
import type { Site } from '../../services/site.js';
import { userOf } from '../access.js';
import { idParams } from '../fields.js';
import { HttpError } from '../http-error.js';
import type { App } from '../types.js';
import {
  DONE,
  FOR_ORGANISERS,
  NO_CONTEST,
  pageQuery,
  pageRequestOf,
  participantChanges,
  participantResponse,
  total,
} from './contest-schemas.js';
import { BAD_TOKEN, described, errorResponse } from './schemas.js';

export const entryOf = (given: z.infer<typeof participantChanges>['participants'][number]): ParticipantEntry =>
  typeof given === 'string'
    ? { name: given }
    : {
        name: given.name,
        team: given.team === null ? '' : given.team,
        organisation: given.organisation === null ? '' : given.organisation,
        extraMs: given.extraMinutes === undefined ? undefined : Math.round(given.extraMinutes * MINUTE_MS),
        isDisqualified: given.disqualified,
      };

export const addParticipantApi = (app: App, site: Site): void => {
  const { participants } = site;

  app.get(
    '/api/contests/:id/participants',
    {
      schema: {
        summary: 'Those who take part in a contest',
        params: idParams,
        querystring: pageQuery,
        response: {
          200: described(z.object({ participants: z.array(participantResponse), total }), 'By name'),
          ...FOR_ORGANISERS,
        },
      },
    },
    async (request) => {
      const all = await participants.list(site.contests.get(userOf(request), request.params.id));
      return {
        participants: pageOfList(all, pageRequestOf(request.query)).rows.map(
          ({ name, team, extraMs, isDisqualified }) => ({
            name,
            team: team?.name ?? null,
            organisation: team?.organisation ?? null,
            extraMinutes: extraMs / MINUTE_MS,
            disqualified: isDisqualified,
          }),
        ),
        total: all.length,
      };
    },
  );

  app.post(
    '/api/contests/:id/participants',
    {
      schema: {
        summary: 'Add participants, or change their team, extra time or disqualification',
        params: idParams,
        body: participantChanges,
        response: {
          204: DONE,
          400: errorResponse('A name is unknown, or a team has the name of someone outside it'),
          409: errorResponse('Someone who has submitted would change team'),
          ...FOR_ORGANISERS,
        },
      },
    },
    async (request, reply) => {
      const { params, body } = request;
      const entries = body.participants.map(entryOf);
      await participants.save(params.id, entries, { mayMoveSubmissions: body.moveSubmissions ?? false });
      await site.audit.record(userOf(request), `Saved participants of ${params.id}: ${describeEntries(entries)}`);
      return reply.code(204).send(null);
    },
  );

  app.delete(
    '/api/contests/:id/participants/:name',
    {
      schema: {
        summary: 'Remove a participant, and keep their submissions',
        params: z.extend(idParams, { name: z.string() }),
        response: { 204: DONE, 400: errorResponse('Their team has their name'), ...FOR_ORGANISERS },
      },
    },
    async (request, reply) => {
      const { id, name } = request.params;
      const matches = await participants.list(site.contests.get(userOf(request), id), name);
      const participant = matches.find((match) => keyOfName(match.name) === keyOfName(name));
      if (participant === undefined) {
        throw new HttpError(404, `The contest has no participant ${quoted(name)}.`);
      }
      await participants.remove(id, participant.userId);
      await site.audit.record(userOf(request), `Removed ${participant.name} from ${id}`);
      return reply.code(204).send(null);
    },
  );

  app.post(
    '/api/contests/:id/register',
    {
      config: { access: 'user' },
      schema: {
        summary: 'Take part in a contest with open registration',
        params: idParams,
        response: {
          204: DONE,
          400: errorResponse('A team has your name'),
          401: BAD_TOKEN,
          403: errorResponse('The contest is over, or you are an organiser'),
          404: NO_CONTEST,
        },
      },
    },
    async (request, reply) => {
      await site.contests.register(userOf(request), site.contests.get(userOf(request), request.params.id).id);
      return reply.code(204).send(null);
    },
  );
};
