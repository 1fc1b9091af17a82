import type { VNode } from 'preact';
import { groupBy } from '../../support/group-by.js';
import { formatLength } from '../../support/units.js';
import type { Contest } from '../db/contests.js';
import type { Page } from '../db/paging.js';
import { clockOf, phaseFor } from '../services/contests/clock.js';
import { takesPart } from '../services/contests/rules.js';
import { Empty, Heading, Tag, Time } from './components.js';
import { PHASE_NAMES } from './contest-facts.js';
import { isForOrganiser, type PageProps } from './context.js';
import { Layout } from './layout.js';
import { LiveRegion } from './live-region.js';
import { PageLinks } from './page-links.js';
import { contestPath, NEW_CONTEST_PATH } from './paths.js';

const RegistrationTag = ({ context, contest }: PageProps & { contest: Contest }): VNode | null => {
  const { user } = context;
  if (contest.registration !== 'open' || user === undefined || phaseFor(contest, user) === 'over') {
    return null;
  }
  return takesPart(contest, user) ? <Tag tone="good">Registered</Tag> : <Tag tone="warn">Registration open</Tag>;
};

const Times = ({ context: { user }, contest }: PageProps & { contest: Contest }): VNode | null => {
  const clock = clockOf(contest, user);
  if (clock === undefined) {
    return null;
  }
  const phase = phaseFor(contest, user);
  return phase === 'before' ? (
    <p class="muted">
      Starts <Time at={clock.start} />
      <br />
      Lasts {formatLength(clock.end - clock.start)}
    </p>
  ) : (
    <p class="muted">
      {phase === 'over' ? 'Ended' : 'Ends'} <Time at={clock.end} />
    </p>
  );
};

const ContestCard = ({ context, contest }: PageProps & { contest: Contest }): VNode => (
  <li class="card">
    <a href={contestPath(contest)}>{contest.title}</a>
    <Times context={context} contest={contest} />
    <RegistrationTag context={context} contest={contest} />
  </li>
);

export const ContestsPage = ({ context, page }: PageProps & { page: Page<Contest> }): VNode => {
  const byPhase = groupBy(page.rows, (contest) => phaseFor(contest, context.user));
  return (
    <Layout context={context} title="Contests">
      <Heading title="Contests">
        {isForOrganiser(context) && (
          <a class="button" href={NEW_CONTEST_PATH}>
            New contest
          </a>
        )}
      </Heading>
      <LiveRegion id="contests" topics={['contest']}>
        {page.total === 0 && <Empty>There is no contest yet.</Empty>}
        {Object.entries(PHASE_NAMES).map(
          ([phase, name]) =>
            byPhase.has(phase) && (
              <section>
                <h2>{name}</h2>
                <ul class="contest-cards">
                  {byPhase.get(phase)?.map((contest) => (
                    <ContestCard context={context} contest={contest} />
                  ))}
                </ul>
              </section>
            ),
        )}
        <PageLinks page={page} path="/contests" query={{}} />
      </LiveRegion>
    </Layout>
  );
};
