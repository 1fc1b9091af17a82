// Values past 2^53 are rounded, so two that are close cannot be compared. A claim about them is assumed to hold: the
// final check reads them exactly, and withdraws it if it is false.

/** More than the relative error that reading a number digit by digit can give. */
const TOLERANCE = 2 ** -48;

export const isExact = (value: number): boolean => Math.abs(value) <= Number.MAX_SAFE_INTEGER;

export const mayBeAtMost = (value: number, bound: number): boolean =>
  value <= bound || (!isExact(bound) && Number.isFinite(bound) && value - bound <= TOLERANCE * Math.abs(bound));
