import type { VNode } from 'preact';
import type { Excerpt } from '../../model/result.js';
import { ExcerptView, HintList } from '../../report/html/components.js';
import { VERDICT_NAMES } from '../../report/verdict-labels.js';
import type { FoundInput } from '../../search/smallest-input.js';
import { printable } from '../../support/text.js';
import { counted, formatSize, KIB } from '../../support/units.js';
import { isUnderWay, mayAsk, type SearchState } from '../services/failing-inputs.js';
import type { PageProps } from './context.js';
import { PostForm } from './forms.js';
import { TextBlock } from './text-block.js';

const MAX_WHOLE_BYTES = KIB;

const describe = (state: SearchState): string => {
  switch (state.type) {
    case 'offered':
      return '';
    case 'waiting':
      return `The search for the smallest input that fails is number ${state.place} in the queue.`;
    case 'searching':
      return 'Looking for the smallest input that fails. This takes up to a minute.';
    case 'failed':
      return 'The search broke down, which is no fault of this program.';
    case 'unchecked':
      return 'No input can be shown, since this problem cannot tell whether a new one is valid.';
    case 'none':
      return `This program passed all ${counted(state.trials, 'input')} that the search made. The secret tests may have a special case that these lack.`;
    case 'found': {
      const size = state.bytes > MAX_WHOLE_BYTES ? ` of ${formatSize(state.bytes)}` : '';
      return `${VERDICT_NAMES[state.verdict]} on this input${size}, the smallest that was found${state.minimal ? '' : ' in the time'}.`;
    }
  }
};

const viewOf = ({ input, bytes, inputExcerpt }: FoundInput): Excerpt =>
  input === null || bytes > MAX_WHOLE_BYTES
    ? inputExcerpt
    : { lines: input.trimEnd().split('\n'), firstLine: 1, moreLines: 0 };

const Found = (found: FoundInput): VNode => {
  const { input, outputs, message, stderr, isGuess, hints } = found;
  return (
    <>
      <div class="failure">
        <ExcerptView title="Input" view={viewOf(found)} />
        {outputs?.expected && <ExcerptView title="Expected" view={outputs.expected} tone="AC" />}
        {outputs && <ExcerptView title="Actual" view={outputs.actual} tone="WA" />}
      </div>
      {message !== '' && <p>{printable(message)}</p>}
      {isGuess && (
        <p class="muted">This input has the form and the bounds of the tests. Check that the statement allows it.</p>
      )}
      {stderr.trim() !== '' && <TextBlock title="Standard error" text={stderr} />}
      <HintList hints={hints} />
      {input !== null && outputs && (
        <button type="button" class="needs-editor" data-input={input}>
          Use as your own input
        </button>
      )}
    </>
  );
};

export const FailingInputView = ({ context, id, state }: PageProps & { id: number; state: SearchState }): VNode => (
  <div class="failing-input" id={`failing-input-${id}`} tabIndex={-1}>
    <p role="status" class={isUnderWay(state) ? 'working' : undefined}>
      {describe(state)}
    </p>
    {mayAsk(state) && (
      <PostForm context={context} to={`/submissions/${id}/failing-input`}>
        <button type="submit">
          {state.type === 'offered' ? 'Find the smallest input that fails' : 'Search again'}
        </button>
      </PostForm>
    )}
    {state.type === 'found' && <Found {...state} />}
  </div>
);
