import type { VNode } from 'preact';
import type { Statement } from '../../formats/statement.js';
import type { ProblemSpec } from '../../model/problem.js';
import { printable, shorten } from '../../support/text.js';
import type { PageProps } from './context.js';
import { problemPath } from './paths.js';

export interface RenderedStatement {
  /** Written into the page unescaped. */
  html: string;
  samples: Statement['samples'];
  hasPdf: boolean;
}

export interface StatementProps extends PageProps {
  problem: ProblemSpec;
  statement: RenderedStatement;
}

/** For the `bundles` of a page that shows a statement. */
export const STATEMENT_BUNDLES: readonly string[] = ['site-statement.css'];

const MAX_SAMPLE_LENGTH = 20_000;

export const StatementView = ({ problem, statement: { html, samples, hasPdf } }: StatementProps): VNode => (
  <article class="card statement">
    {hasPdf && (
      <p>
        <a class="button" href={`${problemPath(problem.id)}/statement`}>
          Download the statement (PDF)
        </a>
      </p>
    )}
    <div dangerouslySetInnerHTML={{ __html: html }} />
    {samples.map(({ input, answer, call }, index) => (
      <>
        <h2>Sample {index + 1}</h2>
        <div class="failure">
          {Object.entries(call === undefined ? { Input: input, Output: answer } : { Call: call }).map(
            ([title, text]) => (
              <figure>
                <figcaption>{title}</figcaption>
                <pre>{printable(shorten(text, MAX_SAMPLE_LENGTH))}</pre>
              </figure>
            ),
          )}
        </div>
      </>
    ))}
  </article>
);
