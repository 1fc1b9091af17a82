import * as z from 'zod/mini';
import { RANKINGS } from '../../../scoreboard/rankings/index.js';
import { REGISTRATIONS } from '../../db/enums.js';
import type { PageRequest } from '../../db/paging.js';
import { fieldsOf, textField } from '../fields.js';
import { BAD_TOKEN, described, errorResponse, NOT_ORGANISER } from './schemas.js';

export const flag = z.boolean('must be true or false');
const oneOf = <const Values extends readonly string[]>(values: Values) =>
  z.enum(values, `must be ${values.join(' or ')}`);
const listOf = <Item extends z.ZodMiniType>(item: Item) => z.array(item, 'must be a list');

const time = (description: string) => described(z.nullable(textField), `${description}, in ISO 8601`);

const settings = {
  title: textField,
  start: time('Null, with the end, if the contest is always open. When it starts'),
  end: time('When it ends, without extra time'),
  freeze: time('When the scoreboard freezes'),
  zone: described(textField, 'The IANA zone of times that have no offset. By default UTC'),
  ranking: described(oneOf(RANKINGS), 'By default icpc'),
  bestSubtask: described(flag, "With ioi, whether each subtask's best score counts (the default), or the best attempt"),
  registration: described(
    oneOf(REGISTRATIONS),
    'Who takes part: every account, those who register, or those listed. By default listed if there are participants, else everyone',
  ),
  practice: described(flag, 'Whether the problems take submissions after the end, as they do by default'),
  problems: described(listOf(textField), 'Their ids, in order. A contestant gets none before the start'),
};

const participant = {
  name: described(textField, "An account's name"),
  team: described(z.nullable(textField), 'Those with the same team share a row of the scoreboard'),
  organisation: described(z.nullable(textField), "The team's school or university"),
  extraMinutes: described(z.number('must be a number'), 'Added to the end'),
  disqualified: flag,
};

const participantEntry = z.union(
  [textField, z.extend(z.partial(fieldsOf(participant)), { name: participant.name })],
  'must be a name, or an object with name, team, organisation, extraMinutes and disqualified',
);

export const contestChanges = z.partial(fieldsOf(settings));

export const newContest = z.extend(contestChanges, {
  id: described(textField, 'Letters, digits, dots, dashes and underscores'),
  participants: z.optional(z.nullable(listOf(participantEntry))),
});

export const contestResponse = z.object({
  id: z.string(),
  ...settings,
  phase: described(z.enum(['practice', 'before', 'running', 'over']), 'For you. Always open is practice'),
  takesPart: described(z.boolean(), 'Whether you do'),
  extraMinutes: described(z.number(), 'Your extra time'),
});

export const participantChanges = fieldsOf({
  participants: listOf(participantEntry),
  moveSubmissions: z.optional(described(flag, 'Lets someone who has submitted change team, with their submissions')),
});

export const participantResponse = z.object(participant);

const countUpTo = (most: number) => {
  const message = `must be a whole number from 1 to ${most}`;
  return z.coerce.number(message).check(z.multipleOf(1, message), z.gte(1, message), z.lte(most, message));
};

export const pageQuery = z.object({
  page: z._default(described(countUpTo(1e6), 'From 1'), 1),
  limit: z._default(described(countUpTo(1000), 'How many there are on a page'), 100),
});

export const pageRequestOf = ({ page, limit }: z.infer<typeof pageQuery>): PageRequest => ({
  number: page,
  size: limit,
  mayBePastEnd: true,
});

export const total = described(z.number(), 'How many there are on all pages');

export const isoOrNull = (time: number | null | undefined): string | null =>
  time === undefined || time === null ? null : new Date(time).toISOString();

export const DONE = described(z.null(), 'Done');

export const NO_CONTEST = errorResponse('You know of no such contest');

export const FOR_ORGANISERS = { 401: BAD_TOKEN, 403: NOT_ORGANISER, 404: NO_CONTEST };
