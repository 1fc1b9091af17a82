import type { VNode } from 'preact';
import type { Contest } from '../db/contests.js';
import { extraMsOf, phaseOf } from '../services/contests/rules.js';
import { Time } from './components.js';
import { isForOrganiser, type PageProps } from './context.js';
import { contestPath, organiserContestPath } from './paths.js';
import { Tabs } from './tabs.js';

type ContestProps = PageProps & { contest: Contest };

const CLOCK_WORDS = { before: 'Starts', running: 'Ends', over: 'Ended' };

const Clock = ({ context: { user }, contest }: ContestProps): VNode | null => {
  const phase = phaseOf(contest, user?.id);
  if (contest.schedule === undefined || phase === 'practice') {
    return null;
  }
  const { start, end } = contest.schedule;
  return (
    <p class="clock">
      {CLOCK_WORDS[phase]} <Time at={phase === 'before' ? start : end + extraMsOf(contest, user?.id)} />
    </p>
  );
};

/** The contest's name, clock and tabs, at the top of each of its pages. */
export const ContestBar = ({ context, contest }: ContestProps): VNode => {
  const path = contestPath(contest);
  const links = {
    Problems: path,
    Submissions: `${path}/submissions`,
    Scoreboard: `${path}/scoreboard`,
    Clarifications: `${path}/clarifications`,
    Manage: isForOrganiser(context) ? organiserContestPath(contest) : undefined,
  };
  return (
    <div class="bar">
      <div class="wrap">
        <p class="bar-title">{contest.title}</p>
        <Clock context={context} contest={contest} />
        <Tabs context={context} label="Contest" links={links} />
      </div>
    </div>
  );
};
