import { EXPRESSION_SAMPLES } from './samples/expressions.js';
import { KIND_SAMPLES } from './samples/kinds.js';
import { LINE_SAMPLES } from './samples/lines.js';

/** Sample notations that cover every construct. */
export const NOTATIONS = [...EXPRESSION_SAMPLES, ...KIND_SAMPLES, ...LINE_SAMPLES];
