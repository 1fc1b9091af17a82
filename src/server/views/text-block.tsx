import type { VNode } from 'preact';
import { printable } from '../../support/text.js';

/** What a program read or wrote. A long text scrolls. */
export const TextBlock = ({ title, text }: { title: string; text: string }): VNode => (
  <figure class="text-block">
    <figcaption>{title}</figcaption>
    {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard. */}
    <pre tabIndex={0}>{text === '' ? <span class="muted">(empty)</span> : printable(text)}</pre>
  </figure>
);
