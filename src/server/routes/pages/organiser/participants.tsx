import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import { listNames } from '../../../../support/text.js';
import { counted, formatLength } from '../../../../support/units.js';
import type { Contest } from '../../../db/contests.js';
import { pageOfList } from '../../../db/paging.js';
import { keyOfName } from '../../../services/accounts/names.js';
import { parseExtraTime, readParticipantTable } from '../../../services/contests/participant-table.js';
import {
  describeEntries,
  type NamedParticipant,
  type ParticipantEntry,
} from '../../../services/contests/participants.js';
import type { Site } from '../../../services/site.js';
import {
  type ParticipantForm,
  ParticipantPage,
  ParticipantsPage,
  type Refusal,
} from '../../../views/organiser/participants.js';
import { participantsPath } from '../../../views/paths.js';
import { userOf } from '../../access.js';
import { fieldsOf, parseId, textField } from '../../fields.js';
import { uploadedFile } from '../../form-parsers.js';
import { HttpError } from '../../http-error.js';
import { contestParams, idInContestParams } from '../../in-contest.js';
import { listQuery } from '../../list-fields.js';
import type { App } from '../../types.js';
import { refuseForm } from '../refuse-form.js';
import { pageContext, redirectWithNotice, sendPage } from '../send.js';

const PAGE_SIZE = 100;
const PATH = '/organiser/contests/:contest/participants';

const text = z._default(textField, '');
const box = z.optional(textField);
const listBody = fieldsOf({ names: text, file: z.optional(z.unknown()), move: box });
const participantBody = fieldsOf({ team: text, organisation: text, extra: text, together: box, move: box });

interface Found {
  contest: Contest;
  participant: NamedParticipant;
  mates: NamedParticipant[];
}

const refusalOf = (reply: FastifyReply, error: unknown): Refusal => {
  const message = refuseForm(reply, error);
  return { message, isAboutMoving: reply.statusCode === 409 };
};

const entriesOf = ({ participant, mates }: Found, form: ParticipantForm): ParticipantEntry[] => {
  const { team, together } = form;
  // An organisation that was left as it was must not replace that of a team which the participant joins.
  const isKept = together === undefined && form.organisation === (participant.team?.organisation ?? '');
  const organisation = isKept && team.trim() !== '' ? undefined : form.organisation;
  const extraMs = parseExtraTime(form.extra, participant.name);
  const others = together === undefined ? [] : mates.map(({ name }) => ({ name, team, organisation }));
  return [{ name: participant.name, team, organisation, extraMs }, ...others];
};

