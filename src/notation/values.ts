/**
 * What one name of the notation holds. An integer is a `number`, or a `bigint` if its bounds can pass 2^53. An array,
 * and each `times` around a name, adds one level of array.
 */
export type Value = number | bigint | string | Value[];

/** One input, by name: `n:1..60; n times: v:1..9 s:1..9` reads as `{ n: 2, v: [7, 60], s: [1, 3] }`. */
export type Values = Record<string, Value>;

/** What a field holds in a round whose kind of line does not have it: no values, so that sums and counts skip it. */
export const ABSENT: Value = [];
