export const MAX_NOTATION_LENGTH = 10_000;

/** How deep brackets, calls, signs and powers may nest in an expression. */
export const MAX_NESTING = 32;

/** No step of an expression may pass 2 to this power, so that evaluating one is always cheap. */
export const MAX_BITS = 1024;

/** The most items (numbers, characters of strings and line ends) in one generated input. */
export const MAX_GENERATED = 5_000_000;

/** How deep `times` blocks may nest. */
export const MAX_BLOCK_NESTING = 4;

/** The most digits of a real, before and after its point. A `number` holds that many exactly. */
export const MAX_REAL_DIGITS = 15;

/** The most steps of an aggregate that is not linear in the input, such as one over all pairs of elements. */
export const MAX_STEPS = 25_000_000;
