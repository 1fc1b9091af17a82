import type { HintRule } from '../rule.js';
import { lacksArgument } from './reading.js';

const OUT_OF_RANGE =
  /^IndexError|IndexOutOf(?:Bounds|Range)|index out of (?:range|bounds)|::(?:_M_range_check|at)\b.{0,10}__n|index too large|Runtime error 201 /m;

export const indexOutOfRange: HintRule = {
  id: 'index-out-of-range',
  verdicts: ['RTE'],
  inRun: (run) => OUT_OF_RANGE.test(run.stderr) && !lacksArgument(run),
  message: ({ syntax }) =>
    `The program used an index outside its list, array or string. ${syntax === 'pas' ? '' : 'With n items, the indexes go from 0 to n - 1. '}Check the ends of your loops, the array's size, and the case where it is empty.`,
};
