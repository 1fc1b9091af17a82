// Proves that linear comparisons contradict each other, as `a < b` and `b < a` do, by Fourier-Motzkin elimination.
// Narrowing ranges would take a step for each value.
import { add, divide, divideDown, gcd, type Int, multiply, negate } from '../exact.js';
import type { Condition, Expression, Sign } from '../field.js';
import { isConstant } from '../formula/arithmetic.js';
import { conditionInRound } from '../formula/in-round.js';
import { conjunctsOf, hasLoop } from '../formula/tree.js';
import type { Fact } from './facts.js';
import { fullRowLengths, rangeOf } from './intervals.js';
import type { Ranges } from './ranges.js';

/** The factor of each unknown, and under ONE the constant. The sum is at least zero. */
type Row = Map<string, Int>;

const ONE = '1';
/** Elimination can square the number of rows at each step, so it gives up past this many. */
const MAX_ROWS = 300;
const MAX_UNEQUAL = 8;

const combine = (...parts: (readonly [factor: Int, row: Row])[]): Row => {
  const sum: Row = new Map();
  for (const [factor, row] of parts) {
    for (const [key, value] of row) {
      sum.set(key, add(sum.get(key) ?? 0, multiply(factor, value)));
    }
  }
  return new Map([...sum].filter(([, value]) => value !== 0));
};

const unit = (key: string): Row => new Map([[key, 1]]);

/** The unknowns are whole, so dividing by their common factor rounds the constant down. */
const tighten = (row: Row): Row => {
  const common = [...row].reduce<Int>((found, [key, value]) => (key === ONE ? found : gcd(found, value)), 0) || 1;
  return new Map([...row].map(([key, value]) => [key, (key === ONE ? divideDown : divide)(value, common)]));
};

const hasNoSolution = (start: readonly Row[]): boolean => {
  let rows = start.map(tighten);
  for (const key of new Set(rows.flatMap((row) => [...row.keys()]).filter((other) => other !== ONE))) {
    const factorIn = (row: Row): Int => row.get(key) ?? 0;
    const lower = rows.filter((row) => factorIn(row) > 0);
    const upper = rows.filter((row) => factorIn(row) < 0);
    const pairs = rows.length + lower.length * upper.length > MAX_ROWS ? [] : lower;
    rows = [
      ...rows.filter((row) => factorIn(row) === 0),
      ...pairs.flatMap((a) => upper.map((b) => tighten(combine([negate(factorIn(b)), a], [factorIn(a), b])))),
    ];
  }
  return rows.some((row) => (row.get(ONE) ?? 0) < 0);
};

/** Numbers the repeats, and the expressions that have no name, in the order in which they come. */
type Numbering = Map<unknown, number>;

const numberOf = (numbering: Numbering, item: unknown): number => {
  numbering.set(item, numbering.get(item) ?? numbering.size);
  return numbering.get(item) ?? 0;
};

/** Equal only for equal numbers. A name stands for its first value, and anything else for that in the first round. */
const keyOf = (expression: Expression, repeat: Expression | undefined, numbering: Numbering): string => {
  const { form, source } = expression;
  if (form?.kind === 'operation') {
    return `(${keyOf(form.left, repeat, numbering)} ${form.operator} ${keyOf(form.right, repeat, numbering)})`;
  }
  if ((form?.kind === 'value' || form?.kind === 'length') && form.reference.indexes.length === 0) {
    return `${form.kind} ${form.reference.field.name}`;
  }
  if (isConstant(expression)) {
    return `${expression.range.min}`;
  }
  const isShortened = source.endsWith('…');
  return `${numberOf(numbering, isShortened ? expression : repeat)} ${source}`;
};

/** The comparisons that hold at the first element of every array, if there is one. */
const firstInstances = (ranges: Ranges, condition: Condition): Condition[] => {
  const { form } = condition;
  if (form.kind !== 'all') {
    return [condition];
  }
  const hasFirst = fullRowLengths(ranges, form.loop, form.body)?.every((length) => ranges.isPositive(length));
  const inRound = hasFirst && !hasLoop(form.body) ? conditionInRound(condition) : undefined;
  return inRound === undefined ? [] : conjunctsOf(inRound);
};

export const areInconsistent = (ranges: Ranges, facts: readonly Fact[]): boolean => {
  const bounds = new Map<string, Row[]>();
  const numbering: Numbering = new Map();
  const linear = (expression: Expression, repeat: Expression | undefined): Row => {
    const { form } = expression;
    if (isConstant(expression)) {
      return combine([expression.range.min, unit(ONE)]);
    }
    if (form?.kind === 'operation' && (form.operator === '+' || form.operator === '-')) {
      return combine([1, linear(form.left, repeat)], [form.operator === '+' ? 1 : -1, linear(form.right, repeat)]);
    }
    if (form?.kind === 'operation' && form.operator === '*' && [form.left, form.right].some(isConstant)) {
      const [factor, other] = isConstant(form.left) ? [form.left, form.right] : [form.right, form.left];
      return combine([factor.range.min, linear(other, repeat)]);
    }
    const key = keyOf(expression, repeat, numbering);
    const { min, max } = rangeOf(ranges, expression);
    bounds.set(key, [combine([1, unit(key)], [negate(min), unit(ONE)]), combine([-1, unit(key)], [max, unit(ONE)])]);
    return unit(key);
  };
  const rows: Row[] = [];
  const unequal: Row[][] = [];
  for (const { condition, counts, narrowsOnlyLeft } of facts) {
    const isUsable = !narrowsOnlyLeft && counts.every((count) => ranges.isPositive(count));
    for (const { form } of isUsable ? firstInstances(ranges, condition) : []) {
      if (form.kind === 'comparison') {
        const above = combine([1, linear(form.left, counts.at(-1))], [-1, linear(form.right, counts.at(-1))]);
        const beyond = (side: number, gap: number): Row => combine([side, above], [-gap, unit(ONE)]);
        const bySign: Record<Sign, Row[]> = {
          '>': [beyond(1, 1)],
          '>=': [beyond(1, 0)],
          '<': [beyond(-1, 1)],
          '<=': [beyond(-1, 0)],
          '==': [beyond(1, 0), beyond(-1, 0)],
          '!=': [],
        };
        rows.push(...bySign[form.sign]);
        unequal.push(...(form.sign === '!=' ? [[beyond(1, 1), beyond(-1, 1)]] : []));
      }
    }
  }
  rows.push(...[...bounds.values()].flat());
  return (
    rows.length <= MAX_ROWS &&
    (hasNoSolution(rows) ||
      unequal.slice(0, MAX_UNEQUAL).some((sides) => sides.every((side) => hasNoSolution([...rows, side]))))
  );
};
