import type { VNode } from 'preact';

const SCALES = 'M12 3v17M8 20.5h8M4.5 6.5h15M5 6.5l-3 7.5a3.2 3.2 0 0 0 6 0zM19 6.5l-3 7.5a3.2 3.2 0 0 0 6 0z';

/** Assize's emblem, a pair of scales. */
export const Emblem = (): VNode => (
  <svg class="emblem" viewBox="0 0 24 24" aria-hidden="true">
    <path d={SCALES} />
  </svg>
);

/** The emblem for a browser's tab. */
export const ICON_URL: string = `data:image/svg+xml,${encodeURIComponent(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-2 -2 28 28"><rect x="-2" y="-2" width="28" height="28" rx="5" fill="#17253d"/><path d="${SCALES}" fill="none" stroke="#d1a954" stroke-width="2" stroke-linejoin="round"/></svg>`,
)}`;
