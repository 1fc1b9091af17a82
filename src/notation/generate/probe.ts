// Looks once for any valid input, so that no family spends its time on a notation that yields none.
import { analyzeFields, type FieldUsage } from '../field-usage.js';
import type { Notation } from '../notation.js';
import { Random } from '../random.js';
import { buildAtSize, LARGE_INPUT } from './attempts.js';
import * as distributions from './distributions.js';
import { SizePlanner } from './size-planner.js';

/** The least size at which an input was found, or else why none was. */
type Finding = { readonly size: number } | { readonly fault: string };

const { uniform, minimum, maximum, allEqual, ascending, smallValues } = distributions;
const SMALL_INPUT_DISTRIBUTIONS = [uniform, minimum, maximum, allEqual, ascending, smallValues];

/** Each size is tried up to this one. Then they double, and past small inputs only the full size is left. */
const EVERY_SIZE = 8;

function* sizesToProbe(planner: SizePlanner): Generator<number> {
  const { smallest, full } = planner;
  for (
    let size = smallest;
    size < full && planner.itemsAt(size) <= LARGE_INPUT;
    size += size < smallest + EVERY_SIZE ? 1 : size
  ) {
    yield planner.nearestValidSize(size);
  }
  yield full;
}

const search = (notation: Notation, usage: FieldUsage): Finding => {
  if (usage.contradiction !== undefined) {
    return { fault: `No input is valid: ${usage.contradiction.reason}.` };
  }
  const growing = new Set([...usage.counts].filter((count) => !usage.caseCounts.has(count)));
  const planners = [growing, ...(usage.caseCounts.size > 0 ? [usage.counts] : [])].map(
    (counts) => new SizePlanner(notation, usage, counts),
  );
  const random = new Random('probe');
  const faults = new Map<string, number>();
  const onFault = (rule: string): void => {
    faults.set(rule, (faults.get(rule) ?? 0) + 1);
  };
  for (const planner of planners) {
    for (const size of sizesToProbe(planner)) {
      const isSmall = planner.itemsAt(size) <= LARGE_INPUT;
      for (const distribution of isSmall ? SMALL_INPUT_DISTRIBUTIONS : [uniform]) {
        const settings = { name: 'random', notation, usage, planner, distribution, accepts: (): boolean => true };
        if (buildAtSize(settings, random, size, onFault) !== undefined) {
          // Where the sizes are far apart, a smaller one may work too.
          return { size: isSmall && size > planner.smallest + EVERY_SIZE ? size : 0 };
        }
      }
    }
  }
  const [rule] = [...faults].sort((a, b) => b[1] - a[1])[0] ?? ['the notation'];
  return { fault: `No valid input was found: ${rule} kept failing.` };
};

const findings = new WeakMap<Notation, Finding>();

/** The result depends only on the notation. */
export const probe = (notation: Notation, usage?: FieldUsage): Finding => {
  const finding = findings.get(notation) ?? search(notation, usage ?? analyzeFields(notation));
  findings.set(notation, finding);
  return finding;
};

/** A sentence that names the rule at fault, if the notation itself yields no input. */
export const explainNoInput = (notation: Notation): string | undefined => {
  const finding = probe(notation);
  return 'fault' in finding ? finding.fault : undefined;
};
