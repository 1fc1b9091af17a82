import type { VNode } from 'preact';
import { compareNames } from '../../../support/text.js';
import type { Contest } from '../../db/contests.js';
import type { ContestForm } from '../../services/contests/form.js';
import { MAX_NAME_LENGTH } from '../../services/contests/teams.js';
import type { ProblemSummary } from '../../services/problems/catalog.js';
import { Heading, Notice } from '../components.js';
import { REGISTRATION_NAMES } from '../contest-facts.js';
import type { PageProps } from '../context.js';
import { Choice, Field, PostForm } from '../forms.js';
import { NEW_CONTEST_PATH, organiserContestPath } from '../paths.js';
import { OrganiserLayout } from './layout.js';

export interface ContestFormProps extends PageProps {
  /** Undefined for a new one. */
  contest: Contest | undefined;
  form: ContestForm;
  problems: readonly ProblemSummary[];
  error: string | undefined;
}

/** Each value's label, and a line of help. */
type Options = Record<string, readonly [string, string?]>;

const TIMINGS: Options = {
  timed: ['From a start to an end', 'A contest, or an assignment with a deadline.'],
  always: ['Always open', 'A set of problems for practice.'],
};

const RANKINGS: Options = {
  icpc: ['ICPC', 'Most problems solved, then least penalty time.'],
  ioi: ['IOI', 'Most points. The best score on each subtask counts, from any attempt.'],
  'ioi-best-attempt': ['Best attempt', 'Most points. One attempt counts for each problem.'],
};

const REGISTRATIONS: Options = {
  everyone: [REGISTRATION_NAMES.everyone],
  open: [REGISTRATION_NAMES.open, 'Any account can register until the end.'],
  listed: [REGISTRATION_NAMES.listed, 'Nobody else sees the contest. Add them after saving.'],
};

const Radios = ({ name, chosen, options }: { name: string; chosen: string; options: Options }): VNode => (
  <>
    {Object.entries(options).map(([value, [label, help]]) => (
      <Choice type="radio" name={name} value={value} checked={value === chosen} label={label} help={help} />
    ))}
  </>
);

const Times = ({ form }: ContestFormProps): VNode => (
  <fieldset class="card">
    <legend>Times</legend>
    <Radios name="timing" chosen={form.timing} options={TIMINGS} />
    <div class="if-timed">
      <div class="fields">
        <Field label="Start" help="Like 2030-05-17 09:00.">
          <input name="start" value={form.start} autocomplete="off" />
        </Field>
        <Field label="End" help="A date and time, or a length like 1h30m or 7d.">
          <input name="end" value={form.end} autocomplete="off" />
        </Field>
        <Field label="Freeze" help="Optional. A date and time, or how long before the end.">
          <input name="freeze" value={form.freeze} autocomplete="off" />
        </Field>
        <Field label="Time zone" help="Of these times. Readers see them in their own.">
          <select name="zone">
            {[...new Set(['UTC', ...Intl.supportedValuesOf('timeZone'), form.zone])].map((zone) => (
              <option selected={zone === form.zone}>{zone}</option>
            ))}
          </select>
        </Field>
      </div>
      <Choice
        type="checkbox"
        name="practice"
        value="on"
        checked={form.practice !== undefined}
        label="Practice after the end"
        help="Later submissions are judged, and do not count."
      />
    </div>
  </fieldset>
);

/** The page's script puts a list with buttons in place of the text. */
const Problems = ({ form, problems }: ContestFormProps): VNode => (
  <fieldset class="card">
    <legend>Problems</legend>
    <Field label="Their ids, in order" help="One on each line.">
      <textarea name="problems" rows={6}>
        {form.problems}
      </textarea>
    </Field>
    <datalist id="known-problems">
      {problems
        .toSorted((a, b) => compareNames(a.id, b.id))
        .map(({ id, title }) => (
          <option value={id}>{title}</option>
        ))}
    </datalist>
    {problems.length === 0 && (
      <p class="muted">
        The site has no problem that is ready. <a href="/organiser/problems">Upload one</a>, before or after saving.
      </p>
    )}
  </fieldset>
);

export const ContestFormPage = (props: ContestFormProps): VNode => {
  const { context, contest, form, error } = props;
  const title = contest === undefined ? 'New contest' : `Edit ${contest.title}`;
  const back = contest === undefined ? '/organiser/contests' : organiserContestPath(contest);
  return (
    <OrganiserLayout context={context} title={title} bundles={['site-contest-form.js']}>
      <Heading title={title} />
      {error && <Notice kind="error">{error}</Notice>}
      <PostForm context={context} to={contest === undefined ? NEW_CONTEST_PATH : `${back}/edit`} class="contest-form">
        <div class="card">
          <div class="fields">
            <Field label="Title">
              <input name="title" value={form.title} maxLength={MAX_NAME_LENGTH} required />
            </Field>
            {contest === undefined && (
              <Field label="Id" help="Part of its address, and fixed. By default, made from the title.">
                <input name="id" value={form.id} autocomplete="off" autocapitalize="none" />
              </Field>
            )}
          </div>
        </div>
        <Times {...props} />
        <Problems {...props} />
        <div class="fields">
          <fieldset class="card">
            <legend>Ranking</legend>
            <Radios name="ranking" chosen={form.ranking} options={RANKINGS} />
          </fieldset>
          <fieldset class="card">
            <legend>Who takes part</legend>
            <Radios name="registration" chosen={form.registration} options={REGISTRATIONS} />
          </fieldset>
        </div>
        <p class="row">
          <button type="submit" class="primary">
            Save
          </button>
          <a href={back}>Cancel</a>
        </p>
      </PostForm>
    </OrganiserLayout>
  );
};
