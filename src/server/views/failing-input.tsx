import type { VNode } from 'preact';
import { ExcerptView, HintList } from '../../report/html/components.js';
import { VERDICT_NAMES } from '../../report/verdict-labels.js';
import type { SmallestInput } from '../../search/smallest-input.js';
import { printable } from '../../support/text.js';
import { counted, formatSize } from '../../support/units.js';
import { mayAsk, type SearchState } from '../services/failing-inputs.js';
import type { PageProps } from './context.js';
import { PostForm } from './forms.js';
import { TextBlock } from './text-block.js';

const describe = (state: SearchState): string => {
  switch (state.type) {
    case 'offered':
      return 'The judge can look for a small input that this program gets wrong.';
    case 'searching':
      return 'Looking for the smallest input that fails. This takes up to a minute once it is your turn.';
    case 'failed':
      return 'The search broke down, which is no fault of this program.';
    case 'unchecked':
      return 'No input can be shown, since this problem cannot tell whether a new one is valid.';
    case 'none':
      return `This program passed all ${counted(state.trials, 'input')} that the search made. The secret tests may have a special case that these lack.`;
    case 'too-large':
      return `${VERDICT_NAMES[state.verdict]}, but only on large inputs. The smallest that was found has ${formatSize(state.bytes)}, which is too much to show.`;
    case 'found':
      return `${VERDICT_NAMES[state.verdict]} on this input, the smallest that was found${state.minimal ? '' : ' in the time'}.`;
  }
};

const Found = ({ input, message, excerpts, stderr }: Extract<SmallestInput, { type: 'found' }>): VNode => (
  <>
    <div class="failure">
      <ExcerptView title="Input" view={{ lines: input.trimEnd().split('\n'), firstLine: 1, moreLines: 0 }} />
      {excerpts.expected && <ExcerptView title="Expected" view={excerpts.expected} tone="AC" />}
      <ExcerptView title="Actual" view={excerpts.actual} tone="WA" />
    </div>
    {message !== '' && <p>{printable(message)}</p>}
    {stderr.trim() !== '' && <TextBlock title="Standard error" text={stderr} />}
    <button type="button" class="needs-editor" data-input={input}>
      Use as your own input
    </button>
  </>
);

export const FailingInputView = ({ context, id, state }: PageProps & { id: number; state: SearchState }): VNode => (
  <div class="failing-input" id={`failing-input-${id}`} tabIndex={-1}>
    <p role="status" class={state.type === 'searching' ? 'working' : undefined}>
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
    {'hints' in state && <HintList hints={state.hints} />}
  </div>
);
