// Proves that a notation has no input, and names the rules that are at odds.
import { shorten } from '../../support/text.js';
import type { Range } from '../exact.js';
import { fieldsUsedBy } from '../field.js';
import { showUnits } from '../formula/units.js';
import type { Notation } from '../notation.js';
import { type Fact, listFacts } from './facts.js';
import { areInconsistent } from './inequalities.js';
import { canBe, rangeOf } from './intervals.js';
import { Ranges } from './ranges.js';

export interface Contradiction {
  /** The rules and the cure. */
  readonly reason: string;
  /** Where the last of the rules is in its text. */
  readonly offset: number | undefined;
}

/** Finding the rules at odds takes a proof for each fact, so with more facts it is done in batches. */
const MAX_BATCHES = 40;
const MAX_LISTED = 4;

export const listRules = (rules: readonly string[], type: Intl.ListFormatType = 'conjunction'): string => {
  const quoted = [...new Set(rules)].map((rule) => `\`${rule}\``);
  const listed = quoted.length > MAX_LISTED ? [...quoted.slice(0, MAX_LISTED), 'more'] : quoted;
  return new Intl.ListFormat('en-GB', { type }).format(listed);
};

const areAtOdds = (notation: Notation, facts: readonly Fact[]): boolean => {
  const ranges = new Ranges(notation);
  return ranges.apply(facts) !== undefined || areInconsistent(ranges, facts);
};

/** Leaves out each fact that the proof does not need. */
const fewestAtOdds = (notation: Notation, facts: readonly Fact[]): readonly Fact[] => {
  const batch = Math.ceil(facts.length / MAX_BATCHES);
  let needed = facts;
  for (let end = facts.length; end > 0; end -= batch) {
    const fewer = needed.toSpliced(Math.max(0, end - batch), Math.min(batch, end));
    needed = areAtOdds(notation, fewer) ? fewer : needed;
  }
  return batch > 1 && needed.length < facts.length / 2 ? fewestAtOdds(notation, needed) : needed;
};

const describeRange = ({ min, max }: Range, places: number | undefined): string => {
  const [low, high] = [min, max].map((end) => shorten(showUnits(end, places), 40));
  return min === max ? `${low}` : `from ${low} to ${high}`;
};

/** A fact that the declared bounds alone rule out. */
const describeAlone = (notation: Notation, { condition, fault, narrowsOnlyLeft }: Fact): string => {
  const ranges = new Ranges(notation);
  const known = condition.sides
    .slice(0, narrowsOnlyLeft ? 1 : 2)
    .filter(({ uses }) => uses.length > 0)
    .map((side) => `${side.source} is ${describeRange(rangeOf(ranges, side), side.places)}`);
  return known.length === 0 || canBe(ranges, condition, true) ? fault : `${fault}, as ${known.join(' and ')}`;
};

/** There may be no proof even where no input is valid. */
export const findContradiction = (notation: Notation): Contradiction | undefined => {
  const facts = listFacts(notation);
  const atOdds = areAtOdds(notation, facts) ? fewestAtOdds(notation, facts) : [];
  const last = atOdds.at(-1);
  if (last === undefined) {
    return undefined;
  }
  const rules = [...new Set(atOdds.map(({ rule }) => rule))];
  const bounds = fieldsUsedBy(atOdds.map(({ condition }) => condition))
    .map(({ source }) => source)
    .filter((source) => !rules.includes(source));
  const orBounds = bounds.length === 0 ? '' : `, or the bounds of ${listRules(bounds, 'disjunction')}`;
  const reason =
    rules.length === 1
      ? `${describeAlone(notation, last)}. Change it${orBounds}.`
      : `${listRules(rules)} cannot hold together. Change one of them${orBounds}.`;
  return { reason, offset: last.offset };
};
