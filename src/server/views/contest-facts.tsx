// How the contestants' and the organisers' pages describe a contest.
import type { ComponentChildren, VNode } from 'preact';
import { formatLength } from '../../support/units.js';
import type { Contest } from '../db/contests.js';
import type { Registration } from '../db/enums.js';
import type { Phase } from '../services/contests/rules.js';
import { Tag, Time } from './components.js';

export const PHASE_NAMES: Record<Phase, string> = {
  running: 'Running',
  before: 'Upcoming',
  practice: 'Always open',
  over: 'Past',
};

export const REGISTRATION_NAMES: Record<Registration, string> = {
  everyone: 'Every account',
  open: 'Those who register',
  listed: 'Those whom an organiser lists',
};

const PHASE_TONES = { running: 'good', before: 'warn', practice: 'plain', over: 'plain' } as const;

export const PhaseTag = ({ phase }: { phase: Phase }): VNode => (
  <Tag tone={PHASE_TONES[phase]}>{PHASE_NAMES[phase]}</Tag>
);

const describeRanking = ({ ranking, bestSubtask }: Contest): string => {
  if (ranking === 'icpc') {
    return 'By problems solved, then by penalty time';
  }
  return bestSubtask ? 'By points; the best score on each subtask counts' : 'By points; the best attempt counts';
};

/** With the rules that every reader is told, and then `more`. A fact with no value is left out. */
export const ContestFacts = ({
  contest,
  more,
}: {
  contest: Contest;
  more: Record<string, ComponentChildren>;
}): VNode => {
  const { schedule } = contest;
  const facts = {
    Start: schedule && <Time at={schedule.start} />,
    End: schedule && <Time at={schedule.end} />,
    Length: schedule && formatLength(schedule.end - schedule.start),
    Freeze: schedule?.freeze !== undefined && <Time at={schedule.freeze} />,
    Ranking: describeRanking(contest),
    'After the end': schedule && (contest.practice ? 'Open for practice, which does not count' : 'Closed'),
    ...more,
  };
  return (
    <dl class="card facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
};