export const addParticipantPages = (app: App, site: Site): void => {
  const { participants } = site;

  /** Resolves to the names of those who were saved. */
  const save = async (
    request: FastifyRequest,
    { id }: Contest,
    entries: ParticipantEntry[],
    move?: string,
  ): Promise<string[]> => {
    const names = await participants.save(id, entries, { mayMoveSubmissions: move !== undefined });
    await site.audit.record(userOf(request), `Saved participants of ${id}: ${describeEntries(entries)}`);
    return names;
  };

  const sendList = async (
    reply: FastifyReply,
    contest: Contest,
    {
      q: search = '',
      page = 1,
      pasted = '',
      refusal,
    }: { q?: string; page?: number; pasted?: string; refusal?: Refusal },
  ): Promise<FastifyReply> =>
    sendPage(
      reply,
      <ParticipantsPage
        context={pageContext(site, reply, contest)}
        contest={contest}
        page={pageOfList(await participants.list(contest, search), { number: page, size: PAGE_SIZE })}
        search={search}
        pasted={pasted}
        refusal={refusal}
      />,
    );

  app.get(PATH, { schema: { params: contestParams, querystring: listQuery } }, (request, reply) =>
    sendList(reply, site.contests.get(userOf(request), request.params.contest), request.query),
  );

  app.post(PATH, { schema: { params: contestParams, body: listBody } }, async (request, reply) => {
    const contest = site.contests.get(userOf(request), request.params.contest);
    const { names, move } = request.body;
    const file = uploadedFile.safeParse(request.body.file).data;
    try {
      if (file !== undefined && names.trim() !== '') {
        throw new HttpError(400, 'Give either names or a file, not both.');
      }
      const { filename, bytes } = file ?? { filename: 'The list', bytes: Buffer.from(names) };
      const { entries, skipped } = readParticipantTable(filename, bytes, await participants.accountTest());
      const saved = await save(request, contest, entries, move);
      const teams = new Set(entries.flatMap(({ team }) => (team ? keyOfName(team) : [])));
      const notes = [
        `Saved ${counted(saved.length, 'participant')}${teams.size === 0 ? '' : ` and ${counted(teams.size, 'team')}`}.`,
        saved.length < entries.length ? 'Organisers and repeated names were left out.' : '',
        skipped === undefined ? '' : `Nobody was found on ${skipped}.`,
      ];
      return redirectWithNotice(reply, participantsPath(contest), notes.filter(Boolean).join(' '));
    } catch (error) {
      return sendList(reply, contest, { pasted: names, refusal: refusalOf(reply, error) });
    }
  });

  const find = async (request: FastifyRequest, params: z.infer<typeof idInContestParams>): Promise<Found> => {
    const contest = site.contests.get(userOf(request), params.contest);
    const userId = parseId(params.id);
    const members = await participants.membersWith(contest, userId);
    const participant = members.find((member) => member.userId === userId);
    if (participant === undefined) {
      throw new HttpError(404, 'The contest has no such participant.');
    }
    return { contest, participant, mates: members.filter((member) => member !== participant) };
  };

  const sendOne = (reply: FastifyReply, found: Found, form: ParticipantForm, refusal?: Refusal): FastifyReply =>
    sendPage(
      reply,
      <ParticipantPage context={pageContext(site, reply, found.contest)} {...found} form={form} refusal={refusal} />,
    );

  const schema = { params: idInContestParams };
  app.get(`${PATH}/:id`, { schema }, async (request, reply) => {
    const found = await find(request, request.params);
    const { team, extraMs } = found.participant;
    const extra = extraMs === 0 ? '' : formatLength(extraMs);
    return sendOne(reply, found, { team: team?.name ?? '', organisation: team?.organisation ?? '', extra });
  });

  app.post(`${PATH}/:id`, { schema: { ...schema, body: participantBody } }, async (request, reply) => {
    const found = await find(request, request.params);
    try {
      await save(request, found.contest, entriesOf(found, request.body), request.body.move);
      return redirectWithNotice(reply, participantsPath(found.contest), `Saved ${found.participant.name}.`);
    } catch (error) {
      return sendOne(reply, found, request.body, refusalOf(reply, error));
    }
  });

  for (const [action, isDisqualified] of Object.entries({ disqualify: true, reinstate: false })) {
    app.post(`${PATH}/:id/${action}`, { schema }, async (request, reply) => {
      const { contest, participant, mates } = await find(request, request.params);
      const entries = [participant, ...mates].map(({ name }) => ({ name, isDisqualified }));
      const names = listNames(await participants.save(contest.id, entries), 10);
      const done = `${isDisqualified ? 'Disqualified' : 'Undid the disqualification of'} ${names}`;
      await site.audit.record(userOf(request), `${done} in ${contest.id}`);
      return redirectWithNotice(reply, participantsPath(contest), `${done}.`);
    });
  }

  app.post(`${PATH}/:id/remove`, { schema }, async (request, reply) => {
    const { contest, participant } = await find(request, request.params);
    await participants.remove(contest.id, participant.userId);
    await site.audit.record(userOf(request), `Removed ${participant.name} from ${contest.id}`);
    return redirectWithNotice(reply, participantsPath(contest), `Removed ${participant.name}.`);
  });
};
