// Every kind of field and statement. Parsing tries each list in order, and derived families come in the same order.
import type { Kinds } from '../syntax/parse-state.js';
import { graphKind } from './graph/index.js';
import { parentsKind } from './graph/parents.js';
import { permutationKind } from './permutation.js';
import { realKind } from './real.js';
import { stringKind } from './string.js';
import { timesKind } from './times.js';
import { whereKind } from './where.js';

/** A field of none of these kinds is an integer, and a statement of none of them is a row of fields. */
export const KINDS: Kinds = {
  fields: [permutationKind, parentsKind, stringKind, realKind],
  statements: [whereKind, graphKind, timesKind],
};
