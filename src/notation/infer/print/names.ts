// Names for the fields, as statements usually have them.
import type { Findings } from '../fields/findings.js';
import { countOf, type FieldSeries, isArray } from '../fields/model.js';
import { rowsOf, statementsOf } from '../shape/shape.js';
import { chooseTie, exactLength, sizeFieldsOf } from './choose-ties.js';

const COUNTED_CASES = ['t'];
const SIZES = ['n', 'm', 'k', 'q'];
const QUERIES = ['q', 'm', 'k'];
const ARRAYS = ['a', 'b', 'c', 'd', 'e', 'f'];
const PARAMETERS = ['k', 'x', 'y', 'z', 'c', 'd'];
const VALUES = ['x', 'y', 'z', 'c', 'd', 'e', 'f'];
const STRINGS = ['s', 'w', 't'];

const nextOnLine = (findings: Findings, field: FieldSeries): FieldSeries | undefined => {
  const { shape, fields } = findings.model;
  const rows = statementsOf(shape).flatMap((statement) => (statement.type === 'repeat' ? [] : rowsOf(statement)));
  const items = rows.find((row) => row.items.includes(field.item))?.items ?? [];
  const next = items[items.indexOf(field.item) + 1];
  return next?.type === 'single' ? fields.get(next) : undefined;
};

/** The names for a field that is a length or a bound of others. */
const sizeNames = (findings: Findings, field: FieldSeries, taken: ReadonlySet<string>): string[] => {
  const { levels, fields } = findings.model;
  const counted = [...levels.values()].filter((level) => countOf(level).of === field.item);
  const repeats = counted.flatMap(({ owner }) => (owner?.type === 'repeat' ? owner : []));
  const [first, second] = findings.model.shape;
  const isOnlyField = first?.type === 'row' && first.items.length === 1 && first.items[0] === field.item;
  if (isOnlyField && findings.model.shape.length === 2 && second?.type === 'repeat' && second.body.length > 1) {
    return COUNTED_CASES;
  }
  if (
    field.level.owner?.type === 'row' ||
    (field.level.owner?.type === 'repeat' && field.level.owner.body.length === 1)
  ) {
    return ['k', 'm', 'c'];
  }
  const followsArray = [...fields.values()].some(
    ({ level }) => isArray(level) && level.parent === field.level && !counted.includes(level),
  );
  const isQueries = repeats.some(({ body }) => body[0]?.type === 'kinds') || (repeats.length > 0 && followsArray);
  return isQueries && taken.has('n') ? QUERIES : SIZES;
};

const valueNames = (findings: Findings, field: FieldSeries, previous: string | undefined): string[] => {
  const { type, order, words } = findings.of(field);
  if (findings.requiredWordOf(field) !== undefined) {
    return ['word'];
  }
  if (type === 'string') {
    if (
      field.level.parent !== undefined &&
      !isArray(field.level) &&
      words?.choices !== undefined &&
      nextOnLine(findings, field)
    ) {
      return ['op', ...STRINGS];
    }
    return field.level.count !== undefined && exactLength(findings, field)?.isWithinRow === false
      ? ['g', ...STRINGS]
      : STRINGS;
  }
  const high = chooseTie(findings, field, 'high')?.tie;
  if (high?.to.type === 'position' || order?.permutations.some(({ bits }) => bits > 0)) {
    return ['p', ...ARRAYS];
  }
  if (isArray(field.level)) {
    return ARRAYS;
  }
  const partner = { l: 'r', u: 'v' }[previous?.[0] ?? ''];
  if (partner !== undefined) {
    return [partner];
  }
  const next = nextOnLine(findings, field);
  if (next !== undefined && chooseTie(findings, next, 'low')?.tie.to === field) {
    return ['l'];
  }
  if (next !== undefined && high !== undefined && chooseTie(findings, next, 'high')?.tie.to === high.to) {
    return ['u'];
  }
  if (field.level.parent === undefined) {
    return findings.model.fields.size === 1 ? ['n'] : findings.counts.size === 0 ? ARRAYS : PARAMETERS;
  }
  const { owner } = field.level;
  if (owner?.type === 'repeat' && owner.body.length > 1) {
    return PARAMETERS;
  }
  return owner?.type === 'repeat' && owner.body[0]?.type === 'row' && owner.body[0].items.length === 1
    ? ARRAYS
    : VALUES;
};

export const nameFields = (findings: Findings): Map<FieldSeries, string> => {
  const fields = [...findings.model.fields.values()];
  const sizes = sizeFieldsOf(findings);
  const isSize = (field: FieldSeries): boolean => sizes.includes(field);
  const names = new Map<FieldSeries, string>();
  const taken = new Set<string>();
  /** Kinds of line may share the name of a single integer. */
  const mayShare = (field: FieldSeries, other: FieldSeries): boolean =>
    field.level !== other.level &&
    field.level.parent === other.level.parent &&
    [field, other].every(
      (one) => one.level.owner?.type === 'row' && findings.of(one).type === 'integer' && !isSize(one),
    );
  const name = (field: FieldSeries, choices: readonly string[]): void => {
    const isFree = (choice: string): boolean =>
      [...names].every(([other, own]) => own !== choice || mayShare(field, other));
    let free = choices.find(isFree);
    for (let number = 2; free === undefined; number++) {
      free = choices.map((choice) => `${choice}${number}`).find(isFree);
    }
    taken.add(free);
    names.set(field, free);
  };
  for (const field of fields.filter(isSize)) {
    name(field, sizeNames(findings, field, taken));
  }
  // `tree(n)` has its own names for these.
  const ends = [...findings.graphs.values()]
    .flat()
    .flatMap((graph) => (graph.holds && graph.hasTreeSize ? graph.pair : []));
  for (const field of new Set([...fields.filter((other) => !ends.includes(other)), ...ends])) {
    const before = fields[fields.indexOf(field) - 1];
    if (!isSize(field)) {
      name(field, valueNames(findings, field, before && names.get(before)));
    }
  }
  return names;
};
