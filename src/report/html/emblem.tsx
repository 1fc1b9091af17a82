import type { VNode } from 'preact';

/** Assize's emblem, a pair of scales, in the colour of the text around it. */
export const Emblem = (): VNode => (
  <svg class="emblem" viewBox="0 0 24 24" aria-hidden="true">
    <path d="M12 3v17M8 20.5h8M4.5 6.5h15M5 6.5l-3 7.5a3.2 3.2 0 0 0 6 0zM19 6.5l-3 7.5a3.2 3.2 0 0 0 6 0z" />
  </svg>
);
