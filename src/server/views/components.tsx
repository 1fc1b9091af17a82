import type { ComponentChildren, VNode } from 'preact';
import type { ProblemSpec } from '../../model/problem.js';
import { VerdictBadge } from '../../report/html/components.js';
import { formatDuration, formatSize } from '../../support/units.js';
import type { SubmissionRow } from '../db/submissions.js';

export const formatLimits = ({ task, limits }: Pick<ProblemSpec, 'task' | 'limits'>): string =>
  task === 'output-only'
    ? `An answer file of at most ${formatSize(limits.outputBytes)}`
    : `${formatDuration(limits.timeMs)}, ${formatSize(limits.memoryBytes)}`;

/** Written in UTC. The page's script shows it in the reader's time zone. */
export const Time = ({ at }: { at: Date | number }): VNode => {
  const text = new Date(at).toISOString();
  return <time dateTime={text}>{text.slice(0, 19).replace('T', ' ')} UTC</time>;
};

interface HeadingProps {
  title: ComponentChildren;
  /** A line under the title. */
  detail?: ComponentChildren;
  /** Links and buttons, beside the title. */
  children?: ComponentChildren;
}

/** The top of a page, with its one `h1`. */
export const Heading = ({ title, detail, children }: HeadingProps): VNode => (
  <div class="heading">
    <div>
      <h1>{title}</h1>
      {detail && <p class="muted">{detail}</p>}
    </div>
    {children && <div class="row">{children}</div>}
  </div>
);

interface NoticeProps {
  /** By default, a warning. An error is read out at once by a screen reader. */
  kind?: 'error' | 'done' | 'info';
  children: ComponentChildren;
}

export const Notice = ({ kind, children }: NoticeProps): VNode => (
  <p class={kind === undefined ? 'notice' : `notice ${kind}`} role={kind === 'error' ? 'alert' : undefined}>
    {children}
  </p>
);

/** In place of a list that has nothing in it. */
export const Empty = ({ children }: { children: ComponentChildren }): VNode => <p class="empty">{children}</p>;

/** A problem's letter. */
export const Label = ({ children }: { children: string }): VNode => <span class="label">{children}</span>;

const TAG_CLASSES = { good: 'AC', bad: 'WA', warn: 'TLE', plain: 'SKIPPED' };

/** A state that is no verdict, such as "Running" or "Failed". */
export const Tag = ({ tone, children }: { tone: keyof typeof TAG_CLASSES; children: ComponentChildren }): VNode => (
  <span class={`badge ${TAG_CLASSES[tone]}`}>{children}</span>
);

/** A row of large numbers, each under its name. */
export const Figures = ({ of }: { of: Record<string, ComponentChildren> }): VNode => (
  <dl class="figures">
    {Object.entries(of).map(([name, value]) => (
      <div>
        <dt>{name}</dt>
        <dd>{value}</dd>
      </div>
    ))}
  </dl>
);

interface TableProps {
  /** What it lists, for a screen reader. */
  label: string;
  head: ComponentChildren;
  kind?: 'board' | 'list';
  children: ComponentChildren;
}

/** A cell of class `wide` is left out on a phone, and one of class `number` is aligned right. */
export const Table = ({ label, head, kind = 'list', children }: TableProps): VNode => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that is wider than the screen must scroll by keyboard.
  <section class="card scroll" aria-label={label} tabIndex={0}>
    <table class={kind}>
      <thead>
        <tr>{head}</tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  </section>
);

/** Links to other pages of a list, by their text. A link with no address is left out. */
export const Pager = ({ links }: { links: Record<string, string | undefined> }): VNode | null => {
  const entries = Object.entries(links).filter(([, path]) => path !== undefined);
  return entries.length === 0 ? null : (
    <nav class="row pager" aria-label="Pages">
      {entries.map(([text, path]) => (
        <a class="button" href={path}>
          {text}
        </a>
      ))}
    </nav>
  );
};

export const StatusBadge = ({ submission: { status, verdict } }: { submission: SubmissionRow }): VNode =>
  status === 'done' && verdict !== null ? (
    <VerdictBadge verdict={verdict} />
  ) : (
    <Tag tone="plain">{status === 'queued' ? 'Queued…' : 'Judging…'}</Tag>
  );
