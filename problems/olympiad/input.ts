/** One input, as problem.yaml names its parts. */
export interface Olympiad {
  n: number;
  x: number;
  a: number[];
  b: number[];
}
