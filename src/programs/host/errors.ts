import { AssizeError } from '../../support/errors.js';
import { formatDuration, formatSize } from '../../support/units.js';

/** A module was ended because it ran out of time or of memory. */
export class ModuleLimitError extends AssizeError {
  readonly limit: 'time' | 'memory';

  /** `amount` is the limit, in milliseconds or in bytes. */
  constructor(name: string, limit: 'time' | 'memory', amount: number) {
    super(
      'problem',
      limit === 'time'
        ? `${name} did not finish in ${formatDuration(amount)}. Look for an endless loop, or make it faster.`
        : `${name} used more than ${formatSize(amount)} of memory. Look for an endless loop, or make it use less.`,
    );
    this.limit = limit;
  }
}

/** The time ran out while no module was running. */
export const slowInputError = (limitMs: number): AssizeError =>
  new AssizeError(
    'problem',
    `Assize needed over ${formatDuration(limitMs)} to make or read one input. The machine may be overloaded. If it is not, lower the notation's bounds.`,
  );

export const invalidFromFamily = (
  { path, name }: { path: string | undefined; name: string },
  size: number,
  error: Error,
): AssizeError =>
  new AssizeError(
    'problem',
    `${path}: the family "${name}" made invalid input at size ${size}: ${error.message}. Fix it, or return undefined for such a draw.`,
  );
