import type { Generator } from 'assize';
import type { Olympiad } from '../problems/olympiad/input.js';
import { extremeFamilies } from './olympiad/extremes.js';
import { orderFamilies } from './olympiad/orders.js';
import { plantedFamilies } from './olympiad/planted.js';
import { thresholdFamilies } from './olympiad/thresholds.js';

const families: Generator<Olympiad> = [...plantedFamilies, ...thresholdFamilies, ...extremeFamilies, ...orderFamilies];

export default families;
