import type { VNode } from 'preact';
import { startersOf } from '../../drivers/starters.js';
import { describeSignature } from '../../drivers/types.js';
import { formatLimits, Heading, Label } from './components.js';
import { languageName } from './context.js';
import { type History, HistoryView } from './history.js';
import { Layout } from './layout.js';
import { type RunProps, RunReportView } from './run-report.js';
import { type RenderedStatement, STATEMENT_BUNDLES, StatementView } from './statement.js';
import { SubmitForm, type SubmitFormProps } from './submit-form.js';

interface ProblemProps extends SubmitFormProps {
  /** Its letter in the page's contest. */
  label: string | undefined;
  statement: RenderedStatement;
  history: History;
  run: RunProps | undefined;
}

const BUNDLES = [...STATEMENT_BUNDLES, 'site-submission.css', 'site-editor.css', 'site-editor.js'];

const Starters = ({ context, problem }: ProblemProps): VNode | null =>
  problem.function === undefined ? null : (
    <div class="card">
      <p>
        Write the function <code>{describeSignature(problem.function)}</code>. It reads and prints nothing.
      </p>
      <noscript>
        {startersOf(problem).map(({ language, fileName, text }) => (
          <details>
            <summary>
              {languageName(context, language)} <span class="muted">· {fileName}</span>
            </summary>
            <pre>{text}</pre>
          </details>
        ))}
      </noscript>
    </div>
  );

export const ProblemPage = (props: ProblemProps): VNode => {
  const { context, problem, label, history, run } = props;
  const title = (
    <>
      {label && <Label>{label}</Label>} {problem.title}
    </>
  );
  return (
    <Layout context={context} title={problem.title} bundles={BUNDLES}>
      <Heading title={title} detail={`${formatLimits(problem)} for each test`}>
        <a class="button to-form" href="#submit">
          Solve it
        </a>
      </Heading>
      <div class="workspace">
        <div>
          <StatementView {...props} />
          <Starters {...props} />
        </div>
        <div class="work no-print">
          <SubmitForm {...props} />
          <div id="run-result">{run && <RunReportView {...run} />}</div>
          <HistoryView context={context} {...history} />
        </div>
      </div>
    </Layout>
  );
};
