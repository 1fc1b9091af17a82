import type { ComponentChildren, VNode } from 'preact';
import { counted } from '../../support/units.js';
import type { Clarification } from '../db/clarifications.js';
import type { Contest } from '../db/contests.js';
import type { Page } from '../db/paging.js';
import { MAX_TEXT_LENGTH } from '../services/clarifications.js';
import { takesPart } from '../services/contests/rules.js';
import type { ContestProblem } from '../services/problems/access.js';
import { Empty, Heading, Label, Notice, Tag, Time } from './components.js';
import { isForOrganiser, type PageProps } from './context.js';
import { Choice, Field, PostForm } from './forms.js';
import { Layout } from './layout.js';
import { LiveRegion } from './live-region.js';
import { PageLinks } from './page-links.js';
import { clarificationsPath } from './paths.js';

const STOCK_ANSWERS = ['Yes.', 'No.', 'No comment.', 'Read the problem statement.'];

/** What a form holds at first. `id` is that of the question, for an answer. */
export interface Draft {
  id?: number;
  problem?: string | undefined;
  text?: string;
  isPublic?: boolean;
  error?: string;
}

interface ClarificationsProps extends PageProps {
  contest: Contest;
  problems: readonly ContestProblem[];
  /** An organiser's has only what is answered. */
  page: Page<Clarification>;
  /** For an organiser. */
  unanswered: Page<Clarification> | undefined;
  unreadIds: readonly number[];
  draft: Draft;
}

type ItemProps = ClarificationsProps & { item: Clarification };

const TextField = ({ label, text, rows }: { label: string; text: string | undefined; rows: number }): VNode => (
  <Field label={label}>
    <textarea name="text" rows={rows} maxLength={MAX_TEXT_LENGTH} required>
      {text}
    </textarea>
  </Field>
);

const AnswerForm = ({ context, contest, item, draft }: ItemProps): VNode => {
  const typed = draft.id === item.id ? draft : { text: item.answer ?? '', isPublic: item.isPublic };
  const isQuestion = item.question !== null;
  return (
    <PostForm context={context} to={`/organiser${clarificationsPath(contest)}/${item.id}`}>
      <TextField label={isQuestion ? 'Answer' : 'Announcement'} text={typed.text} rows={2} />
      {isQuestion && (
        <Choice
          type="checkbox"
          name="public"
          value="on"
          checked={typed.isPublic ?? false}
          label="Show everyone the question and the answer, but not who asked"
        />
      )}
      <div class="row">
        <button type="submit" class="primary">
          Send
        </button>
        {isQuestion &&
          STOCK_ANSWERS.map((answer) => (
            <button type="submit" name="stock" value={answer} formNoValidate>
              {answer}
            </button>
          ))}
      </div>
    </PostForm>
  );
};

const StateTag = ({ item: { question, answer, isPublic } }: ItemProps): VNode => {
  if (answer === null) {
    return <Tag tone="warn">Waiting</Tag>;
  }
  if (question === null) {
    return <Tag tone="plain">Announcement</Tag>;
  }
  return <Tag tone="plain">{isPublic ? 'To everyone' : 'Private'}</Tag>;
};

const Item = (props: ItemProps): VNode => {
  const { context, contest, problems, item, unreadIds, draft } = props;
  const problem = problems.find(({ id }) => id === item.problem);
  const team = item.askerId === null ? undefined : contest.participants.get(item.askerId)?.team;
  return (
    <article class="card clarification" id={`clarification-${item.id}`}>
      <div class="row">
        <h3>
          {problem && <Label>{problem.label}</Label>} {problem?.title ?? item.problem ?? 'General'}
        </h3>
        {unreadIds.includes(item.id) && <Tag tone="good">New</Tag>}
        <StateTag {...props} />
        <small class="muted">
          {item.asker && `${item.asker}${team ? ` (${team.name})` : ''} · `}
          <Time at={item.answeredAt ?? item.createdAt} />
        </small>
      </div>
      {item.question !== null && <blockquote class="typed">{item.question}</blockquote>}
      {item.answer !== null && <p class="typed">{item.answer}</p>}
      {isForOrganiser(context) &&
        (item.answer === null ? (
          <AnswerForm {...props} />
        ) : (
          <details open={draft.id === item.id}>
            <summary>Change</summary>
            <AnswerForm {...props} />
          </details>
        ))}
    </article>
  );
};

interface MessageFormProps extends ClarificationsProps {
  to: string;
  title: string;
  label: string;
  children: ComponentChildren;
}

const MessageForm = ({ context, problems, draft, to, title, label, children }: MessageFormProps): VNode => (
  <PostForm context={context} to={to} class="card clarification">
    <h2>{title}</h2>
    <Field label="About">
      <select name="problem">
        <option value="">The contest in general</option>
        {problems.map(({ id, label, title }) => (
          <option value={id} selected={id === draft.problem}>
            {label}. {title}
          </option>
        ))}
      </select>
    </Field>
    <TextField label={label} text={draft.id === undefined ? draft.text : undefined} rows={5} />
    <p class="muted">{children}</p>
    <button type="submit" class="primary">
      Send
    </button>
  </PostForm>
);

export const ClarificationsPage = (props: ClarificationsProps): VNode => {
  const { context, contest, page, unanswered, draft } = props;
  const path = clarificationsPath(contest);
  return (
    <Layout context={context} title="Clarifications">
      <Heading title="Clarifications" />
      {draft.error && <Notice kind="error">{draft.error}</Notice>}
      <LiveRegion id="clarifications" topics={['clarifications', 'contest']}>
        <div class="columns">
          <div>
            {unanswered && unanswered.total > 0 && (
              <section id="unanswered">
                <h2>{counted(unanswered.total, 'unanswered question')}</h2>
                {unanswered.rows.map((item) => (
                  <Item {...props} item={item} />
                ))}
              </section>
            )}
            <section id="answered">
              <h2 class={unanswered?.total ? undefined : 'unseen'}>Announcements and answers</h2>
              {page.total === 0 && <Empty>There is no announcement or answer yet.</Empty>}
              {page.rows.map((item) => (
                <Item {...props} item={item} />
              ))}
              <PageLinks page={page} path={path} query={{}} />
            </section>
          </div>
          {isForOrganiser(context) && (
            <MessageForm {...props} to={`/organiser${path}`} title="Announce" label="Announcement">
              Everyone in the contest sees it at once. One about a problem is held until the start.
            </MessageForm>
          )}
          {context.user && takesPart(contest, context.user) && (
            <MessageForm {...props} to={path} title="Ask the organisers" label="Question">
              They may show your question and its answer to everyone, without your name.
            </MessageForm>
          )}
        </div>
      </LiveRegion>
    </Layout>
  );
};
