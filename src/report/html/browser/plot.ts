import type { Entry } from './data.js';
import type { Kit } from './kit.js';

/** Each submission's peak time against its peak memory, as shares of its own limits. */
export const drawPlot = ({ svg, verdicts }: Kit, entries: Entry[]): Element => {
  const [left, right, top, bottom] = [56, 430, 10, 270];
  // Most programs use little of either, and a square root spreads them out. Far past a limit is drawn at the edge.
  const scale = (share: number): number => Math.sqrt(Math.min(share, 1.25) / 1.25);
  const x = (share: number): number => left + scale(share) * (right - left);
  const y = (share: number): number => bottom - scale(share) * (bottom - top);

  const rules = [0, 0.05, 0.25, 0.5, 1].flatMap((share) => {
    const [label, kind] = share === 1 ? ['limit', 'limit'] : [`${share * 100}%`, 'rule'];
    return [
      svg('path', { class: kind, d: `M${x(share)} ${top}V${bottom}M${left} ${y(share)}H${right}` }),
      svg('text', { x: x(share), y: bottom + 17, 'text-anchor': 'middle' }, label),
      svg('text', { x: left - 8, y: y(share) + 4, 'text-anchor': 'end' }, label),
    ];
  });

  const letters = Object.fromEntries(Object.entries(verdicts).map(([letter, { verdict }]) => [verdict, letter]));
  const marks = entries.flatMap(({ id, name, verdict, peak }) =>
    peak === undefined
      ? []
      : svg(
          'a',
          // The grid has the same links, so these stay out of the keyboard's way.
          {
            href: `#submission-${id}`,
            tabindex: -1,
            class: verdict,
            transform: `translate(${x(peak.time)} ${y(peak.memory)})`,
          },
          svg('title', {}, `${name}: ${verdict}, ${peak.text}`),
          svg('circle', { r: 7 }),
          svg('text', { y: 3.2, 'text-anchor': 'middle' }, letters[verdict]!),
        ),
  );

  return svg(
    'svg',
    {
      class: 'plot',
      viewBox: '0 0 440 310',
      role: 'img',
      'aria-label': 'Peak time and memory of each submission against its limits',
    },
    ...rules,
    svg('text', { x: (left + right) / 2, y: 305, 'text-anchor': 'middle' }, 'Peak time'),
    svg(
      'text',
      { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)`, 'text-anchor': 'middle' },
      'Peak memory',
    ),
    ...marks,
  );
};
