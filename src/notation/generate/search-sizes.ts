/**
 * What `build` gives at the largest size found to work, strictly between `low` and `high`. It is a binary search on a
 * logarithmic scale, so where only small sizes work, it tries only small ones.
 */
export const searchSizes = <Result>(
  low: number,
  high: number,
  steps: number,
  build: (size: number) => Result | undefined,
): Result | undefined => {
  const size = Math.floor(Math.sqrt(Math.max(1, low) * high));
  if (steps === 0 || size <= low || size >= high) {
    return undefined;
  }
  const result = build(size);
  return result === undefined
    ? searchSizes(low, size, steps - 1, build)
    : (searchSizes(size, high, steps - 1, build) ?? result);
};
