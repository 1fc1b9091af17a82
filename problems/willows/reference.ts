import type { Solver } from 'assize';
import { firstDayBelow, lowestTotals, type Willows } from './totals.js';

const reference: Solver<Willows> = (input) => firstDayBelow(lowestTotals(input), input.t);

export default reference;
