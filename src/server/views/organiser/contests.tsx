import type { VNode } from 'preact';
import { formatLength } from '../../../support/units.js';
import type { Contest } from '../../db/contests.js';
import type { Page } from '../../db/paging.js';
import { phaseOf } from '../../services/contests/rules.js';
import { Empty, Heading, Table, Time } from '../components.js';
import { PhaseTag } from '../contest-facts.js';
import type { PageProps } from '../context.js';
import { PageLinks } from '../page-links.js';
import { clarificationsPath, NEW_CONTEST_PATH, organiserContestPath } from '../paths.js';
import { SearchForm } from '../search-form.js';
import { OrganiserLayout } from './layout.js';

interface ContestsProps extends PageProps {
  page: Page<Contest>;
  search: string;
  /** By contest. */
  unanswered: ReadonlyMap<string, number>;
}

const HEAD = (
  <>
    <th>Contest</th>
    <th>State</th>
    <th class="wide">Start</th>
    <th class="wide">Length</th>
    <th class="number wide">Problems</th>
    <th class="number wide">Participants</th>
    <th class="number">Unanswered</th>
  </>
);

const Row = ({ contest, unanswered }: { contest: Contest; unanswered: number | undefined }): VNode => {
  const { title, schedule, problems, registration, participants } = contest;
  return (
    <tr>
      <th scope="row" class="name">
        <a href={organiserContestPath(contest)}>{title}</a>
      </th>
      <td>
        <PhaseTag phase={phaseOf(contest)} />
      </td>
      <td class="wide">{schedule ? <Time at={schedule.start} /> : '–'}</td>
      <td class="wide">{schedule ? formatLength(schedule.end - schedule.start) : '–'}</td>
      <td class="number wide">{problems.length}</td>
      <td class="number wide">{registration === 'everyone' ? 'Everyone' : participants.size}</td>
      <td class="number">{unanswered ? <a href={clarificationsPath(contest)}>{unanswered}</a> : '–'}</td>
    </tr>
  );
};

export const OrganiserContestsPage = ({ context, page, search, unanswered }: ContestsProps): VNode => (
  <OrganiserLayout context={context} title="Contests">
    <Heading title="Contests">
      <a class="button primary" href={NEW_CONTEST_PATH}>
        New contest
      </a>
    </Heading>
    {(search !== '' || page.total > 0) && <SearchForm path="/organiser/contests" label="Title or id" text={search} />}
    {page.total === 0 ? (
      <Empty>{search === '' ? 'There is no contest yet.' : 'No contest matches.'}</Empty>
    ) : (
      <Table label="Contests" head={HEAD}>
        {page.rows.map((contest) => (
          <Row contest={contest} unanswered={unanswered.get(contest.id)} />
        ))}
      </Table>
    )}
    <PageLinks page={page} path="/organiser/contests" query={{ q: search }} />
  </OrganiserLayout>
);
