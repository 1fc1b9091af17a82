import type { VNode } from 'preact';
import type { ProblemSpec } from '../../model/problem.js';
import type { LanguageChoice } from '../services/languages.js';
import { Notice } from './components.js';
import type { PageProps } from './context.js';
import { Field, FormToken } from './forms.js';
import { problemPath } from './paths.js';

/** What the fields start with: an earlier submission, or a form that came back. */
export interface FormValues {
  language?: string | undefined;
  source?: string | undefined;
  input?: string | undefined;
  error?: string | undefined;
}

export interface SubmitFormProps extends PageProps {
  problem: ProblemSpec;
  languages: readonly LanguageChoice[];
  /** That of the user's last submission to any problem. */
  lastLanguage: string | undefined;
  /** New for each copy of the page. */
  requestId: string;
  /** Why each is not possible, if it is not. */
  refusals: Record<'submit' | 'samples' | 'input', string | undefined>;
  values: FormValues;
}

/** The HTML parser drops a line break at the start of a textarea. */
const asContent = (text: string | undefined): string | undefined => text?.replace(/^\r?\n/, '\n$&');

const OutputFields = ({ problem }: SubmitFormProps): VNode => (
  <>
    <p>
      <a class="button" href={`${problemPath(problem.id)}/inputs`}>
        Download the inputs (zip)
      </a>
    </p>
    <Field
      label="Answer files, or a zip of them"
      help="Name each answer after its input, like 1.out for 1.in. A test with no answer scores 0."
    >
      <input type="file" name="file" multiple />
    </Field>
  </>
);

const SourceFields = ({ languages, lastLanguage, values }: SubmitFormProps): VNode => (
  <>
    {values.language === undefined && <input type="hidden" name="lastLanguage" value={lastLanguage} />}
    <div class="row toolbar">
      <label>
        Language{' '}
        <select name="language">
          <option value="">From the file's name</option>
          {languages.map(({ id, name, syntax, extensions, starter }) => (
            <option
              value={id}
              selected={id === (values.language ?? lastLanguage)}
              data-syntax={syntax}
              data-extensions={extensions.join(' ')}
              data-starter={starter}
            >
              {name}
            </option>
          ))}
        </select>
      </label>
      <label class="open-file">
        Open a file <input type="file" name="file" />
      </label>
    </div>
    <Field label="Or paste the source">
      <textarea name="source" rows={16} spellcheck={false} autocapitalize="none" value={asContent(values.source)} />
    </Field>
    <p class="muted keys needs-editor" id="editor-keys">
      <span>
        <kbd>Ctrl</kbd>+<kbd>Enter</kbd> runs.
      </span>{' '}
      <span>
        <kbd>Ctrl</kbd>+<kbd>Shift</kbd>+<kbd>Enter</kbd> submits.
      </span>{' '}
      <span>
        <kbd>Esc</kbd>, then <kbd>Tab</kbd> leaves the editor.
      </span>
    </p>
  </>
);

/** A function's statement shows calls, and not the input that they come from. The author's comments are left out. */
const InputForm = ({ notation }: { notation: string }): VNode => (
  <>
    Give only the values, in lines like these:{' '}
    <code class="typed">{`\n${notation.replace(/(^|\s)#.*/gm, '').trim()}`}</code>
  </>
);

const OwnInput = ({ problem, values }: SubmitFormProps): VNode => (
  <details id="own-input" open={Boolean(values.input)}>
    <summary>Your own input</summary>
    <Field label="Input" help={problem.function && <InputForm notation={problem.notation ?? ''} />}>
      <textarea name="input" rows={4} spellcheck={false} autocapitalize="none" value={asContent(values.input)} />
    </Field>
    <button type="submit" name="run" value="input">
      Run on this input
    </button>
  </details>
);

export const SubmitForm = (props: SubmitFormProps): VNode => {
  const { context, problem, requestId, refusals, values } = props;
  const takesProgram = problem.task !== 'output-only';
  const mayRun = takesProgram && refusals.submit === undefined;
  return (
    <form
      class="card"
      id="submit"
      method="post"
      action={`${problemPath(problem.id, context.contest)}#submit`}
      enctype="multipart/form-data"
      aria-labelledby="submit-title"
      data-account={context.user?.name}
      data-problem={problem.id}
    >
      <h2 id="submit-title" class={takesProgram ? 'unseen' : undefined}>
        {takesProgram ? 'Your program' : 'Your answers'}
      </h2>
      {refusals.submit !== undefined && <Notice>{refusals.submit}</Notice>}
      <FormToken context={context} />
      <input type="hidden" name="request" value={requestId} />
      {takesProgram ? <SourceFields {...props} /> : <OutputFields {...props} />}
      <div class="row">
        <button class="primary" type="submit" disabled={refusals.submit !== undefined}>
          Submit
        </button>
        {mayRun && refusals.samples === undefined && (
          <button type="submit" name="run" value="samples">
            Run on the samples
          </button>
        )}
        <span id="form-status" class="muted" role="status" />
      </div>
      <div id="form-error">{values.error !== undefined && <Notice kind="error">{values.error}</Notice>}</div>
      {mayRun && refusals.input === undefined && <OwnInput {...props} />}
      {mayRun && [...new Set([refusals.samples, refusals.input])].map((why) => why && <p class="muted">{why}</p>)}
    </form>
  );
};
