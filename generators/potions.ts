import type { Generator } from 'assize';
import type { Potions } from '../problems/potions/input.js';
import { extremeFamilies } from './potions/extremes.js';
import { naturalFamilies } from './potions/natural.js';
import { plantedFamilies } from './potions/planted.js';
import { unreachableFamilies } from './potions/unreachable.js';

const families: Generator<Potions> = [
  ...naturalFamilies,
  ...plantedFamilies,
  ...unreachableFamilies,
  ...extremeFamilies,
];

export default families;
