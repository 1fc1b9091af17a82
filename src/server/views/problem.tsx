import type { VNode } from 'preact';
import { driverOf } from '../../drivers/index.js';
import { startersOf } from '../../drivers/starters.js';
import { describeSignature } from '../../drivers/types.js';
import { includedFor } from '../../languages/included.js';
import type { ProblemSpec } from '../../model/problem.js';
import { formatLimits } from './components.js';
import { languageName, type PageContext, type PageProps } from './context.js';
import { FormToken } from './forms.js';
import { Layout } from './layout.js';
import { problemPath, submissionsPath } from './paths.js';
import { type RenderedStatement, STATEMENT_BUNDLES, StatementView } from './statement.js';

/** What a user typed into the form, to be shown again with the reason that it was rejected. */
export interface RejectedForm {
  language: string | undefined;
  source: string | undefined;
  error: string;
}

interface ProblemProps extends PageProps {
  problem: ProblemSpec;
  statement: RenderedStatement;
  canSubmit: boolean;
  rejected: RejectedForm | undefined;
}

const Starters = ({ context, problem }: Pick<ProblemProps, 'context' | 'problem'>): VNode | null =>
  problem.function === undefined ? null : (
    <>
      <h2>Starter files</h2>
      <p>
        Write the function <code>{describeSignature(problem.function)}</code>. It reads and prints nothing.
      </p>
      {startersOf(problem).map(({ language, fileName, text }) => (
        <details>
          <summary>
            {languageName(context, language)} <span class="muted">· {fileName}</span>
          </summary>
          <pre>{text}</pre>
        </details>
      ))}
    </>
  );

const OutputFields = ({ problem }: Pick<ProblemProps, 'problem'>): VNode => (
  <>
    <p>
      <a class="button" href={`${problemPath(problem.id)}/inputs`}>
        Download the inputs (zip)
      </a>
    </p>
    <p class="muted">Name each answer after its input, like 1.out for 1.in. A test with no answer scores 0.</p>
    <label>
      Answer files, or a zip of them <input type="file" name="file" multiple />
    </label>
  </>
);

/** A problem with graders takes only their languages, and a function exercise those with a driver. */
const languagesFor = (
  { languages }: PageContext,
  { graders, function: signature }: ProblemSpec,
): PageContext['languages'] =>
  languages
    .filter(({ id }) => graders === undefined || includedFor(graders, id) !== undefined)
    .filter((language) => signature === undefined || driverOf(language) !== undefined);

const SourceFields = ({
  context,
  problem,
  rejected,
}: Pick<ProblemProps, 'context' | 'problem' | 'rejected'>): VNode => (
  <>
    <label>
      File <input type="file" name="file" />
    </label>
    <label>
      Or paste the source
      <textarea name="source" rows={12} spellcheck={false} autocapitalize="none" value={rejected?.source} />
    </label>
    <label>
      Language
      <select name="language">
        <option value="">From the file's name</option>
        {languagesFor(context, problem).map(({ id, name }) => (
          <option value={id} selected={id === rejected?.language}>
            {name}
          </option>
        ))}
      </select>
    </label>
  </>
);

const SubmitForm = ({ context, problem, canSubmit, rejected }: ProblemProps): VNode => (
  <form
    class="card"
    id="submit"
    method="post"
    action={`${problemPath(problem.id, context.contest)}#submit`}
    enctype="multipart/form-data"
  >
    <h3>Submit</h3>
    {rejected && (
      <p class="notice" role="alert">
        {rejected.error}
      </p>
    )}
    <FormToken context={context} />
    {problem.task === 'output-only' ? (
      <OutputFields problem={problem} />
    ) : (
      <SourceFields context={context} problem={problem} rejected={rejected} />
    )}
    <button class="primary" type="submit" disabled={!canSubmit}>
      Submit
    </button>
  </form>
);

export const ProblemPage = (props: ProblemProps): VNode => {
  const { context, problem } = props;
  return (
    <Layout context={context} title={problem.title} bundles={STATEMENT_BUNDLES}>
      <h1>{problem.title}</h1>
      <p class="muted">
        {formatLimits(problem)} for each test ·{' '}
        <a href={submissionsPath(context.contest, { problem: problem.id })}>Submissions</a>
      </p>
      <div class="columns">
        <div>
          <StatementView {...props} />
          <Starters context={context} problem={problem} />
        </div>
        <SubmitForm {...props} />
      </div>
    </Layout>
  );
};
