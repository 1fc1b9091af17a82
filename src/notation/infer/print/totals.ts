// `where sum(n) <= 2e5`: a limit on a total that is far below what the bounds alone would allow.
import { countOf, type FieldSeries, type Level } from '../fields/model.js';
import type { TotalObserver } from '../fields/totals.js';
import { exactLength } from './choose-ties.js';
import type { PrintContext } from './context.js';

/** How many times the bounds alone must pass the limit. */
const MIN_SLACK = 4;
/** No statement limits a total as small as this. */
const MIN_TOTAL = 1000;

/** The fields that give the lengths of `level` and of the levels around it. */
const sizesAround = (level: Level | undefined): unknown[] =>
  level === undefined ? [] : [countOf(level).of, ...sizesAround(level.parent)];

/** Whether the product of the factors is the number of values or characters of some field. */
const isSize = ({ findings }: PrintContext, factors: readonly FieldSeries[]): boolean =>
  [...findings.model.fields.values()].some((field) => {
    const isString = findings.of(field).type === 'string';
    const length = isString ? exactLength(findings, field)?.to : undefined;
    const sizes = [...sizesAround(field.level), length?.type === 'field' ? length.item : isString && field.item];
    return factors.every(({ item }) => sizes.includes(item));
  });

export const printTotals = (context: PrintContext): string[] => {
  const { findings, claims } = context;
  const factorsOf = ({ factors }: TotalObserver): FieldSeries[] => factors.flatMap((factor) => factor ?? []);
  const isLimited = (total: TotalObserver): boolean => {
    const allowed = factorsOf(total).reduce(
      (product, factor) => product * findings.rangeOf(factor).max,
      total.mostTerms,
    );
    const limit = Number(total.limit.value);
    return limit >= MIN_TOTAL && allowed >= MIN_SLACK * limit && isSize(context, factorsOf(total));
  };
  const limited = findings.totals.filter(isLimited);
  // A limit on the sum of a product also limits the sum of each factor.
  const isImplied = ({ factors: [first, second], limit }: TotalObserver): boolean =>
    second === undefined &&
    limited.some((other) => other.factors[1] && other.factors.includes(first) && other.limit.value <= limit.value);
  return limited
    .filter((total) => !isImplied(total))
    .flatMap((total) => {
      const { factors, limit } = total;
      const product = factorsOf(total)
        .map((factor) => context.refer(factor, factor.level))
        .join(' * ');
      const condition = `${factors[0].level.parent === undefined ? product : `sum(${product})`} <= ${limit.text}`;
      if (!claims.make(condition)) {
        return [];
      }
      if (!limit.isReached) {
        claims.guessed.push(condition);
      }
      return `where ${condition}`;
    });
};
