// Which of the earlier fields that happen to bound a field is its bound.
import { EVIDENCE } from '../fields/columns.js';
import type { Findings } from '../fields/findings.js';
import { MAX_FLAG } from '../fields/limits.js';
import { countOf, type FieldSeries, isArray } from '../fields/model.js';
import type { Tie, TieForm } from '../fields/ties.js';

export interface ChosenTie {
  readonly tie: Tie;
  readonly bits: number;
  /** The field also has a fixed bound, which is the tighter one where the other field is far from 0. */
  readonly isCapped: boolean;
}

const BITS_PER_REACH = 3;
const MAX_REACH_BITS = 12;
/** How many different values of an unusual bound have to be reached. */
const MIN_REACHED = 3;

/** Chance often reaches a small bound. */
const reachedOf = ({ reached }: Tie): number => [...reached].filter((value) => Math.abs(value) > 2).length;

/** A flag or a kind of query lies below any count, though none bounds it. */
const isFlag = (findings: Findings, field: FieldSeries): boolean =>
  Number(findings.rangeOf(field).bounds.high.value) <= MAX_FLAG && findings.of(field).type === 'integer';

const isLikelyForm = (findings: Findings, tie: Tie): boolean => {
  const { side, text, isUsual } = tie.form;
  if (side === 'high' && isFlag(findings, tie.field)) {
    return false;
  }
  // The length of a word may bound a position in it, but is seldom a lower bound.
  if (side === 'low' && tie.to.type === 'field' && findings.of(tie.to).type !== findings.of(tie.field).type) {
    return reachedOf(tie) >= MIN_REACHED;
  }
  if (tie.to.type === 'position' && side === 'low') {
    return reachedOf(tie) >= MIN_REACHED && findings.of(tie.field).order?.sorted.holds === false;
  }
  // A field that is small in most inputs lies below many others.
  if (!isUsual || (side === 'low' && !tie.isWithinRow)) {
    return reachedOf(tie) >= MIN_REACHED;
  }
  return text === 'n' || tie.reached.size >= MIN_REACHED || (side === 'high' && findings.rangeOf(tie.field).min === 0);
};

/** Whether the bound is the number of lines that the field is on, as in `q times: l:1..q`. */
const isOwnCount = ({ field, to }: Tie): boolean =>
  field.item.type === 'single' && to.type === 'field' && countOf(field.level).of === to.item;

/** A bound has to be something, so an upper bound of an array or a repeated field needs little evidence. */
const bitsNeeded = (findings: Findings, tie: Tie, areAlike: boolean): number => {
  if (findings.counts.has(tie.field.item) || tie.to.type === 'position' || (tie.isWithinRow && !areAlike)) {
    return 8;
  }
  if (tie.form.side === 'low' && !tie.isWithinRow) {
    return EVIDENCE.fair;
  }
  if (isOwnCount(tie) && findings.of(tie.field).type === 'string') {
    return EVIDENCE.fair;
  }
  return tie.field.level.parent === undefined ? 6 : EVIDENCE.weak;
};

const weigh = (findings: Findings, tie: Tie): ChosenTie[] => {
  const { field, to, form } = tie;
  const [own, other] = [findings.rangeOf(field), findings.rangeOf(to)];
  const { high } = own.bounds;
  const hasSameLimit = Math.abs(Number(high.value) - Number(other.bounds.high.value)) <= 1;
  const areAlike = hasSameLimit && tie.isWithinRow;
  const orderBits = tie.orderBits(areAlike);
  const reachBits = Math.min(MAX_REACH_BITS, BITS_PER_REACH * reachedOf(tie));
  const isSize = to.type === 'field' && findings.counts.has(to.item);
  const isIndex = form.side === 'high' && !areAlike && hasSameLimit;
  const priorBits = (isIndex ? 3 : 0) + (form.side === 'high' && areAlike && isSize ? 3 : 0);
  const bits = orderBits + priorBits + (tie.isWithinRow && to.type !== 'position' ? reachBits / 3 : reachBits);
  const isAtLimit = own.max === Number(high.value) && own.max > 9;
  const isCapped =
    form.side === 'high'
      ? form.apply(other.max) > Number(high.value) * (isAtLimit ? 1.5 : 4)
      : own.min >= 0 && form.apply(other.min) < -1;
  const needed = Math.max(bitsNeeded(findings, tie, areAlike), isCapped ? EVIDENCE.fair : 0);
  return bits >= needed && (!isCapped || reachedOf(tie) >= 2) ? [{ tie, bits, isCapped }] : [];
};

const isLastResort = ({ tie, bits }: ChosenTie): number => Number(isOwnCount(tie) && bits < EVIDENCE.strong);

/** The tightest bound on one side for which there is evidence. */
export const chooseTie = (findings: Findings, field: FieldSeries, side: TieForm['side']): ChosenTie | undefined =>
  findings
    .of(field)
    .ties.filter((tie) => tie.holds && tie.form.side === side && isLikelyForm(findings, tie))
    .flatMap((tie) => weigh(findings, tie))
    .sort((a, b) => isLastResort(a) - isLastResort(b) || a.tie.looseness - b.tie.looseness)[0];

/** The earlier field that gives a string's length. One that gives no other length is the likelier. */
export const exactLength = (findings: Findings, field: FieldSeries): Tie | undefined => {
  const isLikely = ({ reached, form }: Tie): boolean =>
    form.text === 'n' ? [...reached].some((length) => length > 1) : reached.size >= 2;
  const rank = ({ to, form }: Tie): number =>
    Number(form.text !== 'n') * 4 +
    (to.type === 'field' && findings.of(to).type === 'integer' ? Number(findings.counts.has(to.item)) : 2);
  return findings
    .of(field)
    .ties.filter((tie) => tie.holds && tie.isExact && tie.form.side === 'high' && isLikely(tie))
    .filter(({ to, reached }) => reached.size >= 3 || (to.type === 'field' && findings.of(to).type === 'integer'))
    .sort((a, b) => rank(a) - rank(b))[0];
};

/** The single integers that give a length, or that bound the values of other lines. */
export const sizeFieldsOf = (findings: Findings): FieldSeries[] => {
  const fields = [...findings.model.fields.values()];
  const bounds = fields.flatMap((field) => {
    const tie =
      findings.of(field).type === 'string' ? exactLength(findings, field) : chooseTie(findings, field, 'high')?.tie;
    return tie === undefined || (tie.isWithinRow && findings.of(field).type !== 'string') ? [] : tie.to;
  });
  return fields.filter(
    (field) =>
      findings.of(field).type === 'integer' &&
      !isArray(field.level) &&
      (findings.counts.has(field.item) || bounds.includes(field)),
  );
};
