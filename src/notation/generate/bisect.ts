import { absolute, add, divide, type Int, subtract } from '../exact.js';

export interface Boundary {
  passing: Int;
  failing: Int;
}

/** Binary search: narrows a passing and a failing number, in either order, until they are at most one apart. */
export const bisect = (start: Boundary, passes: (value: Int) => boolean): Boundary => {
  let { passing, failing } = start;
  while (absolute(subtract(failing, passing)) > 1) {
    const middle = add(passing, divide(subtract(failing, passing), 2));
    if (passes(middle)) {
      passing = middle;
    } else {
      failing = middle;
    }
  }
  return { passing, failing };
};
