import type { VNode } from 'preact';
import type { Contest } from '../db/contests.js';
import { clockOf, phaseFor } from '../services/contests/clock.js';
import { mayEnter } from '../services/contests/rules.js';
import { Time } from './components.js';
import { isForOrganiser, type PageProps } from './context.js';
import { contestPath, organiserContestPath } from './paths.js';
import { Tabs } from './tabs.js';

type ContestProps = PageProps & { contest: Contest };

const CLOCK_WORDS = { before: 'Starts', running: 'Ends', over: 'Ended' };

/** The page's script makes it count down. */
const Clock = ({ context: { user }, contest }: ContestProps): VNode => {
  const clock = clockOf(contest, user);
  const phase = phaseFor(contest, user);
  if (clock === undefined || phase === 'practice') {
    return <p class="clock" id="clock" />;
  }
  return (
    <p class="clock" id="clock">
      {CLOCK_WORDS[phase]} <Time at={phase === 'before' ? clock.start : clock.end} />
    </p>
  );
};

/** The contest's name, clock and tabs, at the top of each of its pages. */
export const ContestBar = ({ context, contest }: ContestProps): VNode => {
  const path = contestPath(contest);
  const links =
    context.user && mayEnter(contest, context.user)
      ? {
          Problems: path,
          Submissions: `${path}/submissions`,
          Scoreboard: `${path}/scoreboard`,
          Clarifications: `${path}/clarifications`,
          Manage: isForOrganiser(context) ? organiserContestPath(contest) : undefined,
        }
      : { Registration: path };
  return (
    <div class="bar">
      <div class="wrap">
        <p class="bar-title">{contest.title}</p>
        <Clock context={context} contest={contest} />
        <Tabs
          context={context}
          label="Contest"
          links={links}
          extras={{ Clarifications: <span id="unread" class="count" hidden /> }}
        />
      </div>
      <div id="contest-news" role="status" />
    </div>
  );
};
