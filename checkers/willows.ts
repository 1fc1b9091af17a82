import type { Checker } from 'assize';

const checker: Checker = ({ output, answer }) => {
  const earliest = answer.integer('the day');
  const day = output.integer('the day');
  if (day < 1) {
    output.reject(`Days count from 1: expected ${earliest}, got ${day}.`);
  }
  if (day < earliest) {
    output.reject(`Day ${day} is too early: the heights cannot add up to less than T before day ${earliest}.`);
  }
  if (day > earliest) {
    output.reject(`Day ${day} is too late: the heights can add up to less than T on day ${earliest}.`);
  }
};

export default checker;
