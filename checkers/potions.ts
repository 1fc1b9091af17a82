import type { Checker, Checking } from 'assize';
import type { Potions } from '../problems/potions/input.js';

const explain = (claimed: number, best: number): string => {
  if (best === -1) {
    return `K cannot be reached, so the answer is -1, not ${claimed}`;
  }
  return claimed === -1
    ? `K can be reached, with ${best} destroyed, but the output is -1`
    : `the greatest number that can be destroyed is ${best}, not ${claimed}`;
};

const check: Checker<Potions> = ({ output, answer }: Checking<Potions>): void => {
  const best = answer.integer('the number destroyed');
  const claimed = output.integer('the number destroyed');
  if (claimed !== best) {
    output.reject(explain(claimed, best));
  }
};

export default check;
