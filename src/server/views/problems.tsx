import { extname } from 'node:path';
import type { VNode } from 'preact';
import { readStatement } from '../../formats/statement.js';
import type { Problem } from '../../model/problem.js';
import { printable, shorten } from '../../support/text.js';
import { formatDuration, formatSize } from '../../support/units.js';
import { Live, problemPath, Schedule, Table, type Visit } from './layout.js';
import { renderStatement } from './markdown.js';
import { CellView } from './scoreboard.js';

/** A form that was turned down, and why. */
export interface Draft {
  language: string | undefined;
  source: string | undefined;
  message: string;
}

const MAX_SAMPLE_LENGTH = 20_000;

const limitsOf = ({ limits }: Problem): string => `${formatDuration(limits.timeMs)}, ${formatSize(limits.memoryBytes)}`;

export const ProblemsView = ({ visit: { site, user } }: { visit: Visit }): VNode => {
  const problems = site.problemsFor(user!);
  const board = site.scoreboardFor(user!);
  const own = board.rows.find(({ name }) => name === user!.name);
  const head = (
    <>
      <th>Problem</th>
      <th>Limits</th>
      {own && <th>Your result</th>}
    </>
  );
  return (
    <Live everyMs={problems.length === 0 ? 3000 : 0}>
      <h1>Problems</h1>
      <Schedule site={site} />
      {problems.length === 0 ? (
        <p class="card">The problems will appear here at the start.</p>
      ) : (
        <Table head={head} kind="board">
          {problems.map((problem, index) => (
            <tr>
              <th scope="row">
                <a href={problemPath(problem.id)}>{problem.title}</a>
              </th>
              <th class="muted">{limitsOf(problem)}</th>
              {own && <CellView cell={own.cells[index]!} ranking={board.ranking} />}
            </tr>
          ))}
        </Table>
      )}
    </Live>
  );
};

const statements = new WeakMap<Problem, { html: string; samples: ReturnType<typeof readStatement>['samples'] }>();

const Statement = ({ problem }: { problem: Problem }): VNode => {
  const isPdf = extname(problem.statementPath ?? '').toLowerCase() === '.pdf';
  if (!statements.has(problem)) {
    const { markdown = '', samples } = readStatement(isPdf ? { ...problem, statementPath: undefined } : problem);
    statements.set(problem, { html: renderStatement(markdown), samples });
  }
  const { html, samples } = statements.get(problem)!;
  return (
    <article class="card statement">
      {isPdf && (
        <p>
          <a class="button" href={`${problemPath(problem.id)}/statement`}>
            Download the statement (PDF)
          </a>
        </p>
      )}
      <div dangerouslySetInnerHTML={{ __html: html }} />
      {samples.map(({ input, answer }, index) => (
        <>
          <h2>Sample {index + 1}</h2>
          <div class="failure">
            {Object.entries({ Input: input, Output: answer }).map(([title, text]) => (
              <figure>
                <figcaption>{title}</figcaption>
                <pre>{printable(shorten(text, MAX_SAMPLE_LENGTH))}</pre>
              </figure>
            ))}
          </div>
        </>
      ))}
    </article>
  );
};

const SubmitForm = ({ visit, problem, draft }: { visit: Visit; problem: Problem; draft: Draft | undefined }): VNode => (
  <form
    class="card"
    id="submit"
    method="post"
    action={`${problemPath(problem.id)}#submit`}
    enctype="multipart/form-data"
  >
    <h3>Submit</h3>
    {draft && (
      <p class="notice" role="alert">
        {draft.message}
      </p>
    )}
    <input type="hidden" name="token" value={visit.formToken} />
    <label>
      File <input type="file" name="file" />
    </label>
    <label>
      Or paste the source
      <textarea name="source" rows={12} spellcheck={false} autocapitalize="none" value={draft?.source} />
    </label>
    <label>
      Language
      <select name="language">
        <option value="">From the file's name</option>
        {visit.site.parts.languages.map(({ id, name }) => (
          <option value={id} selected={id === draft?.language}>
            {name}
          </option>
        ))}
      </select>
    </label>
    <button class="primary" type="submit" disabled={!visit.site.canSubmit(visit.user!)}>
      Submit
    </button>
  </form>
);

export const ProblemView = ({
  visit,
  problem,
  draft,
}: {
  visit: Visit;
  problem: Problem;
  draft: Draft | undefined;
}): VNode => (
  <>
    <h1>{problem.title}</h1>
    <p class="muted">
      {limitsOf(problem)} for each test ·{' '}
      <a href={`/submissions?problem=${encodeURIComponent(problem.id)}`}>Submissions</a>
    </p>
    <Schedule site={visit.site} />
    <div class="columns">
      <Statement problem={problem} />
      <SubmitForm visit={visit} problem={problem} draft={draft} />
    </div>
  </>
);
