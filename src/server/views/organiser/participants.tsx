import type { VNode } from 'preact';
import { listNames } from '../../../support/text.js';
import { counted, formatLength } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import type { Page } from '../../db/paging.js';
import type { NamedParticipant } from '../../services/contests/participants.js';
import { isDisqualified } from '../../services/contests/rules.js';
import { MAX_NAME_LENGTH } from '../../services/contests/teams.js';
import { Empty, Heading, Notice, Table, Tag } from '../components.js';
import type { PageProps } from '../context.js';
import { Choice, Field, PostButton, PostForm } from '../forms.js';
import { PageLinks } from '../page-links.js';
import { organiserContestPath, participantsPath } from '../paths.js';
import { SearchForm } from '../search-form.js';
import { OrganiserLayout } from './layout.js';

export interface Refusal {
  message: string;
  /** It would move submissions to another team, which the organiser can allow. */
  isAboutMoving: boolean;
}

interface ContestProps extends PageProps {
  contest: Contest;
  refusal: Refusal | undefined;
}

const AllowMoving = ({ refusal }: ContestProps): VNode | null =>
  refusal?.isAboutMoving ? (
    <Choice type="checkbox" name="move" value="on" checked={false} label="Allow submissions to move" />
  ) : null;

interface ParticipantsProps extends ContestProps {
  page: Page<NamedParticipant>;
  search: string;
  pasted: string;
}

const HEAD = (
  <>
    <th>Name</th>
    <th>Team</th>
    <th class="wide">Organisation</th>
    <th>Extra time</th>
  </>
);

const List = ({ contest, page, search }: ParticipantsProps): VNode => (
  <div class="participant-list">
    <SearchForm path={participantsPath(contest)} label="Name, team or organisation" text={search} />
    {page.total === 0 ? (
      <Empty>{search === '' ? 'Nobody takes part yet.' : 'Nobody matches.'}</Empty>
    ) : (
      <Table label="Participants" head={HEAD}>
        {page.rows.map(({ userId, name, team, extraMs }) => (
          <tr>
            <th scope="row" class="name">
              <a href={`${participantsPath(contest)}/${userId}`}>{name}</a>{' '}
              {isDisqualified(contest, userId) && <Tag tone="bad">Disqualified</Tag>}
            </th>
            <td>{team?.name ?? '–'}</td>
            <td class="wide">{team?.organisation ?? '–'}</td>
            <td>{extraMs === 0 ? '–' : formatLength(extraMs)}</td>
          </tr>
        ))}
      </Table>
    )}
    <PageLinks page={page} path={participantsPath(contest)} query={{ q: search }} />
  </div>
);

const EXAMPLE = 'name,team,organisation,extra time\nana,Owls,Hill School,15m\nbob,Owls,Hill School';

export const ParticipantsPage = (props: ParticipantsProps): VNode => {
  const { context, contest, page, search, pasted, refusal } = props;
  const detail = (
    <>
      {counted(page.total, search === '' ? 'participant' : 'match', search === '' ? 'participants' : 'matches')} in{' '}
      <a href={organiserContestPath(contest)}>{contest.title}</a>.
      {contest.registration === 'everyone' && ' Every account takes part.'}
    </>
  );
  return (
    <OrganiserLayout context={context} title={`Participants of ${contest.title}`}>
      <Heading title="Participants" detail={detail} />
      {refusal && <Notice kind="error">{refusal.message}</Notice>}
      <div class="columns">
        <List {...props} />
        <PostForm context={context} to={participantsPath(contest)} class="card" hasFiles>
          <h2>Add or change</h2>
          <Field
            label="Names, or a table"
            help="One account on each line. A table needs headings; a column that it lacks stays as it is."
          >
            <textarea name="names" rows={8} placeholder={EXAMPLE}>
              {pasted}
            </textarea>
          </Field>
          <Field label="Or a CSV file">
            <input type="file" name="file" accept=".csv,.tsv,.txt" />
          </Field>
          <AllowMoving {...props} />
          <p class="row">
            <button type="submit" class="primary">
              Save
            </button>
            <a href="/organiser/accounts/new">Make accounts first</a>
          </p>
        </PostForm>
      </div>
    </OrganiserLayout>
  );
};

export interface ParticipantForm {
  team: string;
  organisation: string;
  extra: string;
  /** Set if the team and the organisation are for the participant's team-mates too. */
  together?: string | undefined;
}

interface ParticipantProps extends ContestProps {
  participant: NamedParticipant;
  mates: readonly NamedParticipant[];
  form: ParticipantForm;
}

const Actions = ({ context, contest, participant, mates }: ParticipantProps): VNode => {
  const path = `${participantsPath(contest)}/${participant.userId}`;
  const who = mates.length === 0 ? participant.name : `${participant.name} and their team`;
  const isOut = isDisqualified(contest, participant.userId);
  return (
    <div>
      <section class="card">
        <h2>Disqualification</h2>
        <p>
          {isOut
            ? `The scoreboard leaves out ${who}, who cannot submit.`
            : `Takes ${who} off the scoreboard, and stops their submitting. It can be undone.`}
        </p>
        <PostButton
          context={context}
          to={`${path}/${isOut ? 'reinstate' : 'disqualify'}`}
          kind={isOut ? undefined : 'danger'}
          confirm={isOut ? undefined : `Disqualify ${who}?`}
        >
          {isOut ? 'Undo' : 'Disqualify'}
        </PostButton>
      </section>
      {contest.registration !== 'everyone' && (
        <section class="card">
          <h2>Removal</h2>
          <p>
            Their submissions are kept, and count for nobody until they are added again.
            {contest.registration === 'open' && ' They can register again.'}
          </p>
          <PostButton context={context} to={`${path}/remove`} kind="danger" confirm={`Remove ${participant.name}?`}>
            Remove
          </PostButton>
        </section>
      )}
    </div>
  );
};

export const ParticipantPage = (props: ParticipantProps): VNode => {
  const { context, contest, participant, mates, form, refusal } = props;
  return (
    <OrganiserLayout context={context} title={participant.name}>
      <Heading
        title={participant.name}
        detail={<a href={participantsPath(contest)}>Participants of {contest.title}</a>}
      />
      {refusal && <Notice kind="error">{refusal.message}</Notice>}
      <div class="columns">
        <PostForm context={context} to={`${participantsPath(contest)}/${participant.userId}`} class="card">
          <Field
            label="Team"
            help="Its members share a row of the scoreboard, and read each other's submissions and questions."
          >
            <input name="team" value={form.team} maxLength={MAX_NAME_LENGTH} />
          </Field>
          {mates.length > 0 && (
            <Choice
              type="checkbox"
              name="together"
              value="on"
              checked={form.together !== undefined}
              label="Rename the whole team"
              help={`With ${listNames(
                mates.map(({ name }) => name),
                10,
              )}.`}
            />
          )}
          <Field label="Organisation" help="Of the whole team.">
            <input name="organisation" value={form.organisation} maxLength={MAX_NAME_LENGTH} />
          </Field>
          <Field label="Extra time" help="Like 15m or 2d. A team has the most that any member has.">
            <input name="extra" value={form.extra} autocomplete="off" />
          </Field>
          <AllowMoving {...props} />
          <button type="submit" class="primary">
            Save
          </button>
        </PostForm>
        <Actions {...props} />
      </div>
    </OrganiserLayout>
  );
};
