import type { VNode } from 'preact';
import type { ProblemSpec } from '../../model/problem.js';
import { type Translation, UNKNOWN_LANGUAGE } from '../../statement/languages.js';
import { printableLine } from '../../support/text.js';
import type { StatementRendering } from '../services/statements.js';
import { Notice } from './components.js';
import { isForOrganiser, type PageProps } from './context.js';
import { problemPath, queryOf } from './paths.js';

/** Its `html` and `css` are written into the page unescaped. */
export interface RenderedStatement extends StatementRendering {
  translation: Translation;
  translations: readonly Translation[];
}

export interface StatementProps extends PageProps {
  problem: Pick<ProblemSpec, 'id'>;
  statement: RenderedStatement;
}

/** For the `bundles` of a page that shows a statement. */
export const STATEMENT_BUNDLES: readonly string[] = ['site-statement.css', 'site-statement.js'];

/** A longer list starts folded. */
const MAX_OPEN_ITEMS = 8;

const knownLanguage = (language: string): string | undefined => (language === UNKNOWN_LANGUAGE ? undefined : language);

const Languages = ({ statement: { translation, translations } }: StatementProps): VNode | null => {
  const links = (
    <nav class="languages no-print" aria-label="Language of the statement">
      {translations.map(({ language, name }) => (
        <a
          href={queryOf({ lang: language })}
          lang={knownLanguage(language)}
          aria-current={language === translation.language}
        >
          {name}
        </a>
      ))}
    </nav>
  );
  if (translations.length <= MAX_OPEN_ITEMS) {
    return translations.length > 1 ? links : null;
  }
  return (
    <details class="no-print">
      <summary>Language: {translation.name}</summary>
      {links}
    </details>
  );
};

/** The page's script puts a viewer in place of `data-pdf`, if the browser has one. */
const Pdf = ({
  problem,
  statement: { translation, translations, hasFailed, isPartial },
}: StatementProps): VNode | null => {
  const path = `${problemPath(problem.id)}/statement`;
  const lang = translations.length > 1 ? translation.language : undefined;
  const viewer = <div data-pdf={path + queryOf({ lang, view: 'inline' })} />;
  const isShown = translation.text === undefined || hasFailed;
  return translation.pdfPath === undefined ? null : (
    <>
      <p class="no-print">
        <a class="button" href={path + queryOf({ lang })}>
          Download the statement (PDF)
        </a>
      </p>
      {isShown && viewer}
      {!isShown && isPartial && <Notice>The marked parts cannot be shown here. The PDF has them.</Notice>}
    </>
  );
};

const Attachments = ({ statement: { attachments } }: StatementProps): VNode | null =>
  attachments.length === 0 ? null : (
    <details class="attachments" open={attachments.length <= MAX_OPEN_ITEMS}>
      <summary>Attachments ({attachments.length})</summary>
      <ul>
        {attachments.map(({ name, url }) => (
          <li>
            <a href={url} download>
              {printableLine(name)}
            </a>
          </li>
        ))}
      </ul>
    </details>
  );

const Warnings = ({ context, statement: { warnings } }: StatementProps): VNode | null =>
  warnings.length === 0 || !isForOrganiser(context) ? null : (
    <details class="no-print">
      <summary>For organisers: what cannot be shown ({warnings.length})</summary>
      <ul>
        {warnings.map((warning) => (
          <li>{warning}</li>
        ))}
      </ul>
    </details>
  );

export const StatementView = (props: StatementProps): VNode => {
  const { html, css, translation, translations, hasFailed } = props.statement;
  return (
    <article class="card statement">
      <Languages {...props} />
      <Warnings {...props} />
      {translations.length === 0 && <p class="muted">This problem has no statement.</p>}
      {hasFailed && translation.pdfPath === undefined && (
        <Notice>The statement cannot be shown. Tell an organiser.</Notice>
      )}
      <Pdf {...props} />
      {css !== '' && <style nonce={props.context.nonces.style} dangerouslySetInnerHTML={{ __html: css }} />}
      <div
        id="statement"
        lang={knownLanguage(translation.language)}
        dir={translation.direction}
        dangerouslySetInnerHTML={{ __html: html }}
      />
      <Attachments {...props} />
    </article>
  );
};
