export interface Potions {
  n: number;
  /** What the remaining flasks must add up to. */
  k: number;
  a: number[];
}
