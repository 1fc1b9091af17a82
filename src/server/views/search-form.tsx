import type { ComponentChildren, VNode } from 'preact';
import { Field } from './forms.js';

export const MAX_SEARCH_LENGTH = 200;

interface SearchFormProps {
  path: string;
  /** What the text is looked for in. */
  label: string;
  text: string;
  /** Further filters. */
  children?: ComponentChildren;
}

/** Sends its text as `q`. */
export const SearchForm = ({ path, label, text, children }: SearchFormProps): VNode => (
  <form class="row" action={path}>
    <Field label={label}>
      <input type="search" name="q" value={text} maxLength={MAX_SEARCH_LENGTH} />
    </Field>
    {children}
    <button type="submit">Search</button>
  </form>
);
