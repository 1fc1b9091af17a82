import type { VNode } from 'preact';
import type { SubmissionSummary } from '../../report/html/page-data.js';
import { VERDICT_LETTERS } from '../../report/verdict-labels.js';

const AREA = { left: 56, right: 430, top: 10, bottom: 270 };

/** A larger share of a limit is drawn at the edge. */
const MAX_SHARE = 1.25;

// Most programs use little time and memory, and a square root spreads them out.
const scale = (share: number): number => Math.sqrt(Math.min(share, MAX_SHARE) / MAX_SHARE);
const xOf = (share: number): number => AREA.left + scale(share) * (AREA.right - AREA.left);
const yOf = (share: number): number => AREA.bottom - scale(share) * (AREA.bottom - AREA.top);

const GridLines = ({ share }: { share: number }): VNode => {
  const { left, right, top, bottom } = AREA;
  const label = share === 1 ? 'limit' : `${share * 100}%`;
  return (
    <>
      <path
        class={share === 1 ? 'limit' : 'rule'}
        d={`M${xOf(share)} ${top}V${bottom}M${left} ${yOf(share)}H${right}`}
      />
      <text x={xOf(share)} y={bottom + 17} text-anchor="middle">
        {label}
      </text>
      <text x={left - 8} y={yOf(share) + 4} text-anchor="end">
        {label}
      </text>
    </>
  );
};

const renderPoint = ({ id, name, verdict, peak }: SubmissionSummary): VNode | undefined => {
  if (peak === undefined) {
    return undefined;
  }
  // Spread, since Preact's types know only HTML's `a`, which has no transform.
  const position = { transform: `translate(${xOf(peak.time)} ${yOf(peak.memory)})` };
  // The grid has the same links, so the keyboard skips these.
  return (
    <a href={`#submission-${id}`} tabindex={-1} class={verdict} {...position}>
      <title>{`${name}: ${verdict}, ${peak.text}`}</title>
      <circle r={7} />
      <text y={3.2} text-anchor="middle">
        {VERDICT_LETTERS[verdict]}
      </text>
    </a>
  );
};

/** Each submission's peak time against its peak memory, as shares of its own limits. */
export const UsagePlot = ({ submissions }: { submissions: SubmissionSummary[] }): VNode => (
  <svg
    class="plot"
    viewBox="0 0 440 310"
    role="img"
    aria-label="Peak time and memory of each submission against its limits"
  >
    {[0, 0.05, 0.25, 0.5, 1].map((share) => (
      <GridLines share={share} />
    ))}
    <text x={(AREA.left + AREA.right) / 2} y={305} text-anchor="middle">
      Peak time
    </text>
    <text transform={`translate(11 ${(AREA.top + AREA.bottom) / 2}) rotate(-90)`} text-anchor="middle">
      Peak memory
    </text>
    {submissions.map(renderPoint)}
  </svg>
);
