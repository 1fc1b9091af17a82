/** One input, by the names that problem.yaml gives its parts. */
export interface Input {
  n: number;
  a: number[];
}
