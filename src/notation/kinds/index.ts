// Every kind of field and statement. Parsing tries each list in order, and derived families come in the same order.
import type { Kinds } from '../syntax/parse-state.js';
import { bracketsKind } from './brackets.js';
import { calendarKind } from './calendar/index.js';
import { digitsKind } from './digits.js';
import { graphKind } from './graph/index.js';
import { parentsKind } from './graph/parents.js';
import { gridKind } from './grid.js';
import { intervalsKind } from './intervals.js';
import { lineKind } from './line.js';
import { matrixKind } from './matrix.js';
import { patternKind } from './pattern/index.js';
import { permutationKind } from './permutation.js';
import { polygonKind } from './polygon/index.js';
import { primeKind } from './prime/index.js';
import { realKind } from './real/index.js';
import { stringKind } from './string.js';
import { timesKind } from './times.js';
import { unknownFieldKind, unknownStatementKind } from './unknown.js';
import { whereKind } from './where.js';

/** A field of none of these kinds is an integer, and a statement of none of them is a row of fields. */
export const KINDS: Kinds = {
  fields: [
    permutationKind,
    parentsKind,
    stringKind,
    lineKind,
    patternKind,
    digitsKind,
    bracketsKind,
    calendarKind,
    realKind,
    primeKind,
    unknownFieldKind,
  ],
  statements: [whereKind, graphKind, gridKind, matrixKind, intervalsKind, polygonKind, unknownStatementKind, timesKind],
};
