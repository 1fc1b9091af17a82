// The bits that each construct takes to describe. The rarer it is in problems, the more it costs.

export const COST = {
  row: 1,
  single: 2,
  array: 2,
  /** For each single value on the line of an array, but for the array's own count. */
  besideArray: 6,
  /** For a field that is a number on some lines and a word on others. */
  mixedField: 8,
  /** For an array with no count. */
  rest: 10,
  text: 9,
  kinds: 1,
  kind: 2,
  repeat: 1,
  block: 2,
  untilClosing: 7,
  untilEnd: 9,
  /** In each input, for a repeat with no count. */
  openCount: 4,
  /** For a field that gives a second length. */
  reusedCount: 1.25,
  /** For a field that gives a length after a later field has. */
  lateCount: 2.5,
  /** For a length that is a fixed number. */
  literal: 14,
} as const;

/** The bits that it takes to give one length that no field gives. */
export const bitsOfLength = (length: number): number => 2 + Math.log2(length + 1);
